-- The map's `ground` layer as something to collide with.
--
-- A cell has 8×8 pixels and a Lua integer has 64 bits, so a cell's shape is one number, and so is
-- the part of a box that lies in that cell. They touch if the two share a bit. Slopes and spikes
-- take their shapes from their pictures, so they work however they are turned.

---@class TumbleTerrain
---@field width integer in pixels
---@field height integer
---@field solid table<integer, integer> shapes, by cell
---@field spikes table<integer, integer>
---@field ledges table<integer, integer> floors that can be passed from below

---@class TumbleTerrainRules
local terrain = {}

local WHOLE_CELL, TOP_ROW, LEFT_COLUMN = -1, 0xff, 0x0101010101010101
local ROW_STRIDE = 1 << 16

---@param ground Layer
---@param column integer
---@param row integer
---@return integer
local function drawn_shape(ground, column, row)
  local shape = 0
  for bit = 0, 63 do
    if ground:pixel(column * 8 + bit % 8, row * 8 + bit // 8) then shape = shape | 1 << bit end
  end
  return shape
end

---@param map Tilemap
---@return TumbleTerrain
function terrain.read(map)
  local ground, solid, spikes, ledges = map:layer("ground"), {}, {}, {}
  for column, row, tile in ground:cells() do
    local class, cell = map:tile(tile).class, row * ROW_STRIDE + column
    if class == "solid" then
      solid[cell] = WHOLE_CELL
    elseif class == "slope" then
      solid[cell] = drawn_shape(ground, column, row)
    elseif class == "spikes" then
      spikes[cell] = drawn_shape(ground, column, row)
    elseif class == "ledge" then
      ledges[cell] = TOP_ROW
    end
  end
  return {
    width = map.width * 8, height = map.height * 8, solid = solid, spikes = spikes, ledges = ledges,
  }
end

---Whether a box of whole pixels touches any of the shapes.
---@param shapes table<integer, integer>
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return boolean
function terrain.touches(shapes, x, y, width, height)
  for row = y // 8, (y + height - 1) // 8 do
    for column = x // 8, (x + width - 1) // 8 do
      local shape = shapes[row * ROW_STRIDE + column]
      if shape == WHOLE_CELL then return true end
      if shape then
        local left, right = max(x - column * 8, 0), min(x + width - column * 8, 8)
        local top, bottom = max(y - row * 8, 0), min(y + height - row * 8, 8)
        local columns = ((1 << right) - (1 << left)) * LEFT_COLUMN
        local rows = (1 << bottom * 8) - (1 << top * 8)
        if shape & columns & rows ~= 0 then return true end
      end
    end
  end
  return false
end

---Pixels from a point to the first solid one above or below it, or `most` if that is less.
---@param it TumbleTerrain
---@param x integer
---@param y integer
---@param step integer -1 for up, and 1 for down
---@param most integer
---@return integer
function terrain.clearance(it, x, y, step, most)
  for distance = 0, most do
    if terrain.touches(it.solid, x, y + distance * step, 1, 1) then return distance end
  end
  return most
end

return terrain
