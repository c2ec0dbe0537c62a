-- Which screen is on show. Each is a module of screens/, found by its name.

---@class InkScreen
---@field enter fun(...: any)
---@field update fun()
---@field draw fun()

---@class InkScreens
---@field now InkScreen
local screens = {}

---@param name string
---@param ... any what its `enter` takes
function screens.go(name, ...)
  screens.now = require("inkstorm.screens." .. name)
  screens.now.enter(...)
end

return screens
