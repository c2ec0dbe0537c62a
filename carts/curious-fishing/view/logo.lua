-- The game's name, letter by letter, with a lifebuoy for its o and a hook on its g.

local logo = {}

local SHEET_Y = 96
---Each letter's x on the sheet, its width and height, and how far below the capitals it starts.
local LETTERS = {
  C = { 0, 17, 20, 0 },
  F = { 17, 14, 20, 0 },
  h = { 31, 13, 20, 0 },
  i = { 44, 4, 20, 0 },
  g = { 48, 14, 26, 6 },
  u = { 63, 13, 14, 6 },
  r = { 76, 10, 14, 6 },
  s = { 86, 12, 14, 6 },
  n = { 98, 13, 14, 6 },
  o = { 111, 15, 15, 5 },
}
local SHADOW = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { -1, 1 }, { 1, 1 }, { 0, 2 }, { 1, 2 } }

---@param word string
---@param x number
---@param y number
local function draw_word(word, x, y)
  for letter in word:gmatch(".") do
    local sheet_x, width, height, drop = table.unpack(LETTERS[letter])
    local top = y + drop + sin(time() * 0.35 - x / 130) * 1.4 + 0.5
    for colour = 1, 15 do
      pal(colour, 1)
    end
    for _, offset in ipairs(SHADOW) do
      sspr(sheet_x, SHEET_Y, width, height, x + offset[1], top + offset[2])
    end
    pal(0)
    sspr(sheet_x, SHEET_Y, width, height, x, top)
    x = x + width + (letter == "r" and 1 or 2)
  end
end

function logo.draw()
  draw_word("Curious", 9, 4)
  draw_word("Fishing", 35, 27)
end

return logo
