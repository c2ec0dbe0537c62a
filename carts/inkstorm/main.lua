-- Inkstorm: a squid dodges its own ink, which circles the globe and comes back.

local records = require("inkstorm.records")
local screens = require("inkstorm.screens")
local steering = require("inkstorm.steering")

function _init()
  local _, was_asked = text.language()
  if not was_asked and records.options.language ~= "" then
    text.language(records.options.language)
  end
  screens.go("title")
end

function _update60()
  steering.update()
  screens.now.update()
end

function _draw()
  screens.now.draw()
end
