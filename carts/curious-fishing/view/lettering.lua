-- The game's name and "well done". In English they are sprites, with a lifebuoy for the o and a
-- hook on the g; other languages have large fonts.

local language = require("curious-fishing.language")
local sprites = require("curious-fishing.view.sprites")

---@class fishing.view.lettering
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
local GOLD = { 7, 7, 10, 10, 10, 10, 10, 9, 9, 9, 9, 4 }
local LOGO_BOX = { width = 124, height = 56, align = "centre", valign = "middle" }
local LOGO_STYLE = { font = "title", colour = GOLD, outline = 1, shadow = 1 }
local CHEER_BOX = { width = 124, height = 24, align = "centre", valign = "middle" }
local CHEER_STYLE = { font = "cheer", colour = GOLD, outline = 0, shadow = 0, moving = true }

---@type table<string, table<string, table[]>> by key, and then by language
local laid_out = { logo = {}, well_done = {} }

---@param key string
---@param box table
---@return { text: string, x: integer, y: integer, width: integer }[]
local function pieces_of(key, box)
  local code = text.language()
  laid_out[key][code] = laid_out[key][code] or text.glyphs(key, box)
  return laid_out[key][code]
end

---@param x number
---@return number
local function bob_at(x)
  return sin(time() * 0.35 - x / 130) * 1.4 + 0.5
end

---@param letter Letter
---@param x number
---@param y number
---@param shadow integer
---@return number x for the next letter
local function draw_letter(letter, x, y, shadow)
  local sheet_x, sheet_y, width, height, drop = table.unpack(letter)
  sprites.silhouette(shadow)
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
    x = draw_letter(LOGO[letter], x, y + bob_at(x), 1) - (letter == "r" and 1 or 0)
  end
end

function lettering.draw_logo()
  if text.get("game") == "Curious Fishing" then
    draw_bobbing("Curious", 9, 4)
    draw_bobbing("Fishing", 35, 27)
    return
  end
  local pieces = pieces_of("logo", LOGO_BOX)
  local first, last = pieces[1], pieces[#pieces]
  for _, piece in ipairs(pieces) do
    -- Two lines are staggered, and drawn closer than their font would have them.
    local side = first.y == last.y and 0 or piece.y == first.y and -1 or 1
    local lead = side < 0 and first or last
    local spare = min(lead.x, LOGO_BOX.width - lead.x - lead.width)
    local x = 2 + piece.x + side * language.forward() * min(spare // 2, 14)
    text.print(piece.text, x, piece.y - side + bob_at(x), LOGO_STYLE)
  end
end

---@param age number in seconds since the letter began to fall
---@return number y
local function dropping(age)
  local falling = age / DROP_SECONDS
  return falling < 1 and -22 + 60 * max(0, falling) ^ 2 or 38 + sin((falling - 1) * 0.3) * 2.5
end

---The letters drop in one by one, and then wave.
---@param age number in seconds
function lettering.draw_well_done(age)
  if text.language() == "en" then
    local x = 24.0
    for letter in ("WELL DONE"):gmatch(".") do
      x, age = draw_letter(CHEER[letter], x, dropping(age), 0), age - LETTER_DELAY
    end
    return
  end
  local pieces = pieces_of("well_done", CHEER_BOX)
  for place, piece in ipairs(pieces) do
    local y = dropping(age - (place - 1) * LETTER_DELAY * 9 / #pieces)
    text.print(piece.text, 2 + piece.x, piece.y + y - 7, CHEER_STYLE)
  end
end

return lettering
