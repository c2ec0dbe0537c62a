-- Turns the buttons and the pointer into the presses of a level, and into requests to undo.

local Stage = require("curious-fishing.view.stage")
local grid = require("curious-fishing.grid")
local input = require("curious-fishing.input")
local route = require("curious-fishing.route")
local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")

---@class fishing.steering
local steering = {}

local ARROWS = { [input.LEFT] = "L", [input.RIGHT] = "R", [input.UP] = "U", [input.DOWN] = "D" }
-- A held undo rests this long at the start of each haul, so that it is easy to stop there.
local REST_FRAMES = 24

local dragging, undo_frames, resting = false, 0, 0
-- Something still held from a menu must not undo as well.
local undo_is_spent = false

function steering.reset()
  dragging, undo_frames, resting, undo_is_spent = false, 0, 0, true
end

---@return Tile?
function steering.pointed_tile()
  local x, y = pointer.position()
  return x and y and input.pointing and y >= Stage.TOP and grid.tile(x // 8, (y - Stage.TOP) // 8)
    or nil
end

---Call once a frame. Held, any way of undoing repeats.
---@param is_button_held boolean whether the pointer is down on a button that undoes
---@return boolean is_due
---@return boolean is_held
function steering.wants_undo(is_button_held)
  local is_held = btn(input.X) == true or pointer.down(2) or is_button_held
  local is_fresh = input.tapped(input.X) or pointer.pressed(2) or pointer.pressed()
  if is_fresh or not is_held then
    undo_frames, resting, undo_is_spent = 0, 0, false
  end
  if resting > 0 then
    resting = resting - 1
    return false, is_held
  end
  undo_frames = undo_frames + (is_held and not undo_is_spent and 1 or 0)
  return input.repeats_at(undo_frames), is_held and not undo_is_spent
end

function steering.rest_undo()
  resting = REST_FRAMES
end

---@param attempt Attempt
---@param press fun(press: Press): boolean
local function steer_by_pointer(attempt, press)
  local tile, now = steering.pointed_tile(), attempt.now
  dragging = dragging and pointer.down()
  if pointer.pressed() then
    dragging = tile ~= nil and not state.catch(now)
    if state.catch(now) then
      press("*")
    elseif not route.follow(attempt, tile or now.level.home, press) then
      sfx("invalid_move")
    end
  elseif dragging and tile and pointer.moved() and not state.catch(now) then
    route.follow(attempt, tile, press)
  end
end

---@param attempt Attempt
---@param press fun(press: Press): boolean makes one press, and says whether it was accepted
function steering.steer(attempt, press)
  steer_by_pointer(attempt, press)
  for button, direction in pairs(ARROWS) do
    if btnp(button) and not state.is_won(attempt.now) then
      press(rules.arrow(attempt.now, direction))
    end
  end
  if input.tapped(input.O) and not state.is_won(attempt.now) then
    press("=")
  end
end

return steering
