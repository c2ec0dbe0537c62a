-- Signs a high score, with letters that are typed or picked.

local attract = require("inkstorm.attract")
local colours = require("inkstorm.colours")
local records = require("inkstorm.records")
local screens = require("inkstorm.screens")
local sound = require("inkstorm.sound")
local steering = require("inkstorm.steering")
local ui = require("inkstorm.view.ui")

---@class NameScreen: InkScreen
local screen = {}

local LETTERS, COLUMNS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-!", 10
local RUB_OUT, DONE = #LETTERS + 1, #LETTERS + 2
local LEFT, TOP, CELL = 4, 52, 12
local RUB_OUT_SPRITE, DONE_SPRITE = 22, 23
local name, place, chosen, is_picking = "", 1, 1, false

---@param place_won integer
function screen.enter(place_won)
  place, name, is_picking = place_won, records.name, false
  chosen = name == "" and 1 or DONE
  sound.play_title()
end

---@param cell integer
local function pick(cell)
  sfx("choose")
  if cell == DONE then
    records.rename(place, name)
    screens.go("scores", place)
  elseif cell == RUB_OUT then
    name = name:sub(1, (utf8.offset(name, -1) or 1) - 1)
  elseif utf8.len(name) < records.NAME_MAX then
    name = name .. LETTERS:sub(cell, cell)
  end
end

local function follow_pointer()
  local x, y = pointer.position()
  if not x or not y or x < LEFT or x >= LEFT + COLUMNS * CELL then return end
  local cell = (y - TOP) // CELL * COLUMNS + (x - LEFT) // CELL + 1
  if cell < 1 or cell > DONE then return end
  if pointer.moved() or pointer.pressed() then chosen = cell end
  if pointer.pressed() then pick(cell) end
end

function screen.update()
  attract.update()
  local step =
    (btnp(1) and 1 or btnp(0) and -1 or 0) + (btnp(3) and 1 or btnp(2) and -1 or 0) * COLUMNS
  -- The keys type until an arrow is used, and are the buttons from then on.
  is_picking = is_picking or step ~= 0
  chosen = (chosen + step - 1) % DONE + 1
  if not is_picking then
    local is_entered
    name, is_entered = keyboard.edit(name, records.NAME_MAX)
    if is_entered then return pick(DONE) end
  end
  if steering.pressed(4) then return pick(chosen) end
  if btnp(5) then pick(RUB_OUT) end
  follow_pointer()
end

local LETTER = { width = CELL, align = "centre" }

function screen.draw()
  attract.draw()
  ui.panel(8, 121)
  ui.line(text.get("your_name"), 14, colours.ICE)
  ui.line(name .. (t() % 1 < 0.5 and "_" or " "), 32, colours.GOLD)
  for cell = 1, DONE do
    local x, y = LEFT + (cell - 1) % COLUMNS * CELL, TOP + (cell - 1) // COLUMNS * CELL
    if cell == chosen then rrectfill(x, y, CELL, CELL, 2, colours.SEA_PALE) end
    LETTER.colour = colours.WHITE
    text.print(LETTERS:sub(cell, cell), x, y + 1, LETTER)
    if cell >= RUB_OUT then spr(cell == DONE and DONE_SPRITE or RUB_OUT_SPRITE, x + 2, y + 2) end
  end
  local types = steering.has_keyboard() and not is_picking
  ui.line(types and text.get("type") or steering.prompt("pick", 4), 105, colours.SEA_PALE)
end

return screen
