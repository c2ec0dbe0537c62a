-- Words, panels and the closing circle that the screens share.

local actor = require("tumble.view.actor")
local colours = require("tumble.colours")

---@class TumbleUi
local ui = {}

local INVERTED_FILLS, OUTSIDE = 0x5f34, 0x1800
local SPEECH = { colour = colours.NAVY, width = 105, height = 20, valign = "middle" }
local label = { outline = colours.INK }
local button_names = {}

---One outlined line, aligned on `x`.
---@param words string
---@param x number
---@param y number
---@param colour integer
---@param align string? centre by default
function ui.label(words, x, y, colour, align)
  label.colour, label.align = colour, align or "centre"
  text.print(words, x, y, label)
end

---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param colour integer?
function ui.panel(x, y, width, height, colour)
  rrectfill(x, y, width, height + 1, 3, colours.INK)
  rrectfill(x + 1, y + 1, width - 2, height - 2, 2, colour or colours.NAVY)
end

---The firefly's words, along the top. They may name the buttons {jump}, {roll} and {up}.
---@param key string
---@param shown number from 0 to 1, as it slides in
function ui.speech(key, shown)
  local y = flr(-26 * (1 - shown) ^ 2) + 1
  button_names.jump, button_names.roll, button_names.up = btn_name(4), btn_name(5), btn_name(2)
  SPEECH.moving = shown < 1
  ui.panel(1, y, 126, 24, colours.CREAM)
  circfill(9, y + 11, 6, colours.PURPLE)
  actor.draw_wick(9, y + 12)
  text.draw(key, 18, y + 2, SPEECH, button_names)
end

---Blacks out all but a circle.
---@param x number
---@param y number
---@param openness number from 0 to 1
function ui.iris(x, y, openness)
  if openness >= 1 then return end
  poke(INVERTED_FILLS, 2)
  circfill(x, y, max(openness, 0) ^ 2 * 150, colours.INK | OUTSIDE)
  poke(INVERTED_FILLS, 0)
end

---@param frames integer
---@return string
function ui.clock(frames)
  local seconds = frames // 60
  return text.get("clock", seconds // 60, seconds % 60 // 10, seconds % 10)
end

---Rows of a string's key and a value.
---@param rows string[][]
---@param top integer
function ui.tally(rows, top)
  for i, row in ipairs(rows) do
    ui.label(text.get(row[1]), 26, top + i * 10 - 10, colours.STEEL, "left")
    ui.label(row[2], 102, top + i * 10 - 10, colours.CREAM, "right")
  end
end

return ui
