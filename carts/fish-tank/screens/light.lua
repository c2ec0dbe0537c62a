-- The lamp's switch and its timer.

local c = require("fish-tank.view.colours")
local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")
local worlds = require("fish-tank.sim.world")

---@class LightScreen: TankScreen
local screen = { back = state.watch }

function screen.enter() end

function screen.buttons()
  local light, buttons = state.world.light, {}
  for i, mode in ipairs({ "timer", "on", "off" }) do
    buttons[i] = { x = 40 * i - 35, y = 62, width = 38, height = 11, label = text.get(mode),
      is_on = light.mode == mode, press = function()
        light.mode = mode
        sfx("switch")
      end }
  end
  for row, field in ipairs({ "from", "hours" }) do
    for step, icon in pairs({ [-1] = "less", [1] = "more" }) do
      add(buttons, { x = 102 + 7 * step, y = 63 + 12 * row, width = 14, height = 11, icon = icon,
        press = function() light[field], light.mode = (light[field] + step) % 24, "timer" end })
    end
  end
  add(buttons, widgets.tool(9, "back", state.watch))
  return buttons
end

function screen.draw()
  local light = state.world.light
  widgets.panel(51, text.get("hint_light"))
  widgets.write(text.get("lit_from", light.from), 5, 78, c.WHITE)
  widgets.write(text.get("lit_for", light.hours), 5, 90, c.WHITE)
  for hour = 0, 23 do
    local is_lit = (hour - light.from) % 24 < worlds.light_hours(state.world)
    rectfill(4 + 5 * hour, is_lit and 99 or 101, 7 + 5 * hour, 101, is_lit and c.YELLOW or c.SLATE)
  end
  pset(4 + 5 * worlds.hour(state.world), 102, c.WHITE)
  widgets.write(text.get("about_light"), 5, 104, c.GREY, "left", 120, 12)
end

return screen
