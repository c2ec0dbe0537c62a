-- How to play, on one page.

local attract = require("inkstorm.attract")
local colours = require("inkstorm.colours")
local screens = require("inkstorm.screens")
local steering = require("inkstorm.steering")
local ui = require("inkstorm.view.ui")

---@class HelpScreen: InkScreen
local screen = {}

local SHOT, THREAT, HEART, JET, SLOW = 0, 48, 38, 6, 39
local STYLE = {
  colour = colours.WHITE, width = 105, height = 22, valign = "middle", line_height = 10,
}

function screen.enter() end

function screen.update()
  attract.update()
  if steering.pressed(4) or steering.pressed(5) or pointer.pressed() then screens.go("title") end
end

function screen.draw()
  attract.draw()
  ui.panel(2, 126)
  for i, tip in ipairs({
    { SHOT, text.get("tip_returns") }, { THREAT, text.get("tip_red") },
    { HEART, text.get("tip_graze") }, { JET, steering.prompt("tip_jet", 4) },
    { SLOW, steering.prompt("tip_creep", 5) },
  }) do
    spr(tip[1], 8, 23 * i - 9)
    text.print(tip[2], 19, 23 * i - 17, STYLE)
  end
end

return screen
