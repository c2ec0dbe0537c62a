-- Turns a tile that the player points at into presses.

local grid = require("curious-fishing.grid")
local reach = require("curious-fishing.reach")
local state = require("curious-fishing.state")

---@class fishing.route
local route = {}

---A shortest way for the empty hook. It may end on a creature, but never passes through one.
---@param s State
---@param goal Tile
---@return Tile[]? tiles from the hook to the goal, both included; nil if it is out of reach
function route.find(s, goal)
  local distances, came_from = reach.of_hook(s)
  if not distances[goal] then
    return nil
  end
  local tiles = { goal }
  while came_from[tiles[1]] do
    table.insert(tiles, 1, came_from[tiles[1]])
  end
  return tiles
end

---Presses towards a tile: back along the line if the tile is on it, and otherwise outwards. It
---stops early if a press is refused or a flow takes the hook off the route.
---@param attempt Attempt
---@param goal Tile
---@param press fun(press: Press): boolean makes one press, and says whether it was accepted
---@return boolean pressed whether there was a way to try
function route.follow(attempt, goal, press)
  local place = state.place_on_line(attempt.now, goal)
  if place == 1 then
    return #attempt.now.line == 1 or press("=")
  elseif place then
    repeat
    until #attempt.now.line <= place or not press("-")
    return true
  end
  local tiles = route.find(attempt.now, goal)
  for i = 2, tiles and #tiles or 0 do
    ---@cast tiles -nil
    local direction = grid.direction(tiles[i - 1], tiles[i])
    if direction and state.hook(attempt.now) == tiles[i - 1] and not press(direction) then
      break
    end
  end
  return tiles ~= nil
end

return route
