-- What the helper has to say: the stages of a hint, and the offer to undo when a level is lost.

local Helper = require("curious-fishing.helper")
local Stage = require("curious-fishing.view.stage")
local board = require("curious-fishing.view.board")
local coach = require("curious-fishing.view.coach")
local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local sprites = require("curious-fishing.view.sprites")
local ui = require("curious-fishing.view.ui")

---@class fishing.view.help
local help = {
  UNDO_BUTTON = { press = input.X, x = 64, y = 26, anchor = 0.5, label = "undo_haul" },
}

local WORDS = { width = 104, align = "start", colour = 7 }
local MORE_BUTTON = { press = input.O, x = 6, y = 0, label = "hint_who" }
local CLOSE_BUTTON = { press = input.X, x = 123, y = 0, anchor = 1, label = "back" }
local LOST = ui.field(4, 120, "centre", {})
local TOP, FOOT, LOST_SECONDS = 10, 126, 5

---@return boolean
function help.more_chosen()
  return input.tapped(input.O) or ui.clicked(MORE_BUTTON)
end

---@param helper Helper
---@param s State
---@return number? x of the centre of the creature that the hint has pointed out
---@return number y
---@return number radius
local function find_target(helper, s)
  for _, creature in ipairs(helper.stage >= Helper.CREATURE and s.creatures or {}) do
    if helper.advice and creature.id == helper.advice.creature_id then
      local x, y = Stage.corner(creature.tile)
      return x + creature.size * 4 - 0.5, y + creature.size * 4 - 0.5, creature.size * 4 + 4
    end
  end
  return nil, 0, 0
end

---The ring round the creature, and then the route with the next press.
---@param helper Helper
---@param s State
function help.draw_marks(helper, s)
  local x, y, radius = find_target(helper, s)
  if x and helper.stage == Helper.ROUTE then
    board.draw_route(helper.advice.line, 10)
    coach.draw_press(s, helper.advice.press)
  elseif x then
    radius = radius + sprites.frame()
    circ(x, y, radius + 1, 0)
    circ(x, y, radius, 10)
    circ(x, y, radius - 1, 7)
  end
end

---The idea in words, clear of the creature that it is about.
---@param helper Helper
---@param s State
function help.draw_words(helper, s)
  local key = helper.advice and helper.advice.idea or "thinking"
  local _, height = text.measure(key, WORDS)
  local _, target_y = find_target(helper, s)
  height = height + 20
  local top = target_y > 0 and target_y < TOP + height + 10 and FOOT - height or TOP
  ui.panel(2, top, 124, height)
  pal(7, helper.advice and 10 or 7 + sprites.frame() * 3)
  spr(sprites.HINT, language.mirror(7, 6), top + 6)
  pal(7, 7)
  text.draw(key, language.mirror(18, WORDS.width), top + 4, WORDS)
  MORE_BUTTON.y, CLOSE_BUTTON.y = top + height - 10, top + height - 10
  MORE_BUTTON.label = helper.stage == Helper.IDEA and "hint_who" or "hint_route"
  if helper.advice then
    ui.button(MORE_BUTTON)
  end
  ui.button(CLOSE_BUTTON)
end

---It unfolds over the sky. Once it has been read only its button stays, so that the hook and the
---top of the board can be studied.
---@param age number in seconds
function help.draw_lost(age)
  local button, is_read = help.UNDO_BUTTON, age > LOST_SECONDS
  button.x, button.anchor = is_read and 124 or 64, is_read and 1 or 0.5
  button.y, button.unmirrored = is_read and 13 or 26, is_read
  if is_read then
    return ui.framed_button(button)
  end
  clip(0, 0, 128, 9 + age * 120)
  ui.panel(2, TOP, 124, 26)
  ui.write(LOST, TOP + 2, 15, "lost")
  ui.button(button)
  clip()
end

return help
