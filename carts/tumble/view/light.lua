-- Light, made by drawing the screen onto itself in brighter colours, a row at a time.

local colours = require("tumble.colours")

---@class TumbleLight
local light = {}

local SHEET_ADDRESS, SCREEN_PAGE = 0x5f54, 0x60
local left, top = 0, 0

---Between this and `light.finish`, only `pool` and `cone` may draw.
function light.begin()
  left, top = camera()
  poke(SHEET_ADDRESS, SCREEN_PAGE)
  pal(colours.LIT)
  palt(0)
end

function light.finish()
  poke(SHEET_ADDRESS, 0)
  pal(0)
  camera(left, top)
end

---Every second row is a little longer, which softens the edge.
---@param x number
---@param y integer
---@param reach number
local function brighten_row(x, y, reach)
  reach = flr(reach) + y % 2 * 2
  local from, to = max(flr(x) - left - reach, 0), min(flr(x) - left + reach, 128)
  if to > from then sspr(from, y - top, to - from, 1, from, y - top) end
end

---@param x number
---@param y number
---@param radius integer
function light.pool(x, y, radius)
  for dy = 1 - radius, radius - 1 do
    brighten_row(x, flr(y) + dy, sqrt(radius * radius - dy * dy))
  end
end

---@param x number
---@param y integer
---@param length integer
---@param spread number pixels outwards for each one down
function light.cone(x, y, length, spread)
  for dy = 0, length - 1 do brighten_row(x, y + dy, 3 + dy * spread) end
end

return light
