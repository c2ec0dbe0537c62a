-- The logo and the first menu. Left alone, it steps aside for the bot.

local attract = require("inkstorm.attract")
local colours = require("inkstorm.colours")
local hud = require("inkstorm.view.hud")
local records = require("inkstorm.records")
local screens = require("inkstorm.screens")
local sound = require("inkstorm.sound")
local ui = require("inkstorm.view.ui")

---@class TitleScreen: InkScreen
local title = {}

local LOGO_TOP, LOGO_HEIGHT, IDLE_FRAMES = 32, 32, 10 * 60
local idle = 0
local menu = { top = 80, chosen = 1, rows = {} } ---@type InkMenu

function title.enter()
  idle = 0
  menu.rows = {
    ui.row("play", function() screens.go("play") end),
    ui.row("scores", function() screens.go("scores") end),
    ui.row("how", function() screens.go("help") end),
    ui.row("options", function() screens.go("options") end),
  }
  menuitem(1)
  sound.play_title()
end

function title.update()
  attract.update()
  local is_chosen = btnp(4) or btnp(5) or pointer.pressed()
  if records.notice then
    records.notice = not is_chosen and records.notice or nil
  elseif idle < IDLE_FRAMES then
    ui.update_menu(menu)
  end
  idle = (btn() ~= 0 or pointer.moved() or is_chosen) and 0 or idle + 1
end

---Each column of the logo rides a slow swell.
local function draw_logo()
  for x = 0, 126, 2 do sspr(x, LOGO_TOP, 2, LOGO_HEIGHT, x, 8.5 + 1.4 * sin(t() / 3 + x / 90)) end
end

local NOTICE = {
  colour = colours.WHITE, width = 112, height = 42, align = "centre", valign = "middle",
}

function title.draw()
  attract.draw()
  if records.notice then
    ui.panel(76, 124)
    text.draw(records.notice, 8, 79, NOTICE)
  elseif idle < IDLE_FRAMES then
    ui.shade(77, 127)
    ui.draw_menu(menu)
  else
    hud.draw(attract.run, records.best_score(), false)
    ui.line(text.get("demo"), 114, colours.SEA_PALE)
    return
  end
  draw_logo()
end

return title
