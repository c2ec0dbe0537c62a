-- Text, panels and buttons.

local input = require("curious-fishing.input")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")

local ui = { LINE_HEIGHT = 7 }

local OUTLINED = "\6o0ff"
local SHEET_ADDRESS, SCREEN_PAGE = 0x5f54, 0x60
local SHADOWED = { 0, 1, 1, 1, 1, 5, 6, 2, 4, 4, 3, 13, 1, 2, 5 }

---@param text string
---@return integer
function ui.width(text)
  return print(text, 0, -1000) - 1
end

---Prints with a dark outline.
---@param text string
---@param x number
---@param y number
---@param colour integer
function ui.text(text, x, y, colour)
  print(OUTLINED .. text, x, y, colour)
end

---@param text string
---@param y number
---@param colour integer
---@param centre number? 64 by default
function ui.centred(text, y, colour, centre)
  ui.text(text, (centre or 64) - ui.width(text) // 2, y, colour)
end

---@param text string
---@param width integer
---@return string[] lines
function ui.wrap(text, width)
  local lines = {}
  for word in text:gmatch("%S+") do
    local longer = #lines > 0 and lines[#lines] .. " " .. word
    if longer and ui.width(longer) <= width then
      lines[#lines] = longer
    else
      lines[#lines + 1] = word
    end
  end
  return lines
end

function ui.panel(x, y, width, height)
  rrectfill(x - 1, y - 1, width + 2, height + 2, 3, theme.DEEP)
  rrect(x, y, width, height, 2, theme.SHALLOWS)
  line(x + 2, y, x + width - 3, y, 12)
end

---@class Button an icon that can be clicked, with an optional label
---@field icon integer
---@field x integer
---@field y integer
---@field label string?
---@field flipped boolean?

---@param button Button
---@return integer, integer, integer, integer
local function area_of(button)
  return button.x - 2, button.y - 2, 12 + (button.label and ui.width(button.label) + 1 or 0), 11
end

---@param button Button
---@return boolean
function ui.clicked(button)
  return input.clicked(area_of(button))
end

---@param button Button
function ui.button(button)
  local colour = input.is_over(area_of(button)) and 10 or 7
  pal(7, colour)
  sprites.outlined(button.icon, button.x, button.y, 1, 1, button.flipped)
  pal(7, 7)
  if button.label then
    ui.text(button.label, button.x + 9, button.y, colour)
  end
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
