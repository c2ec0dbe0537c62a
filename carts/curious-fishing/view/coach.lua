-- Shows which button to press, beside the hook: for a hint, and while the controls are new.

local Stage = require("curious-fishing.view.stage")
local grid = require("curious-fishing.grid")
local input = require("curious-fishing.input")
local sprites = require("curious-fishing.view.sprites")
local state = require("curious-fishing.state")
local strings = require("curious-fishing.strings")
local ui = require("curious-fishing.view.ui")

local coach = {}

---@param s State
---@param press Press
function coach.draw_press(s, press)
  local step, bob = grid.STEP[press], sprites.frame()
  local x, y = Stage.corner(state.hook(s) + (step or 0))
  if step then
    local across, down = grid.vector(step)
    local sprite = across ~= 0 and sprites.POINT_LEFT or sprites.POINT_DOWN
    pal(7, 10)
    sprites.outlined(sprite, x + across * bob, y + down * bob, 1, 1, across > 0, down < 0)
    pal(7, 7)
  else
    local icon = input.pointing and sprites.CURSOR or sprites.BUTTON_O
    ui.button({ icon = icon, x = mid(1, x - 8, 102), y = y - 9 - bob, label = strings.reel })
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
  local lost = false
  for _, species in ipairs(state.COUNTED) do
    lost = lost or state.is_short_of(s, species)
  end
  if (lost or s.level.teaches and s.hauls > 0) and not input.pointing then
    local y = lost and 12 - sprites.frame() or 12
    ui.button({ icon = sprites.BUTTON_X, x = 101, y = y, label = strings.undo })
  end
end

return coach
