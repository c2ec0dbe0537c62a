-- Shaking, and starting afresh.

local colours = require("tumble.colours")
local menu = require("tumble.view.menu")
local progress = require("tumble.progress")
local screens = require("tumble.screens")
local shore = require("tumble.view.shore")
local ui = require("tumble.view.ui")

---@class TumbleOptionsScreen: TumbleScreen
local options = {}

local choices, heading ---@type TumbleMenu, string

local function leave()
  screens.go("title", 4)
end

local function toggle_shaking()
  progress.now.shakes = not progress.now.shakes
  progress.save()
  options.enter()
end

---The button that erases is not where the one that led here was, so a double tap loses nothing.
local function ask_to_erase()
  heading = "erase_sure"
  choices = menu.column(20, 56, 88, {
    { "erase_no", options.enter },
    { "erase_yes", function()
      progress.erase()
      screens.go("title")
    end },
  }, options.enter)
end

function options.enter()
  heading = "options"
  choices = menu.column(20, 43, 88, {
    { progress.now.shakes and "shakes_on" or "shakes_off", toggle_shaking },
    { "erase", ask_to_erase },
    { "back", leave },
  }, leave)
end

function options.update()
  menu.update(choices)
end

function options.draw()
  shore.draw(0, false)
  ui.panel(6, 23, 116, 16, colours.TEAL)
  ui.label(text.get(heading), 64, 26, colours.CREAM)
  menu.draw(choices)
end

return options
