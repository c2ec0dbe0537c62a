-- Turning rays, for showing off whatever stands in the middle of them.

local theme = require("curious-fishing.view.theme")

local RAYS, LENGTH = 10, 120

---Fills the screen.
---@param x number
---@param y number
local function spotlight(x, y)
  cls(theme.WATER)
  for ray = 1, RAYS do
    local from = ray / RAYS + time() * 0.03
    local to = from + 0.5 / RAYS
    local from_x, from_y = x + cos(from) * LENGTH, y + sin(from) * LENGTH
    local to_x, to_y = x + cos(to) * LENGTH, y + sin(to) * LENGTH
    gfx.fill_triangle(x, y, from_x, from_y, to_x, to_y, theme.SHALLOWS)
  end
  fillp(0x5a5a + 0.5)
  circfill(x, y, 36, theme.SHALLOWS)
  circfill(x, y, 30, 12)
  fillp()
  circfill(x, y, 25, 12)
end

return spotlight
