-- Text, panels and buttons.

local input = require("curious-fishing.input")
local keycap = require("curious-fishing.view.keycap")
local language = require("curious-fishing.language")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")

---@class fishing.view.ui
local ui = {
  ROW = 12,
  ---From one row of a menu to the next. With less, outlined Japanese rows would touch.
  PITCH = 13,
}

local OUTLINED = "\6o0ff"
local SHEET_ADDRESS, SCREEN_PAGE = 0x5f54, 0x60
local SHADOWED = { 0, 13, 1, 1, 1, 5, 6, 4, 4, 4, 3, 13, 1, 4, 5 }

---Prints a number in the small font, with a dark outline.
---@param number integer
---@param x number
---@param y number
---@param colour integer
function ui.digits(number, x, y, colour)
  print(OUTLINED .. number, x, y, colour)
end

---A box for words, one row high and with an outline unless `style` says otherwise.
---@class Field
---@field x integer before mirroring
---@field style table for `text.draw`

---@param x integer
---@param width integer
---@param align string
---@param style table?
---@return Field
function ui.field(x, width, align, style)
  style = style or { outline = 0 }
  style.width, style.align, style.valign = width, align, "middle"
  style.wrap, style.height = style.height ~= nil, style.height or ui.ROW
  return { x = x, style = style }
end

ui.CENTRED = ui.field(1, 126, "centre")

---@param field Field
---@param y number
---@param colour integer
---@param key string
---@param ... any the values of its variables
---@return integer width
function ui.write(field, y, colour, key, ...)
  field.style.colour = colour
  return (text.draw(key, language.mirror(field.x, field.style.width), y, field.style, ...))
end

function ui.panel(x, y, width, height)
  rrectfill(x - 1, y - 1, width + 2, height + 2, 3, theme.DEEP)
  rrect(x, y, width, height, 2, theme.SHALLOWS)
  line(x + 2, y, x + width - 3, y, 12)
end

---@class Button an icon or a key that can be clicked, with an optional label
---@field icon integer?
---@field press integer? the console's button, whose key or pad button is shown as the icon
---@field x number where its start is, or its middle or end
---@field y integer of the icon
---@field anchor number? 0.5 if `x` is its middle, and 1 if `x` is its end
---@field label string? a key
---@field flipped boolean? set for an arrow, which turns round in Arabic
---@field ink integer? draws the label in this colour, without an outline
---@field unmirrored boolean? whether it belongs to the board, which stays as it is in Arabic

local ICON_WIDTH, GAP = 8, 2
local BUTTON_LABEL = { outline = 0, height = ui.ROW, valign = "middle", align = "start" }

---@param button Button
---@return integer left
---@return integer width
---@return integer icon_width
local function span_of(button)
  local icon_width = button.press and keycap.width(button.press) or ICON_WIDTH
  local width = icon_width + (button.label and GAP + text.measure(button.label) or 0)
  local left = mid(1, flr(button.x - width * (button.anchor or 0)), 127 - width)
  return button.unmirrored and left or flr(language.mirror(left, width)), width, icon_width
end

---@param button Button
---@return integer, integer, integer, integer
local function area_of(button)
  local left, width = span_of(button)
  return left - 2, button.y - (button.label and 3 or 2), width + 4, 11
end

---@param button Button
---@return boolean
function ui.clicked(button)
  return pointer.pressed() and input.clicked(area_of(button))
end

---@param button Button
---@return boolean
function ui.is_held(button)
  return pointer.down() and input.is_over(area_of(button))
end

---@param button Button
function ui.button(button)
  local left, width, icon_width = span_of(button)
  local colour = input.is_over(area_of(button)) and 10 or 7
  local backward = language.forward() < 0
  local flipped = button.flipped ~= nil and button.flipped ~= backward
  local icon_x = backward and button.label and left + width - icon_width + 1 or left
  pal(7, colour)
  if button.press then
    keycap.draw(button.press, icon_x, button.y)
  else
    sprites.outlined(button.icon, icon_x, button.y, 1, 1, flipped)
  end
  pal(7, 7)
  if button.label then
    BUTTON_LABEL.colour = colour == 7 and button.ink or colour
    BUTTON_LABEL.outline = not (colour == 7 and button.ink) and 0
    local x = backward and left + width - icon_width - GAP or left + icon_width + GAP
    -- Arabic hangs a row lower than other scripts, and must still clear the foot of the screen.
    text.draw(button.label, x, min(button.y - 3, backward and 115 or 116), BUTTON_LABEL)
  end
end

---A button on a panel of its own, for where the picture behind it is busy.
---@param button Button
function ui.framed_button(button)
  local left, width = span_of(button)
  ui.panel(left - 3, button.y - 4, width + 6, 14)
  ui.button(button)
end

---Darkens part of the screen, by drawing it over itself as if it were the sprite sheet.
function ui.dim(x, y, width, height)
  poke(SHEET_ADDRESS, SCREEN_PAGE)
  pal(SHADOWED)
  sspr(x, y, width, height, x, y)
  pal(0)
  poke(SHEET_ADDRESS, 0)
end

return ui
