-- Turns a tile that the player points at into presses.

local grid = require("curious-fishing.grid")
local state = require("curious-fishing.state")

---@class fishing.route
local route = {}

---A shortest way for the empty hook. It may end on a creature, but never passes through one.
---@param s State
---@param goal Tile
---@return Tile[]? tiles from the hook to the goal, both included; nil if the spool is too short
function route.find(s, goal)
  local hook = state.hook(s)
  local came_from, distance, queue = {}, { [hook] = 0 }, { hook }
  for _, tile in ipairs(queue) do
    if tile == goal then
      local tiles = { goal }
      while tiles[1] ~= hook do
        table.insert(tiles, 1, came_from[tiles[1]])
      end
      return tiles
    elseif distance[tile] < state.line_left(s) and not state.creature_at(s, tile) then
      for _, direction in ipairs(grid.DIRECTIONS) do
        local to = tile + grid.STEP[direction]
        if not distance[to] and not state.is_solid(s, to) and not state.place_on_line(s, to) then
          came_from[to], distance[to], queue[#queue + 1] = tile, distance[tile] + 1, to
        end
      end
    end
  end
end

---Presses towards a tile: back along the line if the tile is on it, and otherwise outwards. It
---stops early if a press is refused or a flow takes the hook off the route.
---@param attempt Attempt
---@param goal Tile
---@param press fun(press: Press): boolean makes one press, and says whether it was accepted
---@return boolean pressed whether there was a way to try
function route.follow(attempt, goal, press)
  local place = state.place_on_line(attempt.now, goal)
  if place then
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
