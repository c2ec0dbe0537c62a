-- The card that follows a win.

local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local lettering = require("curious-fishing.view.lettering")
local sprites = require("curious-fishing.view.sprites")
local ui = require("curious-fishing.view.ui")

---@class Results
---@field won State
---@field improved boolean whether it beat an earlier record
---@field reward string? the key of what it unlocked
---@field since number? when the card appeared

---@class fishing.view.results
local results = {}

local COUNT, VERDICT = ui.field(11, 62, "start", {}), ui.field(73, 45, "end", {})
local REWARD = ui.field(5, 118, "centre", {})
local NEXT_BUTTON = { icon = sprites.BUTTON_O, x = 11, y = 0, label = "next" }
local LEVELS_BUTTON = { icon = sprites.BUTTON_X, x = 118, y = 0, anchor = 1, label = "levels" }
local REST_TOP = 60

---@return boolean
function results.levels_chosen()
  return input.cancelled() or ui.clicked(LEVELS_BUTTON)
end

---@param card Results
function results.draw(card)
  local age, won = time() - card.since, card.won
  local top = REST_TOP + flr(max(0, 1 - age * 2.5) ^ 2 * 80)
  -- The card slides up from below the screen.
  local moving = top > REST_TOP
  COUNT.style.moving, VERDICT.style.moving, REWARD.style.moving = moving, moving, moving
  ui.panel(6, top, 116, 46)
  ui.write(COUNT, top + 4, 7, "hauls", won.hauls)
  ui.write(COUNT, top + 17, 7, "moves", won.moves)
  if won.hauls <= won.level.par then
    local width = ui.write(VERDICT, top + 4, 10, "par_met")
    spr(sprites.STAR, language.mirror(109 - width, 7), top + 6 - sprites.frame())
  else
    ui.write(VERDICT, top + 4, 12, "par", won.level.par)
  end
  if card.improved then
    ui.write(VERDICT, top + 17, 11, "new_best")
  end
  if top + 44 < 128 then
    NEXT_BUTTON.y, LEVELS_BUTTON.y = top + 34, top + 34
    foreach({ NEXT_BUTTON, LEVELS_BUTTON }, ui.button)
  end
  if card.reward then
    ui.panel(2, top + 49, 124, 17)
    ui.write(REWARD, top + 52, 10, card.reward)
  end
  lettering.draw_well_done(age)
end

return results
