-- Shows which button to press: for a hint, while the controls are new, and when help is wanted.

local Stage = require("curious-fishing.view.stage")
local grid = require("curious-fishing.grid")
local input = require("curious-fishing.input")
local sprites = require("curious-fishing.view.sprites")
local state = require("curious-fishing.state")
local ui = require("curious-fishing.view.ui")

---@class fishing.view.coach
local coach = {}

local REEL_PROMPT = { x = 0, y = 0, anchor = 0.5, label = "reel", unmirrored = true }
local UNDO_PROMPT =
  { press = input.X, x = 124, y = 13, anchor = 1, label = "undo", unmirrored = true }
local HINT_PROMPT =
  { press = input.PAUSE, x = 124, y = 13, anchor = 1, label = "hint", unmirrored = true }

---@param s State
---@param press Press
function coach.draw_press(s, press)
  local step, bob = grid.STEP[press], sprites.frame()
  if press == "-" and not state.catch(s) then
    step = s.line[#s.line - 1] - state.hook(s)
  end
  local x, y = Stage.corner(state.hook(s) + (step or 0))
  if step then
    local across, down = grid.vector(step)
    local sprite = across ~= 0 and sprites.POINT_LEFT or sprites.POINT_DOWN
    pal(7, 10)
    sprites.outlined(sprite, x + across * bob, y + down * bob, 1, 1, across > 0, down < 0)
    pal(7, 7)
  else
    REEL_PROMPT.icon, REEL_PROMPT.press = sprites.CURSOR, not input.pointing and input.O or nil
    REEL_PROMPT.x, REEL_PROMPT.y = x + 4, y - 11 - bob
    ui.button(REEL_PROMPT)
  end
end

---@param s State
function coach.draw_lesson(s)
  if s.level.teaches == "reeling" and state.catch(s) then
    coach.draw_press(s, "*")
  elseif s.level.teaches == "reeling" and s.moves == 0 then
    for _, direction in ipairs({ "L", "R", "D" }) do
      coach.draw_press(s, direction)
    end
  end
end

function coach.offer_undo()
  ui.framed_button(UNDO_PROMPT)
end

function coach.offer_hint()
  ui.framed_button(HINT_PROMPT)
end

return coach
