-- Runs one screen at a time. A new screen takes input at once; the wipe is only drawn over it.

local input = require("curious-fishing.input")
local wipe = require("curious-fishing.view.wipe")

---@class Screen a module in screens/
---@field enter fun(...)
---@field update fun()
---@field draw fun()

---@class fishing.app
local app = {}

local CONSOLE_MENU_SLOTS, ONLY_WHEN_CHOSEN = 5, 0x300

---@type Screen
local screen
---@type any[][] screens still to come, each with what `app.go` takes
local itinerary = {}

---Puts entries in the console's own pause menu, until the screen changes.
---@param items MenuItem[]
function app.offer(items)
  for slot = 1, CONSOLE_MENU_SLOTS do
    local item = items[slot] or {}
    menuitem(slot | ONLY_WHEN_CHOSEN, item.label and text.get(item.label), item.choose)
  end
end

---@param name string
---@param ... any for the screen's `enter`
function app.go(name, ...)
  wipe.begin()
  app.offer({})
  screen = require("curious-fishing.screens." .. name)
  screen.enter(...)
end

---Shows several screens in turn. Each but the last ends by calling `app.go_on`.
---@param stops any[][] for each, what `app.go` takes
function app.go_through(stops)
  itinerary = stops
  app.go_on()
end

function app.go_on()
  app.go(table.unpack(table.remove(itinerary, 1) or { "title" }))
end

function app.update()
  input.update()
  wipe.update()
  screen.update()
end

function app.draw()
  screen.draw()
  wipe.draw()
end

return app
