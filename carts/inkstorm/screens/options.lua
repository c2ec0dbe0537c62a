-- The language, flashing and shaking.

local attract = require("inkstorm.attract")
local colours = require("inkstorm.colours")
local records = require("inkstorm.records")
local screens = require("inkstorm.screens")
local steering = require("inkstorm.steering")
local ui = require("inkstorm.view.ui")

---@class OptionsScreen: InkScreen
local screen = {}

---@param step integer
---@return { code: string, name: string }
local function language_after(step)
  local languages, place = text.languages(), 1
  while languages[place].code ~= text.language() do place = place + 1 end
  return languages[(place + step - 1) % #languages + 1]
end

---@param option string
---@return InkRow
local function switch(option)
  return {
    turns = true,
    label = function()
      return text.get(option, text.get(records.options[option] and "on" or "off"))
    end,
    choose = function()
      records.options[option] = not records.options[option]
      records.save_options()
    end,
  }
end

---@type InkMenu
local menu = { top = 48, chosen = 1, rows = {
  {
    turns = true,
    label = function() return language_after(0).name end,
    choose = function(step)
      records.options.language = text.language(language_after(step).code)
      records.save_options()
    end,
  },
  switch("flashes"),
  switch("shakes"),
  ui.row("to_title", function() screens.go("title") end),
} }

function screen.enter()
  menu.chosen = 1
end

function screen.update()
  attract.update()
  if steering.pressed(5) then return screens.go("title") end
  ui.update_menu(menu)
end

function screen.draw()
  attract.draw()
  ui.panel(26, 100)
  ui.line(text.get("options"), 31, colours.ICE)
  ui.draw_menu(menu)
end

return screen
