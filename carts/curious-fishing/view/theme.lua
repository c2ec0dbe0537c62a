-- Each chapter has its own light. The sheet is drawn once, and the screen palette recolours it.

---@class Theme
---@field palette table<integer, integer> what the changeable colours look like
---@field sky integer[] bands from the top down to the horizon
---@field cloud integer[] lit and shaded
---@field island integer
---@field night boolean?

---@class fishing.view.theme
local theme = {
  DEEP = 0,
  WATER = 1,
  INK = 2,
  ROCK = 5,
  ROCK_LIT = 6,
  SHALLOWS = 13,
}

-- Stone by night: lighter than its mortar and the water, and darker than ink. Every other chapter
-- replaces this colour, so it is free to be mixed anew.
local MOONLIT = theme.ROCK_LIT
gfx.colour(MOONLIT, 82, 116, 130)

---@type Theme[]
local THEMES = {
  {
    palette = { [0] = 129, [5] = 5, [6] = 134, [13] = 140 },
    sky = { 12, 12, 12, 12 },
    cloud = { 7, 15 },
    island = 3,
  },
  {
    palette = { [0] = 129, [5] = 141, [6] = 13, [13] = 140 },
    sky = { 5, 14, 15, 10 },
    cloud = { 15, 14 },
    island = 5,
  },
  {
    palette = { [0] = 0, [1] = 129, [5] = 131, [6] = MOONLIT, [13] = 1 },
    sky = { 0, 0, 1, 13 },
    cloud = { 13, 1 },
    island = 0,
    night = true,
  },
  {
    palette = { [0] = 129, [5] = 132, [6] = 143, [13] = 140 },
    sky = { 12, 12, 15, 9 },
    cloud = { 7, 15 },
    island = 5,
  },
}

theme.now = THEMES[1]

-- Nothing else is violet, and it is light enough to stand out from water and rock in grey too.
gfx.colour(theme.INK, 199, 125, 255)

---Call before drawing a screen.
---@param chapter integer
function theme.use(chapter)
  theme.now = THEMES[chapter]
  pal()
  pal(theme.now.palette, 1)
end

return theme
