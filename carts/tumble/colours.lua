-- Names for the colours of palette.hex.

---@class TumbleColours
local colours = {
  INK = 0, NAVY = 1, PURPLE = 2, SLATE = 3, STEEL = 4, CREAM = 5, TEAL = 6, GREEN = 7, LIME = 8,
  BROWN = 9, RUST = 10, ORANGE = 11, GOLD = 12, PINK = 13, BLUE = 14, AQUA = 15,
}

---What each colour becomes under a lamp. Where two overlap, it stays darker than the hero.
colours.LIT = { [0] = 1, 2, 3, 3, 4, 5, 7, 7, 8, 10, 11, 11, 12, 13, 15, 15 }

return colours
