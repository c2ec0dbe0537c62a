-- Which screen is on show. Each is a module of screens/, found by its name.

---@class TumbleScreen
---@field enter fun(...: any)
---@field update fun()
---@field draw fun()

---@class TumbleScreens
---@field now TumbleScreen
---@field name string
---@field age integer frames since it was entered
local screens = {}

local PAUSE_ENTRIES = 3

---@param name string
---@param ... any what its `enter` takes
function screens.go(name, ...)
  for slot = 1, PAUSE_ENTRIES do menuitem(slot) end
  screens.now, screens.name, screens.age = require("tumble.screens." .. name), name, 0
  screens.now.enter(...)
end

function screens.update()
  screens.age = screens.age + 1
  screens.now.update()
end

function screens.draw()
  screens.now.draw()
end

return screens
