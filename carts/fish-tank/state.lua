-- What the screens share: the tank, how it is being watched, and which screen is on show.

local save = require("fish-tank.save")

---@class TankScreen
---@field enter fun(...: any)
---@field buttons fun(): TankButton[]
---@field draw fun() what lies under its buttons
---@field back fun()? for X
---@field use fun(x: integer, y: integer, is_new: boolean)? for a press in the tank
---@field is_panel boolean? so that it needs the light on

---@class TankState
---@field screen TankScreen
local state = { speed = 1, shows_trails = false }

state.world, state.was_damaged = save.load()

---Frames of swimming for each one shown, and ticks of the day for each of those.
state.SPEEDS = { { steps = 1, ticks = 1 }, { steps = 2, ticks = 6 }, { steps = 4, ticks = 24 } }

---@param name string a module of screens/
---@param ... any what its `enter` takes
function state.go(name, ...)
  state.screen = require("fish-tank.screens." .. name)
  require("fish-tank.view.widgets").focus(1)
  state.screen.enter(...)
end

function state.watch()
  state.go("watch")
end

return state
