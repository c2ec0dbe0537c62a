-- What follows a win: saving it, the card, and the screens that lead on to the next level.

local app = require("curious-fishing.app")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local progress = require("curious-fishing.progress")
local results = require("curious-fishing.view.results")

---@class Victory
---@field card Results
---@field rewards Unlock[] those that get a screen each
---@field is_first boolean whether the level was unsolved

---@class fishing.victory
local victory = {}

---Saves at once, whatever is still being shown.
---@param won State
---@return Victory
function victory.claim(won)
  local level, record = won.level, progress.record(won.level)
  local card = { won = won, guided = progress.is_guided(level), pages = {} }
  card.old = record and { hauls = record.hauls, moves = record.moves }
  local win = { card = card, rewards = {}, is_first = record == nil }
  for _, unlock in ipairs(campaign.note_win(won)) do
    if unlock.kind == "page" then
      add(card.pages, unlock.value)
    else
      add(win.rewards, unlock)
    end
  end
  return win
end

---@param win Victory
---@param to_list boolean whether the player has asked for the list of levels
local function leave(win, to_list)
  local won, stops = win.card.won, {}
  local is_finale = campaign.is_finale(won.level)
  if is_finale and not to_list then
    stops = { { "ending", won }, { "cast" }, { "about", won.level, true } }
  end
  for _, unlock in ipairs(win.rewards) do
    add(stops, { "reward", unlock })
  end
  local following = not to_list and campaign.after(won.level)
  add(stops, { following and not is_finale and "play" or "select", following or won.level })
  app.go_through(stops)
end

---@param win Victory
---@param stage Stage
---@param is_counted boolean whether the last catch has reached its counter
function victory.update(win, stage, is_counted)
  local card, urged = win.card, input.tapped(input.O) or pointer.pressed()
  local to_list = card.frame ~= nil and results.levels_chosen()
  if card.frame and (urged or to_list) then
    sfx("menu_select")
    leave(win, to_list)
  elseif card.frame then
    results.update(card)
  elseif urged or stage:is_at_rest() and is_counted then
    stage:cut_to(card.won)
    -- The first win of the finale needs no card, since it has the ending.
    if win.is_first and campaign.is_finale(card.won.level) then
      sfx("level_win")
      leave(win, false)
    else
      results.update(card)
    end
  end
end

return victory
