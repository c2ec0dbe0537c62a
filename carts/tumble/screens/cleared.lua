-- What was done in the level just finished.

local colours = require("tumble.colours")
local levels = require("tumble.levels")
local menu = require("tumble.view.menu")
local progress = require("tumble.progress")
local screens = require("tumble.screens")
local sound = require("tumble.sound")
local sprites = require("tumble.view.sprites")
local ui = require("tumble.view.ui")

---@class TumbleClearedScreen: TumbleScreen
local cleared = {}

local choices, level, rows ---@type TumbleMenu, TumbleLevel, string[][]

---@param number integer
---@param place TumblePlace
function cleared.enter(number, place)
  level = levels[number]
  rows = {
    { "shells", text.get("of", progress.shells_in(level)) },
    { "fish", text.get("of", progress.fish_in(level)) },
    { "time", ui.clock(place.frames) },
    { "falls", tostr(place.falls) },
  }
  choices = menu.column(36, 109, 56, { { "next", function()
    if levels[number + 1] then screens.go("play", number + 1) else screens.go("ending") end
  end } })
  sound.leave(level.name .. "-calm")
end

function cleared.update()
  menu.update(choices)
end

function cleared.draw()
  cls(colours.NAVY)
  for ray = 1, 12 do
    local turn = ray / 12 + time() / 30
    gfx.fill_triangle(64, 22, 64 + 160 * cos(turn), 22 + 160 * sin(turn),
      64 + 160 * cos(turn + 1 / 24), 22 + 160 * sin(turn + 1 / 24), colours.PURPLE)
  end
  sprites.sheet:sprite(sprites.SCALLOP, 64, 22, 0, min(screens.age / 5, 2))
  ui.label(text.get(level.name), 64, 39, colours.CREAM)
  ui.label(text.get("cleared"), 64, 49, colours.GOLD)
  ui.panel(20, 61, 88, 45)
  ui.tally(rows, 64)
  menu.draw(choices)
  ui.iris(64, 22, screens.age / 20)
end

return cleared
