-- Rock and what grows on it. Edges are drawn on a grid shifted by half a tile: each piece shows the
-- corners of four tiles, so 16 sprites round off every shape.

local grid = require("curious-fishing.grid")
local noise = require("curious-fishing.view.noise")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")

---@alias Ground fun(column: integer, row: integer): Material? nil for water

---@class Terrain worked out once, as lists of a sprite, x and y
---@field walls integer[][]
---@field plants integer[][]
---@field edges table<Material, integer[][]>
---@field shade integer[][]
---@field built integer[][] and fossils
---@field props Prop[]
---@field top integer
local Terrain = {}
Terrain.__index = Terrain

-- Edge sprites use colour 0 for shadow, so this one is their transparent colour.
local CLEAR = 12
-- Other natural ground is rock in other colours, drawn over it.
local NATURAL = { "rock", "reef", "bone", "ice", "lava" }
local TINTS = {
  reef = { [5] = 3, [6] = 11, [15] = 11 },
  bone = { [0] = 4, [5] = 15, [6] = 7, [15] = 7 },
  ice = { [0] = 12, [5] = 7, [6] = 12, [15] = 7 },
  lava = { [0] = 8, [5] = 4, [6] = 9, [15] = 10 },
}
local ROOM = 7 -- tiles, at most, from water indoors to its roof and walls
local AROUND = {
  { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 },
  { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 },
}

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

---Rock that is buried and joined to the frame is speckled with shadow, and holds fossils. It keeps
---its own colour, because anything darker would pass for water.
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
---@return Material? material of the first tile that is not water, at most `ROOM` steps away
local function look(ground, column, row, across, down)
  for steps = 1, ROOM do
    local material = ground(column + across * steps, row + down * steps)
    if material then
      return material
    end
  end
end

---The natural ground round a tile's top left corner.
---@param ground Ground
---@param luck integer
function Terrain:carve(ground, column, row, luck)
  for _, material in ipairs(NATURAL) do
    local bits = corners(function(...)
      return ground(...) == material or material == "rock" and TINTS[ground(...)]
    end, column, row)
    local sprite = bits == 15 and sprites.ROCK_GRAIN + luck % 8
      or sprites.ROCK_EDGES + luck % 2 * 16 + bits
    if bits > 0 then
      self.edges[material] = self.edges[material] or {}
      add(self.edges[material], { sprite, column * 8 - 4, self.top + row * 8 - 4 })
    end
  end
end

---Blocks and posts; or, in water that has a roof and a wall, the back of the room.
---@param ground Ground
---@param luck integer
function Terrain:build(ground, column, row, luck)
  local x, y, material = column * 8, self.top + row * 8, ground(column, row)
  local parts = sprites.BUILT[material]
  if parts then
    local alone = not ground(column - 1, row) and not ground(column + 1, row)
    add(self.built, { alone and parts.post or parts.blocks[luck % #parts.blocks + 1], x, y })
    if not ground(column, row - 1) and not alone then
      add(self.built, { parts.ledge, x, y })
    end
  elseif not material then
    local roof, sides = look(ground, column, row, 0, -1), 0
    for across = -1, 1, 2 do
      sides = sides + (look(ground, column, row, across, 0) == roof and 1 or 0)
    end
    local floor = look(ground, column, row, 0, 1) == roof
    if sprites.BUILT[roof] and (sides == 2 or sides == 1 and floor) then
      add(self.walls, { sprites.BUILT[roof].wall, x, y })
    end
  end
end

---@param ground Ground
---@param columns integer
---@param top integer the y of row 0
---@param seed integer varies the details
---@param props Prop[]?
---@return Terrain
function Terrain.new(ground, columns, top, seed, props)
  local self = setmetatable({ props = props or {}, top = top }, Terrain)
  self.walls, self.plants, self.edges, self.shade, self.built = {}, {}, {}, {}, {}
  local rows = (128 - top) // 8
  local is_deep = find_depths(ground, columns, rows + 1)
  for row = 0, rows do
    for column = 0, columns do
      local x, y, luck = column * 8, top + row * 8, noise(column + seed * 64, row, 240)
      self:carve(ground, column, row, luck)
      local deep = corners(is_deep, column, row)
      if deep > 0 then
        add(self.shade, { sprites.SHADE_EDGES + deep, x - 4, y - 4 })
      end
      local on_seabed = row > 0 and not ground(column, row) and ground(column, row + 1) == "rock"
      if is_deep(column, row) and luck < 14 then
        add(self.built, { sprites.FOSSILS + luck % 4, x, y })
      elseif on_seabed and luck < 100 then
        add(self.plants, { sprites.PLANTS + luck % 4 * 2, x, y })
      end
      self:build(ground, column, row, luck)
    end
  end
  return self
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
      return level.material[tile] or "rock"
    end
  end
end

---@param pieces integer[][]?
---@param tint table<integer, integer>?
local function draw_pieces(pieces, tint)
  pal(tint or {})
  palt(0, false)
  palt(CLEAR, true)
  for _, piece in ipairs(pieces or {}) do
    spr(piece[1], piece[2], piece[3])
  end
  pal(0)
  palt()
end

---Arms of foam that wind in towards a tile.
---@param x number of its centre
---@param y number
local function draw_whirlpool(x, y)
  circfill(x, y, 13, theme.SHALLOWS)
  circfill(x, y, 5, theme.WATER)
  for arm = 0, 3 do
    line()
    for along = 0, 10 do
      local turns, radius = arm / 4 - time() * 0.35 + along * 0.05, 3 + along
      line(x + cos(turns) * radius, y + sin(turns) * radius, 12)
    end
  end
end

---What stands in the water, behind everything that matters to the rules.
function Terrain:draw_scenery()
  draw_pieces(self.walls)
  for _, prop in ipairs(self.props) do
    local x, y = prop.column * 8, self.top + prop.row * 8 - 8
    if prop.name == "kelp" then
      spr(sprites.PROPS.kelp + sprites.frame(x / 24), x, y, 1, 2)
    elseif prop.name == "whirlpool" then
      draw_whirlpool(x + 4, y + 12)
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
  for _, material in ipairs(NATURAL) do
    draw_pieces(self.edges[material], TINTS[material])
  end
  draw_pieces(self.shade)
  draw_pieces(self.built)
end

return Terrain
