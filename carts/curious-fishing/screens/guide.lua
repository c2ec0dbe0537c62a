-- The field guide: a page on each kind of creature found so far.

local app = require("curious-fishing.app")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local sea = require("curious-fishing.view.sea")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.guide
local guide = {}

local KINDS = campaign.KINDS
local PREVIOUS_BUTTON = { icon = sprites.POINT_LEFT, x = 20, y = 36, flipped = false }
local NEXT_BUTTON = { icon = sprites.POINT_LEFT, x = 108, y = 36, flipped = true }
local BACK_BUTTON =
  { press = input.X, x = 122, y = 115, anchor = 1, label = "back", ink = 4 }
local NAME, TALLY = ui.field(14, 108, "centre", {}), ui.field(16, 62, "start", {})
local NOTE = ui.field(14, 108, "centre", { height = 50 })
local PAPER, INK, FAINT_INK = 15, theme.DEEP, 4

local page, catch = 1, {}

function guide.enter()
  catch = campaign.catch()
end

function guide.update()
  local across = input.nudge() * language.forward() - pointer.wheel()
  across = across + (ui.clicked(NEXT_BUTTON) and 1 or 0) - (ui.clicked(PREVIOUS_BUTTON) and 1 or 0)
  if across ~= 0 then
    page = (page + across - 1) % #KINDS + 1
    sfx("menu_move")
  elseif input.cancelled() or ui.clicked(BACK_BUTTON) then
    app.go("aquarium", nil, true)
  end
end

---A porthole, with a shadow in place of a creature that has not been found.
---@param kind string
local function draw_portrait(kind)
  local species, size = sprites.parse_kind(kind)
  local sprite, pixels = sprites.of(species, size, sprites.frame()), size == 1 and 24 or 32
  local centre = language.mirror(67, 1)
  circfill(centre, 39, 21, 4)
  circfill(centre, 38, 21, 9)
  circfill(centre, 38, 19, theme.DEEP)
  circfill(centre, 38, 18, theme.WATER)
  for rivet = 0, 7 do
    pset(centre + 0.5 + cos(rivet / 8) * 20.2, 38.5 + sin(rivet / 8) * 20.2, 10)
  end
  if not catch[kind] then
    sprites.silhouette(theme.DEEP)
  end
  local x, y = centre + 1 - pixels // 2, 39 - pixels // 2 + sin(time() * 0.4)
  sspr(sprite % 16 * 8, sprite // 16 * 8, size * 8, size * 8, x, y, pixels, pixels)
  pal(0)
end

function guide.draw()
  local kind = KINDS[page]
  local name = catch[kind] and kind or "unknown"
  theme.use(1)
  sea.draw_water(-2)
  rrectfill(language.mirror(5, 123), 0, 123, 128, 3, theme.DEEP)
  rrectfill(language.mirror(6, 121), 0, 121, 127, 3, 4)
  rrectfill(language.mirror(9, 116), 2, 116, 123, 2, PAPER)
  local rings = language.mirror(4, 8)
  for y = 8, 118, 10 do
    rectfill(rings, y, rings + 7, y, 7)
    rectfill(rings, y + 1, rings + 7, y + 1, theme.ROCK_LIT)
  end
  ui.write(NAME, 4, FAINT_INK, name)
  draw_portrait(kind)
  ui.write(NOTE, 62, INK, name .. " note")
  if catch[kind] then
    ui.write(TALLY, 112, FAINT_INK, campaign.ONLY_MET[kind] and "met" or "caught", catch[kind])
  end
  local count = page .. "/" .. #KINDS
  print(count, language.mirror(120 - #count * 4, #count * 4 - 1), 51, FAINT_INK)
  foreach({ PREVIOUS_BUTTON, NEXT_BUTTON, BACK_BUTTON }, ui.button)
end

return guide
