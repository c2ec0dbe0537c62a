-- Marks that save the player from counting: how far the line reaches, and what patrols do next.

local Stage = require("curious-fishing.view.stage")
local grid = require("curious-fishing.grid")
local reach = require("curious-fishing.reach")
local rules = require("curious-fishing.rules")
local sprites = require("curious-fishing.view.sprites")
local state = require("curious-fishing.state")
local theme = require("curious-fishing.view.theme")

---@class Intent what a patrol will do when the hook next goes out
---@field deed "swim"|"turn"|"eat"
---@field tile Tile where that is shown
---@field step integer the way it is going

---@class fishing.view.marks
local marks = {}

-- Each is worked out once for a position.
local measured, distances = nil, {}
local foreseen, intents = nil, {}

---A dot on each tile that the hook can get to, and an orange cross where the line would run out.
---@param s State
function marks.draw_reach(s)
  if measured ~= s then
    measured, distances = s, state.is_won(s) and {} or reach.of_hook(s)
  end
  local left = state.line_left(s)
  for tile, distance in next, distances do
    local x, y = Stage.corner(tile)
    if distance > 0 and distance == left then
      line(x + 3, y + 3, x + 5, y + 5, 9)
      line(x + 5, y + 3, x + 3, y + 5, 9)
    elseif distance > 0 then
      pset(x + 4, y + 4, 12)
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

---White, since a mark in the patrol's own green passes for a part of it.
---@param tile Tile
---@param step integer
local function draw_arrow(tile, step)
  local x, y = Stage.corner(tile)
  local across, down = grid.vector(step)
  local sprite, bob = across ~= 0 and sprites.TARGET_RIGHT or sprites.TARGET_DOWN, sprites.frame()
  sprites.outlined(sprite, x + across * bob, y + down * bob, 1, 1, across < 0, down < 0)
end

---One upright sign for every heading, so that it is not taken for a direction. It hangs on whatever
---is in the way, and so leaves the patrol and the open water in view.
---@param tile Tile
---@param step integer
local function draw_turn_sign(tile, step)
  local x, y = Stage.corner(tile)
  local across, down = grid.vector(step)
  x, y = mid(1, x + across * 9 + (across < 0 and 1 or 0), 120), y + down * 9 + (down < 0 and 1 or 0)
  rrectfill(x - 1, y - 1, 9, 9, 2, theme.DEEP)
  spr(sprites.TURN_MARK, x, y)
end

---@param s State
function marks.draw_patrols(s)
  if foreseen ~= s then
    foreseen, intents = s, marks.intents(s)
  end
  for _, intent in ipairs(intents) do
    if intent.deed == "eat" then
      local x, y = Stage.corner(intent.tile)
      sprites.outlined(sprites.DANGER_MARK, x, y - 5 - sprites.frame())
    elseif intent.deed == "turn" then
      draw_turn_sign(intent.tile, intent.step)
    else
      draw_arrow(intent.tile, intent.step)
    end
  end
end

return marks
