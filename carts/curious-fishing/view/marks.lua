-- Marks that save the player from counting: how far the line reaches, and what patrols do next.

local Stage = require("curious-fishing.view.stage")
local grid = require("curious-fishing.grid")
local reach = require("curious-fishing.reach")
local rules = require("curious-fishing.rules")
local sprites = require("curious-fishing.view.sprites")
local state = require("curious-fishing.state")

---@class Intent what a patrol will do when the hook next goes out
---@field deed "swim"|"turn"|"eat"
---@field tile Tile where that is shown
---@field step integer the way it is going

---@class fishing.view.marks
local marks = {}

-- Each is worked out once for a position.
local measured, distances = nil, {}
local foreseen, intents = nil, {}

---A dot on each tile that the hook can get to, orange where the line would run out.
---@param s State
function marks.draw_reach(s)
  if measured ~= s then
    measured, distances = s, state.is_won(s) and {} or reach.of_hook(s)
  end
  local left = state.line_left(s)
  for tile, distance in next, distances do
    local x, y = Stage.corner(tile)
    if distance > 0 then
      pset(x + 4, y + 4, distance == left and 9 or 12)
    end
  end
end

---Plays the tick on a copy, so that a mark can never disagree with the rules.
---@param s State
---@return Intent[]
function marks.intents(s)
  local after, list = state.copy(s), {}
  local moved = table.move(after.creatures, 1, #after.creatures, 1, {})
  rules.tick(after)
  for i, patrol in ipairs(s.creatures) do
    if patrol.heading and patrol.tile ~= state.hook(s) then
      local step, tile = moved[i].tile - patrol.tile, moved[i].tile
      local other = state.creature_at(s, tile)
      if step ~= 0 then
        local eats = other and other.species == "fish" and not s.level.flows[tile]
        add(list, { deed = eats and "eat" or "swim", tile = tile, step = step })
      elseif moved[i].heading ~= patrol.heading then
        add(list, { deed = "turn", tile = tile, step = patrol.heading })
      end
    end
  end
  return list
end

---@param s State
function marks.draw_patrols(s)
  if foreseen ~= s then
    foreseen, intents = s, marks.intents(s)
  end
  local bob = sprites.frame()
  for _, intent in ipairs(intents) do
    local x, y = Stage.corner(intent.tile)
    local across, down = grid.vector(intent.step)
    if intent.deed == "eat" then
      sprites.outlined(sprites.DANGER_MARK, x, y - 5 - bob)
    elseif intent.deed == "turn" then
      -- It lies against whatever is in the way, so that the patrol itself stays in view.
      local ahead_x, ahead_y = x + 4 + across * (10 - bob), y + 4 + down * (10 - bob)
      sprites.enlarged(sprites.TURN_MARK, 1, 1, ahead_x, ahead_y, 1, atan2(across, down))
    else
      local sprite = across ~= 0 and sprites.TARGET_RIGHT or sprites.TARGET_DOWN
      sprites.outlined(sprite, x + across * bob, y + down * bob, 1, 1, across < 0, down < 0)
    end
  end
end

return marks
