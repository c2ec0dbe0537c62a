-- Turns keys, a pad or a finger into moves, and words its prompts for the one last used.

local globe = require("inkstorm.view.globe")
local hud = require("inkstorm.view.hud")
local storm = require("inkstorm.storm")

---@class Steering
local steering = {}

local STILL_PIXELS, CREEP_PIXELS = 4, 18
local held, before, is_pointing = 0, 0, false

---Call it once in each update.
function steering.update()
  before, held = held, btn() --[[@as integer]]
  is_pointing = pointer.down() or is_pointing and held == 0
end

---Unlike btnp, it never repeats, so a held button cannot skip a screen.
---@param button integer
---@return boolean
function steering.pressed(button)
  return (held & ~before) >> button & 1 == 1
end

---@param x number
---@param y number
---@return integer
local function direction_to(x, y)
  return math.floor(math.atan(y, x) / (2 * math.pi) * storm.DIRECTIONS + 0.5) % storm.DIRECTIONS + 1
end

---The squid swims towards a finger, and creeps if that is close.
---@return Move
function steering.move()
  local x, y = pointer.position()
  local jets = steering.pressed(4) or pointer.pressed(2)
  local is_on_jet = x ~= nil and x > hud.JET_CORNER and y > hud.JET_CORNER
  local move = (jets or is_on_jet and pointer.pressed()) and storm.JET or 0
  if x and pointer.down() then
    local distance = math.sqrt((x - globe.X) ^ 2 + (y - globe.Y) ^ 2)
    if distance < STILL_PIXELS then return move end
    return move + direction_to(x - globe.X, y - globe.Y)
      + (distance < CREEP_PIXELS and storm.CREEP or 0)
  end
  local dx, dy = (held >> 1 & 1) - (held & 1), (held >> 3 & 1) - (held >> 2 & 1)
  return move + ((dx ~= 0 or dy ~= 0) and direction_to(dx, dy) or 0) + (btn(5) and storm.CREEP or 0)
end

---@return boolean
function steering.has_keyboard()
  return not is_pointing and btn_device() == "keyboard"
end

---The string for `key`, with the button's name in it; or for a pointer, the one for `key`_touch.
---@param key string
---@param button integer
---@return string
function steering.prompt(key, button)
  return is_pointing and text.get(key .. "_touch") or text.get(key, btn_name(button))
end

return steering
