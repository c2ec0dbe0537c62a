-- Asks of each stretch whether it is fair, and whether it can be passed without its idea.

local search = require("tumble.search")
local slack = require("tumble.slack")
local stretches = require("tumble.stretches")
local world = require("tumble.rules.world")

local survey = {}

local SLOW_HOLDS, QUICK_HOLD, AMPLE_FRAMES = { 12, 10, 8, 11, 9 }, 6, 6
local IDEAS = { jungle = { "flower" }, cave = { "cannon" }, factory = { "mover", "battery" } }

---@param name string
---@param stretch TumbleStretch
---@param class string?
---@return TumbleWorld
local function without(name, stretch, class)
  return stretches.afresh(name, stretch, function(it)
    return it.class ~= "shell" and it.class ~= class
  end)
end

---Finds routes at one slow pace after another until one leaves ample room, and prints the best.
---@param name string
---@param stretch TumbleStretch
function survey.timing(name, stretch)
  local slowest, fewest, widest = 0, 0, 0
  for _, hold in ipairs(SLOW_HOLDS) do
    local part = without(name, stretch)
    local moves = widest < AMPLE_FRAMES
      and search.find(part, stretch, stretches.aims(part, stretch), hold, true)
    if moves then
      local changes, window = slack.measure(part, stretch, moves, hold)
      slowest = max(slowest, hold)
      if window > widest then fewest, widest = changes, window end
    end
  end
  printh(("%s, %s: passed with holds of %d frames; %d changes, each with %d frames or more")
    :format(name, stretch.name, slowest, fewest, widest))
end

---Takes the level's idea out of the stretch, and searches every state that is left.
---@param name string
---@param stretch TumbleStretch
function survey.skipping(name, stretch)
  for _, class in ipairs(IDEAS[name]) do
    local whole, part = without(name, stretch), without(name, stretch, class)
    if #part.things < #whole.things then
      local moves, failure = search.find(part, stretch, { part.by_id[stretch.to] }, QUICK_HOLD,
        false)
      printh(("%s, %s, with no %s: %s"):format(name, stretch.name, class,
        moves and "passed" or failure))
    end
  end
end

---@param question "timing"|"skipping"
---@param name string
---@param chosen table<string, boolean> names of stretches; all, if there are none
function survey.ask(question, name, chosen)
  for _, stretch in ipairs(stretches.of(world.open(name))) do
    if chosen[stretch.name] or not next(chosen) then survey[question](name, stretch) end
  end
end

return survey
