-- Names for the colours of palette.hex. The six of the sea run from dark to light, and the globe
-- is shaded with every second one, so setting a pixel's lowest bit lightens it by half a step.

---@class InkColours
local colours = {
  SPACE = 0, INK = 1, SEA = 2, SEA_DIM = 4, SEA_PALE = 7, DANGER = 8, ORANGE = 9, GOLD = 10,
  GREEN = 11, VIOLET = 12, ICE = 13, PINK = 14, WHITE = 15,
}

---In the order of the patterns.
colours.OF_PATTERN = {
  colours.GOLD, colours.GREEN, colours.PINK, colours.ORANGE, colours.VIOLET, colours.ICE,
}

return colours
