-- The speed of time, and switches for the rules.

local c = require("fish-tank.view.colours")
local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")

---@class SandboxScreen: TankScreen
local screen = { back = state.watch, is_panel = true }

function screen.enter()
  widgets.focus(state.speed)
end

---@param place integer
---@param key string
---@param holder table
---@param field string
---@return TankButton
local function switch(place, key, holder, field)
  return {
    x = 5 + (place - 1) % 2 * 60, y = 77 + (place - 1) // 2 * 13, width = 58, height = 11,
    label = text.get(key) .. " " .. text.get(holder[field] and "on" or "off"),
      is_on = holder[field],
    hint = text.get("hint_" .. key), press = function() holder[field] = not holder[field] end,
  }
end

function screen.buttons()
  local buttons = {}
  for i, speed in ipairs(state.SPEEDS) do
    buttons[i] = { x = 40 * i - 35, y = 62, width = 38, height = 11, is_on = state.speed == i,
      label = text.get("speed", speed.steps * speed.ticks), hint = text.get("hint_speed_" .. i),
      press = function() state.speed = i end }
  end
  for place, rule in ipairs({ "hunger", "stress", "death", "chemistry" }) do
    add(buttons, switch(place, rule, state.world.rules, rule))
  end
  add(buttons, switch(5, "trails", state, "shows_trails"))
  add(buttons, { x = 65, y = 103, width = 58, height = 11, label = text.get("new_tank"),
    press = function() state.go("question", "sure") end })
  add(buttons, widgets.tool(9, "back", state.watch))
  return buttons
end

function screen.draw()
  widgets.panel(51, text.get("hint_sandbox"))
  line(5, 74, 122, 74, c.DEEP)
end

return screen
