-- One of the console's buttons, drawn as the key or pad button that the player really presses.

local input = require("curious-fishing.input")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")

---@class fishing.view.keycap
local keycap = {}

-- Prompts have room for little, so the keys that people choose most have short forms.
local LETTERS_MAX, PAUSE_LETTERS_MAX = 3, 7
local SHORT = {
  ["return"] = "ent",
  enter = "ent",
  space = "spc",
  shift = "sft",
  ctrl = "ctl",
  backspace = "bsp",
}
local SHAPES = { circle = 0, cross = 1, square = 2, triangle = 3 }

---@param button integer
---@return string name in the small font's full-height letters
local function name_of(button)
  local name = btn_name(button):lower()
  name = name:match("%S+$") or name
  -- Its one prompt stands alone, and "sta" would not be known for Start.
  if button == input.PAUSE and #name <= PAUSE_LETTERS_MAX then
    return name == "return" and "enter" or name
  end
  return SHAPES[name] and name or SHORT[name] or name:sub(1, LETTERS_MAX)
end

---@param button integer
---@return integer pixels
function keycap.width(button)
  local name = name_of(button)
  return (SHAPES[name] and 1 or #name) * 4 + 4
end

---A key has square corners, and a button on a pad or a phone is round.
---@param button integer
---@param x number
---@param y number
function keycap.draw(button, x, y)
  local name, width = name_of(button), keycap.width(button) - 1
  local radius = btn_device() == "keyboard" and 0 or 2
  rrectfill(x - 1, y - 2, width + 2, 10, radius + 1, theme.DEEP)
  rrectfill(x, y, width, 7, radius, 12)
  rrectfill(x, y - 1, width, 7, radius, 7)
  if SHAPES[name] then
    sprites.silhouette(theme.DEEP)
    spr(sprites.SHAPES + SHAPES[name], x, y - 1)
    pal(0)
  else
    print(name, x + 2, y, theme.DEEP)
  end
end

return keycap
