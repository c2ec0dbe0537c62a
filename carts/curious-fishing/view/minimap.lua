-- A level at three pixels to a tile.

local Terrain = require("curious-fishing.view.terrain")
local grid = require("curious-fishing.grid")
local theme = require("curious-fishing.view.theme")

---@class fishing.view.minimap
local minimap = { WIDTH = grid.COLUMNS * 3, HEIGHT = grid.ROWS * 3 }

local COLOURS = {
  fish = 9,
  crab = 8,
  patrol = 11,
  squid = 7,
  sponge = 12,
  rock = theme.ROCK,
  masonry = theme.ROCK_LIT,
  timber = 4,
  iron = theme.ROCK_LIT,
  reef = 3,
  bone = 15,
  ice = 7,
  lava = 4,
}

---@param level Level
local function draw_ground(level)
  local ground = Terrain.ground_of(level)
  for row = 0, grid.ROWS - 1 do
    for column = 0, grid.COLUMNS - 1 do
      local material, x, y = ground(column, row), column * 3, row * 3
      if material then
        rectfill(x, y, x + 2, y + 2, COLOURS[material])
        if material == "rock" and not ground(column, row - 1) then
          line(x, y, x + 2, y, 15)
        end
      end
    end
  end
end

---@param tile Tile
---@return integer x
---@return integer y
local function corner(tile)
  local column, row = grid.position(tile)
  return column * 3, row * 3
end

---@param level Level
local function draw_pieces(level)
  for tile in pairs(level.flows) do
    local x, y = corner(tile)
    rectfill(x, y, x + 2, y + 2, theme.SHALLOWS)
    pset(x + 1, y + 1, 7)
  end
  for tile, cover in pairs(level.cover) do
    local x, y = corner(tile)
    if cover == "stinger" then
      line(x + 1, y, x + 1, y + 2, 14)
    elseif cover == "debris" then
      rect(x, y, x + 2, y + 2, 15)
    else
      rectfill(x, y, x + 2, y + 2, theme.INK)
    end
  end
  for _, tile in ipairs(level.jellyfish) do
    local x, y = corner(tile)
    rectfill(x, y + 1, x + 2, y + 2, 14)
    pset(x + 1, y)
  end
  for _, creature in ipairs(level.creatures) do
    local x, y = corner(creature.tile)
    rrectfill(x, y, creature.size * 3, creature.size * 3, 1, COLOURS[creature.species])
  end
  local x = corner(level.home)
  line(x + 1, -3, x + 1, 1, 7)
  rectfill(x + 2, -2, x + 8, -1, 8)
end

---Also draws three rows of sky above `y`.
---@param level Level
---@param x number
---@param y number
function minimap.draw(level, x, y)
  camera(-flr(x), -flr(y))
  rectfill(0, -3, minimap.WIDTH - 1, -1, theme.now.sky[3])
  rectfill(0, 0, minimap.WIDTH - 1, minimap.HEIGHT - 1, theme.WATER)
  line(0, 0, minimap.WIDTH - 1, 0, theme.SHALLOWS)
  draw_ground(level)
  draw_pieces(level)
  camera()
end

return minimap
