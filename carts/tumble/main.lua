-- Tumble: an armadillo follows a trail of shells to find out where the sea has gone.

local progress = require("tumble.progress")
local screens = require("tumble.screens")

function _init()
  poke(0x5f5c, 255) -- a held button never repeats, so a jump cannot run on into a menu
  progress.load()
  screens.go("title")
end

_update60, _draw = screens.update, screens.draw
