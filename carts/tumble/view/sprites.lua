-- The pictures, and what is where in them.

---@class TumbleSprites
local sprites = {
  sheet = gfx.picture("things", 16, 16),
  fish = gfx.picture("fish", 24, 16), -- a row for each level
  boat = gfx.picture("boat", 22, 22),
  logo = gfx.picture("logo"),
  IDLE = 0, BLINK = 2, RUN = 3, RISE = 7, FALL = 8, SLIDE = 9, OUCH = 10, SIT = 11, WICK = 12,
  BUD = 14, BALL = 16, CANNON = 32, BATTERY = 33, SOCKET = 34, LANTERN = 35, SCALLOP = 37,
  SIGN = 38, SHELL = 39, PETALS = 40, STIFF_PETALS = 48, BOMB = 56, LAMP = 60, OLD_SHELL = 62,
  FLOAT = 63,
}

---Draws a sprite that stands on `x`, `y`, squashed down by a share or, below 0, stretched up.
---@param sprite integer
---@param x number
---@param y number
---@param squash number
---@param is_flipped boolean?
function sprites.stand(sprite, x, y, squash, is_flipped)
  sprites.sheet:sprite(sprite, x, y, 0, 1 + squash, 1, 1, is_flipped, false, 8, 16, 1 - squash)
end

return sprites
