-- The title, on the shore. The sea is back once the game has been won.

local colours = require("tumble.colours")
local levels = require("tumble.levels")
local menu = require("tumble.view.menu")
local progress = require("tumble.progress")
local screens = require("tumble.screens")
local shore = require("tumble.view.shore")
local sound = require("tumble.sound")
local sprites = require("tumble.view.sprites")
local ui = require("tumble.view.ui")

---@class TumbleTitleScreen: TumbleScreen
local title = {}

local NOTICE = { colour = colours.CREAM, width = 120, height = 20, align = "centre" }
local choices ---@type TumbleMenu

---@param chosen integer? the row to start on
function title.enter(chosen)
  local level = progress.now.level
  local is_begun = level > 1 or progress.now.places[levels[level].name]
  choices = menu.column(68, 70, 56, {
    { is_begun and "continue" or "play", function() screens.go("play", level) end },
    { "levels", function() screens.go("levels") end },
    { "book", function() screens.go("book") end },
    { "options", function() screens.go("options") end },
  })
  choices.chosen = chosen or 1
  sound.leave("title")
end

function title.update()
  menu.update(choices)
  if screens.now ~= title then progress.was_damaged = false end
end

function title.draw()
  shore.draw(progress.now.cleared == #levels and 1 or 0, false)
  sprites.logo:draw(64 - sprites.logo.width // 2, 11 + 1.9 * sin(time() / 3))
  menu.draw(choices)
  if progress.was_damaged then
    ui.panel(2, 44, 124, 24, colours.BROWN)
    text.draw("bad_save", 4, 46, NOTICE)
  end
end

return title
