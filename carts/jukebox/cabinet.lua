-- The arch, its lights, and the window that a page's scene is drawn in.

local paint = require("jukebox.paint")

---@class jukebox.cabinet
local cabinet = { SCENE_LEFT = 8, SCENE_TOP = 8 }

local COLOUR_FLAGS_ADDRESS, MAY_INVERT, OUTSIDE = 0x5f34, 2, 0x1800
local WINDOW_RADIUS = 17
---From the window outwards, a pixel each.
local RINGS = { 6, 2, 8, 9, 10, 9, 4, 2 }
local TUBE_RING, TUBE_LENGTH, BUBBLES = 5, 176, 7

---Where a bubble is, `distance` pixels up the left tube and over the arch.
local function tube_place(distance)
  local corner, radius = cabinet.SCENE_LEFT + WINDOW_RADIUS, WINDOW_RADIUS + TUBE_RING
  local past_side = distance - (128 - corner)
  local turns = mid(0, past_side / (2 * math.pi * radius), 0.25)
  local past_corner = math.max(0, past_side - math.pi * radius / 2)
  return corner - cos(turns) * radius + past_corner + 0.5,
    corner + sin(turns) * radius - math.min(past_side, 0) + 0.5
end

local function draw_bubbles()
  for index = 1, BUBBLES do
    local x, y = tube_place((time() * 14 + index * TUBE_LENGTH / BUBBLES) % TUBE_LENGTH)
    circfill(x, y, index % 2, 7)
    circfill(127 - flr(x), y, index % 2, 7)
  end
end

---@param draw_scene fun() draws from 0, 0 to paint.WIDTH, paint.HEIGHT
function cabinet.draw(draw_scene)
  local left, top = cabinet.SCENE_LEFT, cabinet.SCENE_TOP
  camera(-left, -top)
  draw_scene()
  camera()
  poke(COLOUR_FLAGS_ADDRESS, MAY_INVERT)
  for ring = 0, #RINGS do
    local colour = OUTSIDE + (RINGS[ring + 1] or 0)
    rrectfill(left - ring, top - ring, paint.WIDTH + 2 * ring, 256, WINDOW_RADIUS + ring, colour)
  end
  draw_bubbles()
end

return cabinet
