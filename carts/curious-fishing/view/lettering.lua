-- The large letters of a cheer.

---@class fishing.view.lettering
local lettering = {}

local LETTER_DELAY, DROP_SECONDS = 0.06, 0.35
local GOLD = { 7, 7, 10, 10, 10, 10, 10, 9, 9, 9, 9, 4 }
local CHEER_BOX = { width = 124, height = 24, align = "centre", valign = "middle" }
local CHEER_STYLE = { font = "cheer", colour = GOLD, outline = 0, shadow = 0, moving = true }

---@type table<string, table[]> by language and key
local laid_out = {}

---The letters drop in one by one, and then wave.
---@param key string of a row in the large font
---@param age number in seconds
---@param y number where they come to rest
function lettering.draw_cheer(key, age, y)
  local name = text.language() .. " " .. key
  laid_out[name] = laid_out[name] or text.glyphs(key, CHEER_BOX)
  for place, piece in ipairs(laid_out[name]) do
    local falling = (age - (place - 1) * LETTER_DELAY * 9 / #laid_out[name]) / DROP_SECONDS
    local drop = falling < 1 and (y + 24) * (max(0, falling) ^ 2 - 1)
      or sin((falling - 1) * 0.3) * 2.5
    text.print(piece.text, 2 + piece.x, piece.y + y + drop - 7, CHEER_STYLE)
  end
end

return lettering
