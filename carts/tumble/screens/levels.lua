-- A card for each level, with what has been found in it.

local colours = require("tumble.colours")
local levels = require("tumble.levels")
local menu = require("tumble.view.menu")
local progress = require("tumble.progress")
local screens = require("tumble.screens")
local sprites = require("tumble.view.sprites")
local ui = require("tumble.view.ui")

---@class TumbleCardsScreen: TumbleScreen
local cards = {}

local choices ---@type TumbleMenu
local maps = {} ---@type Tilemap[]

local function leave()
  screens.go("title", 2)
end

function cards.enter()
  choices = { choices = {}, chosen = 1, back = leave }
  for i, level in ipairs(levels) do
    maps[i] = maps[i] or tilemap.open(level.name)
    choices.choices[i] = {
      x = 3, y = i * 36 - 33, width = 122, height = 34,
      choose = i <= progress.now.cleared + 1 and function() screens.go("play", i) end or nil,
    }
  end
  add(choices.choices, menu.button("back", 40, 112, 48, leave))
end

function cards.update()
  menu.update(choices)
end

---A window on the level's own map, at its start.
---@param map Tilemap
---@param card TumbleChoice
local function draw_view(map, card)
  local start = assert(map:object("start"))
  clip(card.x + 2, card.y + 2, card.width - 4, card.height - 4)
  rectfill(0, 0, 127, 127, map.background)
  camera(0, start.y - card.y - 4)
  map:layer("behind"):draw()
  map:layer("ground"):draw()
  camera()
  clip()
end

---@param level TumbleLevel
---@param y integer
local function draw_finds(level, y)
  sprites.sheet:spr(sprites.SHELL, 4, y - 3)
  ui.label(text.get("of", progress.shells_in(level)), 18, y, colours.CREAM, "left")
  sprites.sheet:spr(sprites.FLOAT, 52, y - 3)
  ui.label(text.get("of", progress.fish_in(level)), 65, y, colours.CREAM, "left")
  local best = progress.now.best[level.name]
  if best then ui.label(ui.clock(best), 120, y, colours.CREAM, "right") end
end

function cards.draw()
  cls(colours.TEAL)
  for i, level in ipairs(levels) do
    local card, is_chosen = choices.choices[i], choices.chosen == i
    ui.panel(card.x, card.y, card.width, card.height, is_chosen and colours.GOLD or colours.SLATE)
    if card.choose then
      draw_view(maps[i], card)
      ui.label(text.get(level.name), 64, card.y + 4, is_chosen and colours.GOLD or colours.CREAM)
      draw_finds(level, card.y + 22)
    else
      rectfill(card.x + 2, card.y + 2, card.x + card.width - 3, card.y + 31, colours.INK)
      ui.label(text.get("locked"), 64, card.y + 12, colours.SLATE)
    end
  end
  menu.draw(choices)
end

return cards
