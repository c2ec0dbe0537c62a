-- Names for the colours of palette.hex.

---@class TankColours
local colours = {
  BLACK = 0, DEEP = 1, WATER = 2, SHALLOW = 3, FOAM = 4, MOSS = 5, LEAF = 6, WHITE = 7, RED = 8,
  ORANGE = 9, YELLOW = 10, SAND = 11, BLUE = 12, GREY = 13, SLATE = 14, BROWN = 15,
}

return colours
