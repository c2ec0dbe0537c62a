-- A message, or the question before a tank is given up.

local c = require("fish-tank.view.colours")
local save = require("fish-tank.save")
local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")

---@class QuestionScreen: TankScreen
local screen = { back = state.watch, is_panel = true }

local key = "welcome"

---@param message string its key in the string table
function screen.enter(message)
  key = message
end

local function start_afresh()
  save.keep(state.world)
  state.world = save.start_afresh()
  state.watch()
end

function screen.buttons()
  local label = text.get(key == "sure" and "keep_tank" or "ok")
  return {
    { x = 68, y = widgets.BAR, width = 58, height = 11, label = label, press = state.watch },
    key == "sure"
      and { x = 2, y = widgets.BAR, width = 58, height = 11, label = text.get("new_tank"),
      press = start_afresh } or nil,
  }
end

function screen.draw()
  widgets.panel(78, text.get(key))
  widgets.write(text.get("about_" .. key), 5, 89, c.WHITE, "left", 120, 24)
end

return screen
