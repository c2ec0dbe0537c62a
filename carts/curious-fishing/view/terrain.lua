-- Rock and what grows on it. Edges are drawn on a grid shifted by half a tile: each piece shows the
-- corners of four tiles, so 16 sprites round off every shape.

local grid = require("curious-fishing.grid")
local noise = require("curious-fishing.view.noise")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")

---@alias Material "rock"|"timber"|"masonry"
---@alias Ground fun(column: integer, row: integer): Material? nil for water

---@class Terrain worked out once, as lists of a sprite, x and y
---@field solid integer[][]
---@field plants integer[][]
---@field props Prop[]
---@field top integer
local Terrain = {}
Terrain.__index = Terrain

-- Edge sprites use colour 0 for shadow, so this one is their transparent colour.
local CLEAR = 12
local AROUND = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 }, { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } }

---@param test fun(column: integer, row: integer): any
---@return integer bits for the four tiles that meet at a tile's top left corner
local function corners(test, column, row)
  return (test(column - 1, row - 1) and 1 or 0)
    | (test(column, row - 1) and 2 or 0)
    | (test(column - 1, row) and 4 or 0)
    | (test(column, row) and 8 or 0)
end

---@param ground Ground
---@return boolean
local function is_buried(ground, column, row)
  for _, offset in ipairs(AROUND) do
    if ground(column + offset[1], row + offset[2]) ~= "rock" then
      return false
    end
  end
  return ground(column, row) == "rock"
end

---Rock fades into darkness where it is buried. Only rock joined to the frame does, because a dark
---patch inside a boulder would pass for water.
---@param ground Ground
---@param columns integer
---@param rows integer
---@return fun(column: integer, row: integer): boolean?
local function find_depths(ground, columns, rows)
  local deep = {}
  local function spread(column, row)
    local inside = column >= -1 and column <= columns and row <= rows
    if inside and not deep[row * 256 + column] and is_buried(ground, column, row) then
      deep[row * 256 + column] = true
      for i = 1, 4 do
        spread(column + AROUND[i][1], row + AROUND[i][2])
      end
    end
  end
  spread(0, rows)
  for row = 0, rows do
    spread(-1, row)
    spread(columns, row)
  end
  return function(column, row)
    return deep[row * 256 + column]
  end
end

---@param ground Ground
---@param material Material
---@return integer sprite
local function built_sprite(ground, material, column, row)
  if material == "masonry" then
    return sprites.MASONRY + noise(column, row, 2)
  end
  local lying = ground(column - 1, row) == "timber" or ground(column + 1, row) == "timber"
  return sprites.TIMBER + (lying and 0 or 1)
end

---@param ground Ground
---@param columns integer
---@param top integer the y of row 0
---@param seed integer varies the details
---@param props Prop[]?
---@return Terrain
function Terrain.new(ground, columns, top, seed, props)
  local edges, details, shade, built, plants = {}, {}, {}, {}, {}
  local function is_rock(column, row)
    return ground(column, row) == "rock"
  end
  local rows = (128 - top) // 8
  local is_deep = find_depths(ground, columns, rows + 1)
  for row = 0, rows do
    for column = 0, columns do
      local x, y, material = column * 8, top + row * 8, ground(column, row)
      local rock, deep = corners(is_rock, column, row), corners(is_deep, column, row)
      local luck = noise(column + seed * 64, row, 240)
      if rock == 15 then
        add(edges, { sprites.ROCK_GRAIN + luck % 8, x - 4, y - 4 })
      elseif rock > 0 then
        add(edges, { sprites.ROCK_EDGES + luck % 2 * 16 + rock, x - 4, y - 4 })
      end
      if deep > 0 then
        add(shade, { sprites.SHADE_EDGES + deep, x - 4, y - 4 })
      end
      if material and material ~= "rock" then
        add(built, { built_sprite(ground, material, column, row), x, y })
      elseif is_deep(column, row) and luck < 14 then
        add(details, { sprites.FOSSILS + luck % 4, x, y })
      elseif not material and row > 0 and is_rock(column, row + 1) and luck < 100 then
        add(plants, { sprites.PLANTS + luck % 4 * 2, x, y })
      end
    end
  end
  for _, layer in ipairs({ shade, details, built }) do
    table.move(layer, 1, #layer, #edges + 1, edges)
  end
  return setmetatable({ solid = edges, plants = plants, props = props or {}, top = top }, Terrain)
end

---@param level Level
---@return Ground
function Terrain.ground_of(level)
  local open = {}
  for _, tile in ipairs(level.jellyfish) do
    open[tile] = true
  end
  return function(column, row)
    -- The picture runs on past the screen's sides.
    local tile = grid.tile(mid(0, column, grid.COLUMNS - 1), row)
    if row >= 0 and not level.water[tile] and not open[tile] then
      return level.built[tile] or "rock"
    end
  end
end

---What stands in the water, behind everything that matters to the rules.
function Terrain:draw_scenery()
  for _, prop in ipairs(self.props) do
    local x, y = prop.column * 8, self.top + prop.row * 8 - 8
    if prop.name == "kelp" then
      spr(sprites.PROPS.kelp + sprites.frame(x / 24), x, y, 1, 2)
    else
      if prop.row >= 0 then
        pal({ [5] = theme.DEEP, [6] = theme.SHALLOWS })
      end
      spr(sprites.PROPS[prop.name], x, y, 2, 2)
      pal({ [5] = 5, [6] = 6 })
    end
  end
  for _, plant in ipairs(self.plants) do
    spr(plant[1] + flr(time() * 1.2 + plant[2] / 37) % 2, plant[2], plant[3])
  end
end

function Terrain:draw_rock()
  palt(0, false)
  palt(CLEAR, true)
  for _, piece in ipairs(self.solid) do
    spr(piece[1], piece[2], piece[3])
  end
  palt()
end

return Terrain
