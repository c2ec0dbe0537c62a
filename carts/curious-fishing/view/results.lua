-- The card that follows a win.

local lettering = require("curious-fishing.view.lettering")
local sprites = require("curious-fishing.view.sprites")
local strings = require("curious-fishing.strings")
local ui = require("curious-fishing.view.ui")

---@class Results
---@field won State
---@field improved boolean whether it beat an earlier record
---@field reward string? what it unlocked
---@field since number? when the card appeared

local results = {}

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
  lettering.draw_well_done(age)
end

return results
