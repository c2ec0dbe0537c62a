-- The field guide: a page on each kind of creature found so far.

local app = require("curious-fishing.app")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local sea = require("curious-fishing.view.sea")
local sprites = require("curious-fishing.view.sprites")
local strings = require("curious-fishing.strings")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

local guide = {}

local KINDS = campaign.KINDS
local ONLY_MET = { jellyfish = true, sponge = true }
local PREVIOUS_BUTTON = { icon = sprites.POINT_LEFT, x = 18, y = 42 }
local NEXT_BUTTON = { icon = sprites.POINT_LEFT, x = 102, y = 42, flipped = true }
local BACK_BUTTON = { icon = sprites.BUTTON_X, x = 100, y = 121, label = strings.back }
local PAPER, INK, FAINT_INK = 15, theme.DEEP, 4

local page, catch = 1, {}

function guide.enter()
  catch = campaign.catch()
end

function guide.update()
  local across = input.nudge() - pointer.wheel()
  across = across + (ui.clicked(NEXT_BUTTON) and 1 or 0) - (ui.clicked(PREVIOUS_BUTTON) and 1 or 0)
  if across ~= 0 then
    page = (page + across - 1) % #KINDS + 1
    sfx("menu_move")
  elseif input.cancelled() or ui.clicked(BACK_BUTTON) then
    app.go("aquarium", nil, true)
  end
end

---@param text string
---@param y integer
---@param colour integer
local function write(text, y, colour)
  print(text, 65 - ui.width(text) // 2, y, colour)
end

---A porthole, with a shadow in place of a creature that has not been found.
---@param kind string
local function draw_portrait(kind)
  local species, size = sprites.parse_kind(kind)
  local sprite, pixels = sprites.of(species, size, sprites.frame()), size == 1 and 24 or 32
  circfill(64, 45, 24, 4)
  circfill(64, 44, 24, 9)
  circfill(64, 44, 22, theme.DEEP)
  circfill(64, 44, 21, theme.WATER)
  for rivet = 0, 7 do
    pset(64.5 + cos(rivet / 8) * 23.2, 44.5 + sin(rivet / 8) * 23.2, 10)
  end
  for colour = 1, catch[kind] and 0 or 15 do
    pal(colour, theme.DEEP)
  end
  local x, y = 65 - pixels // 2, 45 - pixels // 2 + sin(time() * 0.4)
  sspr(sprite % 16 * 8, sprite // 16 * 8, size * 8, size * 8, x, y, pixels, pixels)
  pal(0)
end

function guide.draw()
  local kind = KINDS[page]
  local entry = catch[kind] and strings.kinds[kind] or strings.unknown_kind
  theme.use(1)
  sea.draw_water(-2)
  rrectfill(7, 5, 115, 113, 3, theme.DEEP)
  rrectfill(8, 5, 113, 111, 3, 4)
  rrectfill(11, 7, 107, 106, 2, PAPER)
  for y = 13, 106, 10 do
    rectfill(6, y, 13, y, 7)
    rectfill(6, y + 1, 13, y + 1, theme.ROCK_LIT)
  end
  write("\6w" .. entry[1], 11, INK)
  draw_portrait(kind)
  for i, text in ipairs(ui.wrap(entry[2], 96)) do
    write(text, 66 + i * ui.LINE_HEIGHT, INK)
  end
  if catch[kind] then
    local tally = ONLY_MET[kind] and strings.met or strings.caught
    print(tally:format(catch[kind]), 17, 105, FAINT_INK)
  end
  print(strings.page:format(page, #KINDS), 103, 105, FAINT_INK)
  foreach({ PREVIOUS_BUTTON, NEXT_BUTTON, BACK_BUTTON }, ui.button)
end

return guide
