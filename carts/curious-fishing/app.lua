-- Runs one screen at a time. A new screen takes input at once; the wipe is only drawn over it.

local input = require("curious-fishing.input")
local sound = require("curious-fishing.sound")
local wipe = require("curious-fishing.view.wipe")

---@class Screen a module in screens/
---@field enter fun(...)
---@field update fun()
---@field draw fun()

local app = {}

---@type Screen
local screen

---@param name string
---@param ... any for the screen's `enter`
function app.go(name, ...)
  wipe.begin()
  screen = require("curious-fishing.screens." .. name)
  screen.enter(...)
end

function app.update()
  input.update()
  sound.update()
  wipe.update()
  screen.update()
end

function app.draw()
  screen.draw()
  wipe.draw()
end

return app
