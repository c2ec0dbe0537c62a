-- The high scores, and the figures of all runs together.

local attract = require("inkstorm.attract")
local colours = require("inkstorm.colours")
local records = require("inkstorm.records")
local screens = require("inkstorm.screens")
local sound = require("inkstorm.sound")
local steering = require("inkstorm.steering")
local ui = require("inkstorm.view.ui")

---@class ScoresScreen: InkScreen
local screen = {}

local shows_totals = false
local newest ---@type integer?
local menu = { top = 90, chosen = 1, rows = {} } ---@type InkMenu

---@param place integer? one to point out
function screen.enter(place)
  newest, shows_totals = place, false
  menu.rows = { {
    label = function() return text.get(shows_totals and "scores" or "totals") end,
    choose = function() shows_totals = not shows_totals end,
  } }
  if records.best_run then
    add(menu.rows, ui.row("watch", function() screens.go("play", true) end))
  end
  add(menu.rows, ui.row("to_title", function() screens.go("title") end))
  menu.chosen = place and #menu.rows or 1
  sound.play_title()
end

function screen.update()
  attract.update()
  if steering.pressed(5) then return screens.go("title") end
  ui.update_menu(menu)
end

local function draw_scores()
  if #records.scores == 0 then ui.line(text.get("no_scores"), 44, colours.WHITE) end
  for place, entry in ipairs(records.scores) do
    local y, colour = 8 + 11 * place, place == newest and colours.GOLD or colours.WHITE
    ui.line(tostr(place), y, colours.SEA_PALE, "left", 7)
    ui.line(entry.name == "" and text.get("nobody") or entry.name, y, colour, "left", 16)
    ui.line(tostr(entry.score), y, colour, "right", 24)
    print(entry.wave, 110, y + 3, colours.SEA_PALE)
    spr(32 + min(entry.wave - 1, 5), 116, y + 2)
  end
end

local function draw_totals()
  local totals = records.totals
  for i, words in ipairs({
    text.get("total_runs", totals.runs), text.get("total_minutes", totals.frames / 3600),
    text.get("total_fired", totals.fired), text.get("total_grazes", totals.grazes),
    text.get("total_jets", totals.jets),
  }) do
    ui.line(words, 11 + 12 * i, colours.WHITE)
  end
end

function screen.draw()
  attract.draw()
  ui.panel(2, 126)
  ui.line(text.get(shows_totals and "totals" or "scores"), 6, colours.ICE)
  if shows_totals then draw_totals() else draw_scores() end
  line(12, 87, 115, 87, colours.INK)
  ui.draw_menu(menu)
end

return screen
