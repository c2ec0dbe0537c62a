-- Buttons and pointer, as the screens want them.

---@class fishing.input
local input = {
  LEFT = 0,
  RIGHT = 1,
  UP = 2,
  DOWN = 3,
  O = 4,
  X = 5,
  PAUSE = 6,
  ---Whether the pointer was used more recently than any button.
  pointing = false,
}

local REPEAT_DELAY_ADDRESS = 0x5f5c
local SKIP_PAUSE_MENU_ADDRESS = 0x5f30

local REPEAT_DELAY, REPEAT_INTERVAL = 7, 3 -- in thirtieths of a second

local held, fresh = 0, 0

function input.update()
  poke(REPEAT_DELAY_ADDRESS, REPEAT_DELAY, REPEAT_INTERVAL)
  local now = 0
  for button = input.LEFT, input.PAUSE do
    now = now | (btn(button) and 1 << button or 0)
  end
  held, fresh = now, now & ~held
  if fresh ~= 0 then
    input.pointing = false
  elseif pointer.moved() or pointer.pressed() then
    input.pointing = true
  end
end

---Like `btnp`, but holding the button does not repeat it.
---@param button integer
---@return boolean
function input.tapped(button)
  return fresh & 1 << button ~= 0
end

---@return boolean
function input.anything()
  return fresh ~= 0 or pointer.pressed() or pointer.pressed(2)
end

---Whether something that has been held for this long acts now, as a held button does for `btnp`.
---@param frames integer counted from 1
---@return boolean
function input.repeats_at(frames)
  local late = frames - 1 - 2 * REPEAT_DELAY
  return frames == 1 or late >= 0 and late % (2 * REPEAT_INTERVAL) == 0
end

---Takes the pause button away from the console's own menu for this frame.
---@return boolean tapped
function input.claim_pause()
  if btn(input.PAUSE) then
    poke(SKIP_PAUSE_MENU_ADDRESS, 1)
  end
  return input.tapped(input.PAUSE)
end

---@return integer across -1, 0 or 1, repeating while held
---@return integer down
function input.nudge()
  local across = (btnp(input.RIGHT) and 1 or 0) - (btnp(input.LEFT) and 1 or 0)
  return across, (btnp(input.DOWN) and 1 or 0) - (btnp(input.UP) and 1 or 0)
end

---@return boolean
function input.is_over(left, top, width, height)
  local x, y = pointer.position()
  if not (input.pointing and x and y) then
    return false
  end
  return x >= left and x < left + width and y >= top and y < top + height
end

---@return boolean
function input.clicked(left, top, width, height)
  return pointer.pressed() and input.is_over(left, top, width, height)
end

---@return boolean
function input.cancelled()
  return input.tapped(input.X) or pointer.pressed(2)
end

return input
