-- Drawn letters: the game's name, with a lifebuoy for its o and a hook on its g, and "well done".

local lettering = {}

---@alias Letter integer[] x and y on the sheet, width, height, and how far down it starts

---@type table<string, Letter>
local LOGO = {
  C = { 0, 96, 17, 20, 0 },
  F = { 17, 96, 14, 20, 0 },
  h = { 31, 96, 13, 20, 0 },
  i = { 44, 96, 4, 20, 0 },
  g = { 48, 96, 14, 26, 6 },
  u = { 63, 96, 13, 14, 6 },
  r = { 76, 96, 10, 14, 6 },
  s = { 86, 96, 12, 14, 6 },
  n = { 98, 96, 13, 14, 6 },
  o = { 111, 96, 15, 15, 5 },
}
---@type table<string, Letter>
local CHEER = {
  W = { 0, 116, 11, 12, 0 },
  E = { 11, 116, 7, 12, 0 },
  L = { 18, 116, 6, 12, 0 },
  D = { 24, 116, 8, 12, 0 },
  O = { 32, 116, 8, 12, 0 },
  N = { 40, 116, 8, 12, 0 },
  [" "] = { 0, 0, 4, 1, 0 },
}
local SHADOW = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { -1, 1 }, { 1, 1 }, { 0, 2 }, { 1, 2 } }
local LETTER_DELAY, DROP_SECONDS = 0.06, 0.35

---@param letter Letter
---@param x number
---@param y number
---@param shadow integer
---@return number x for the next letter
local function draw_letter(letter, x, y, shadow)
  local sheet_x, sheet_y, width, height, drop = table.unpack(letter)
  for colour = 1, 15 do
    pal(colour, shadow)
  end
  for _, offset in ipairs(SHADOW) do
    sspr(sheet_x, sheet_y, width, height, x + offset[1], y + drop + offset[2])
  end
  pal(0)
  sspr(sheet_x, sheet_y, width, height, x, y + drop)
  return x + width + 2
end

---@param word string
---@param x number
---@param y number
local function draw_bobbing(word, x, y)
  for letter in word:gmatch(".") do
    local bob = sin(time() * 0.35 - x / 130) * 1.4 + 0.5
    x = draw_letter(LOGO[letter], x, y + bob, 1) - (letter == "r" and 1 or 0)
  end
end

function lettering.draw_logo()
  draw_bobbing("Curious", 9, 4)
  draw_bobbing("Fishing", 35, 27)
end

---The letters drop in one by one, and then wave.
---@param age number in seconds
function lettering.draw_well_done(age)
  local x, delay = 24.0, 0.0
  for letter in ("WELL DONE"):gmatch(".") do
    local falling = (age - delay) / DROP_SECONDS
    local y = falling < 1 and -16 + 56 * max(0, falling) ^ 2 or 40 + sin((falling - 1) * 0.3) * 2.5
    x, delay = draw_letter(CHEER[letter], x, y, 0), delay + LETTER_DELAY
  end
end

return lettering
