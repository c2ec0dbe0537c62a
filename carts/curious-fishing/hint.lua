-- Leads the player along a level's stored solution, one haul at a time.

local grid = require("curious-fishing.grid")
local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")

---@class Advice
---@field press Press what to press next
---@field line Tile[] the line as it will lie for the next haul

---@class Hint
---@field advice table<string, Advice> by position
local Hint = {}
Hint.__index = Hint

---@param world string
---@param line Tile[]
---@param length integer how much of the line counts
---@return string
local function position_key(world, line, length)
  return world .. "|" .. table.concat(line, " ", 1, length)
end

---@param level Level
---@return boolean
local function is_still(level)
  for _, creature in ipairs(level.creatures) do
    if creature.heading then
      return false
    end
  end
  return next(level.flows) == nil
end

---@param level Level
---@return Hint
function Hint.new(level)
  local advice, unhauled, s = {}, {}, state.new(level)
  for press in level.solution:gmatch(".") do
    local world, line = state.world_key(s), s.line
    local entry = { press = press, line = line }
    advice[position_key(world, line, #line)], unhauled[#unhauled + 1] = entry, entry
    if state.catch(s) and not grid.STEP[press] then
      for _, earlier in ipairs(unhauled) do
        earlier.line = line
      end
      unhauled = {}
      -- Where nothing swims or drifts, it does not matter how the line came to be laid.
      for length = 1, is_still(level) and #line - 1 or 0 do
        local onward = grid.direction(line[length], line[length + 1])
        advice[position_key(world, line, length)] = { press = onward, line = line }
      end
    end
    s = assert(rules.press(s, press))
  end
  return setmetatable({ advice = advice }, Hint)
end

---@param s State
---@return Advice? advice nil when reeling in cannot bring the player back to the solution
function Hint:advise(s)
  local world, length = state.world_key(s), #s.line
  for shorter = length, state.catch(s) and length or 1, -1 do
    local found = self.advice[position_key(world, s.line, shorter)]
    if found then
      return shorter == length and found or { press = "-", line = found.line }
    end
  end
end

---Where the player left the solution.
---@param history State[]
---@return integer place the last in the history for which there is advice
function Hint:last_on_course(history)
  local place = #history
  while place > 1 and not self:advise(history[place]) do
    place = place - 1
  end
  return place
end

return Hint
