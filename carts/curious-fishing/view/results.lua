-- The card that follows a win: a cheer, the figures, a star, and any record that has fallen.

local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local lettering = require("curious-fishing.view.lettering")
local particles = require("curious-fishing.view.particles")
local sprites = require("curious-fishing.view.sprites")
local ui = require("curious-fishing.view.ui")

---@class Results
---@field won State
---@field old Record? the record before this win
---@field guided boolean whether a hint showed a route
---@field pages string[] kinds that are new to the guide
---@field frame integer? since the card appeared

---@class fishing.view.results
local results = {}

local COUNT, VERDICT = ui.field(9, 62, "start", {}), ui.field(66, 54, "end", {})
local PAGES = ui.field(9, 84, "start", {})
local NEXT_BUTTON = { press = input.O, x = 9, y = 0, label = "next" }
local LEVELS_BUTTON = { press = input.X, x = 120, y = 0, anchor = 1, label = "levels" }
local REST_TOP, SLIDE_FRAMES = 60, 24
local STAMP_FRAME, STAMP_FRAMES, RECORD_FRAME, COUNTDOWN_FRAMES = 52, 12, 70, 30
local FIREWORK_FRAMES, FIREWORKS = 22, 7
local CONFETTI = { 7, 10, 11, 12, 14 }
local CHEERS = { "well_done", "nice_catch", "hooked" }
local PAR_CHEERS = { "perfect", "spot_on", "masterly" }

---@param card Results
---@return boolean
local function has_par(card)
  return card.won.hauls <= card.won.level.par
end

---@param card Results
---@return boolean
local function is_record(card)
  return card.old ~= nil and (card.won.hauls < card.old.hauls or card.won.moves < card.old.moves)
end

---@param card Results
---@return string key
local function cheer_for(card)
  local level = card.won.level
  local cheers = has_par(card) and not card.guided and PAR_CHEERS or CHEERS
  return is_record(card) and "new_record"
    or level.boss and "whopper"
    or cheers[(level.number - 1) % #cheers + 1]
end

---@return boolean
function results.levels_chosen()
  return input.cancelled() or ui.clicked(LEVELS_BUTTON)
end

---@param card Results
function results.update(card)
  local frame = (card.frame or 0) + 1
  card.frame = frame
  if frame == 1 then
    sfx("level_win")
    for x = 16, 112, 24 do
      particles.burst(x, 44, CONFETTI, 14, 2.4)
    end
  elseif frame == STAMP_FRAME + STAMP_FRAMES and has_par(card) then
    sfx("collect_fish")
  end
  local late = frame - RECORD_FRAME
  if is_record(card) and late >= 0 and late < FIREWORKS * FIREWORK_FRAMES then
    if late == 0 then
      sfx("new_record")
    elseif late % FIREWORK_FRAMES == 1 then
      particles.firework(12 + rnd(104), 14 + rnd(30), rnd(CONFETTI))
    end
  end
end

---A figure that beats the record starts as the old one, and counts down.
---@param card Results
---@param name "hauls"|"moves"
---@param y integer
local function draw_figure(card, name, y)
  local saved = card.old and max(0, card.old[name] - card.won[name]) or 0
  local counted = ceil(saved * mid(0, (card.frame - RECORD_FRAME) / COUNTDOWN_FRAMES, 1))
  local colour = counted > 0 and 11 - sprites.frame() or 7
  local width = ui.write(COUNT, y, colour, name, card.won[name] + saved - counted)
  if counted > 0 then
    local tag = "-" .. counted
    print(tag, language.mirror(COUNT.x + width + 3, #tag * 4 - 1), y + 4, 11)
  end
end

---The star falls onto the card from close by. It is hollow when a hint showed the route.
---@param card Results
---@param top integer
local function draw_verdict(card, top)
  if not has_par(card) then
    return ui.write(VERDICT, top + 4, 12, "par", card.won.level.par)
  end
  local width = ui.write(VERDICT, top + 4, 10, "par_met")
  if card.guided then
    ui.write(VERDICT, top + 17, 12, "guided")
  end
  local height = mid(0, (STAMP_FRAME + STAMP_FRAMES - card.frame) / STAMP_FRAMES, 1)
  if height < 1 then
    local star = card.guided and sprites.HOLLOW_STAR or sprites.STAR
    local x = language.mirror(110 - width, 8) + 4
    sprites.enlarged(star, 1, 1, x, top + 10 - height * 14, 1 + height * 5, height * 0.3)
  end
end

---@param card Results
---@param top integer
local function draw_pages(card, top)
  ui.panel(4, top, 120, 19)
  ui.write(PAGES, top + 4, 10, "new_page")
  local x = 120
  for _, kind in ipairs(card.pages) do
    local species, size = sprites.parse_kind(kind)
    x = x - size * 8 - 1
    local left = language.mirror(x, size * 8)
    sprites.creature(species, size, left, top + 10 - size * 4, sprites.frame())
  end
end

---@param card Results
function results.draw(card)
  local top = REST_TOP + flr(max(0, 1 - card.frame / SLIDE_FRAMES) ^ 2 * 80)
  -- The card slides up from below the screen.
  local moving = top > REST_TOP
  COUNT.style.moving, VERDICT.style.moving, PAGES.style.moving = moving, moving, moving
  ui.panel(4, top, 120, 45)
  draw_figure(card, "hauls", top + 4)
  draw_figure(card, "moves", top + 17)
  if top + 44 < 128 then
    NEXT_BUTTON.y, LEVELS_BUTTON.y = top + 34, top + 34
    foreach({ NEXT_BUTTON, LEVELS_BUTTON }, ui.button)
  end
  if #card.pages > 0 then
    draw_pages(card, top + 47)
  end
  lettering.draw_cheer(cheer_for(card), card.frame / 60, 38)
  draw_verdict(card, top)
end

return results
