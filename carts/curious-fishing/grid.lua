-- Tiles are integers, so they can be table keys and a step is one addition. Rows are wider than
-- any board, so a step off the edge lands on a tile that no level has, which reads as rock.

---@alias Tile integer
---@alias Direction "U"|"D"|"L"|"R"

local STRIDE = 32

---@class fishing.grid
local grid = {
  COLUMNS = 16,
  ROWS = 13,
  ---@type Direction[]
  DIRECTIONS = { "U", "D", "L", "R" },
  ---@type table<string, integer>
  STEP = { U = -STRIDE, D = STRIDE, L = -1, R = 1 },
  ---Offsets from a creature's top left tile to the tiles it covers, by its size.
  BODY = { { 0 }, { 0, 1, STRIDE, STRIDE + 1 } },
}

---@param column integer from 0
---@param row integer from 0
---@return Tile
function grid.tile(column, row)
  return row * STRIDE + column
end

---@param tile Tile
---@return integer column
---@return integer row
function grid.position(tile)
  return tile % STRIDE, tile // STRIDE
end

---@param step integer one of STEP's
---@return integer across -1, 0 or 1
---@return integer down
function grid.vector(step)
  local column, row = grid.position(step + STRIDE + 1)
  return column - 1, row - 1
end

---@param from Tile
---@param to Tile
---@return Direction? direction nil unless the tiles are neighbours
function grid.direction(from, to)
  for _, direction in ipairs(grid.DIRECTIONS) do
    if from + grid.STEP[direction] == to then
      return direction
    end
  end
end

return grid
