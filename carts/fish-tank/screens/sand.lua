-- The sand rises or sinks to wherever a press is held.

local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")
local worlds = require("fish-tank.sim.world")

---@class SandScreen: TankScreen
local screen = { back = state.watch, is_panel = true }

function screen.enter()
  widgets.focus(1, true)
  widgets.y = 94
end

function screen.buttons()
  return { widgets.tool(9, "back", state.watch) }
end

function screen.use(x, y)
  worlds.sculpt(state.world, x, y)
  sfx("sand", { x = x, y = 64 })
end

function screen.draw()
  widgets.say(text.get("sculpt"))
end

return screen
