-- The card that follows a win.

local sprites = require("curious-fishing.view.sprites")
local strings = require("curious-fishing.strings")
local ui = require("curious-fishing.view.ui")

---@class Results
---@field won State
---@field improved boolean whether it beat an earlier record
---@field reward string? what it unlocked
---@field since number? when the card appeared

local results = {}

local LETTER_WIDTH = 10
local LETTER_DELAY, DROP_SECONDS = 0.06, 0.35

---@param age number
local function draw_well_done(age)
  local x, index = 65 - utf8.len(strings.well_done) * LETTER_WIDTH // 2, 0
  for letter in strings.well_done:gmatch(utf8.charpattern) do
    local falling = (age - index * LETTER_DELAY) / DROP_SECONDS
    local y = falling < 1 and -14 + 54 * max(0, falling) ^ 2 or 40 + sin((falling - 1) * 0.3) * 2.5
    local big = "\6w\6t" .. letter
    ui.text(big, x, y + 1, 9)
    ui.text(big, x, y - 1, 9)
    print(big, x, y + 1, 9)
    print(big, x, y - 1, 7)
    print(big, x, y, 10)
    x, index = x + LETTER_WIDTH, index + 1
  end
end

---@param card Results
function results.draw(card)
  local age, won = time() - card.since, card.won
  local top = 62 + flr(max(0, 1 - age * 2.5) ^ 2 * 80)
  ui.panel(22, top, 84, 38)
  print(strings.hauls, 28, top + 6, 12)
  print(won.hauls, 52, top + 6, 7)
  print(strings.moves, 28, top + 15, 12)
  print(won.moves, 52, top + 15, 7)
  if won.hauls <= won.level.par then
    spr(sprites.STAR, 72, top + 4 - sprites.frame())
    print(strings.par_met, 82, top + 6, 10)
  else
    print(strings.par:format(won.level.par), 72, top + 6, 12)
  end
  if card.improved then
    print(strings.new_best, 67, top + 15, 11)
  end
  ui.button({ icon = sprites.BUTTON_O, x = 52, y = top + 27, label = strings.next })
  if card.reward then
    ui.panel(12, top + 43, 104, 13)
    ui.centred(card.reward, top + 47, 10)
  end
  draw_well_done(age)
end

return results
