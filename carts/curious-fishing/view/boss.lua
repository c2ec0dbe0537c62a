-- What a boss has that other creatures lack: an entrance, a struggle, and a leap to its counter.

local particles = require("curious-fishing.view.particles")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.view.boss
local boss = { ENTRANCE_FRAMES = 230 }

-- An entrance: a shadow passes, the boss looms up and roars, and then it settles into its place.
local LOOM_FRAME, ROAR_FRAME, SETTLE_FRAME, SETTLED_FRAME = 80, 100, 185, 215
local LOOMING_SCALE, CENTRE_X, CENTRE_Y = 4, 64, 58

---@param frame integer of the entrance
---@param x number the centre of its place on the board
---@param y number
---@return integer shake frames for which the screen should
function boss.update_entrance(frame, x, y)
  if frame == 1 then
    sfx("boss_near")
  elseif frame == ROAR_FRAME then
    sfx("boss_roar")
    return 24
  elseif frame == SETTLED_FRAME then
    sfx("boss_thrash")
    particles.burst(x, y + 6, { 7, 12, 15 }, 24, 2)
    particles.bubbles(x, y, 8)
    return 10
  end
  return 0
end

---@param frame integer
local function draw_roar(frame)
  for ring = 0, 2 do
    local radius = (frame - ROAR_FRAME - ring * 9) * 3
    if radius > 0 and radius < 80 then
      circ(CENTRE_X, CENTRE_Y, 24 + radius, ring == 0 and 7 or 12)
    end
  end
end

---@param kind string
---@param frame integer
local function draw_name(kind, frame)
  local open = flr(mid(0, min(frame - ROAR_FRAME, SETTLE_FRAME + 6 - frame) * 2, 11))
  if open > 0 then
    rectfill(0, 108 - open, 127, 108 + open, theme.DEEP)
    rect(-1, 108 - open + 1, 128, 108 + open - 1, 10)
  end
  if open == 11 then
    local width = ui.write(ui.CENTRED, 102, 10, kind)
    for side = -1, 1, 2 do
      spr(sprites.CROWN, 61 + side * (width // 2 + 9), 105)
    end
  end
end

---Goes over a board that has been drawn without the boss.
---@param species Species
---@param frame integer
---@param x number the centre of its place on the board
---@param y number
function boss.draw_entrance(species, frame, x, y)
  local kind = "big " .. species
  if frame < LOOM_FRAME then
    sprites.silhouette(theme.DEEP)
    local along = frame / LOOM_FRAME
    sprites.portrait(kind, 176 - along * 224, 78 + sin(along * 1.5) * 5, 5, sin(along * 2) * 0.015)
    pal(0)
    return
  end
  local settling = mid(0, (frame - SETTLE_FRAME) / (SETTLED_FRAME - SETTLE_FRAME), 1) ^ 2
  local below = max(0, 1 - (frame - LOOM_FRAME) / (ROAR_FRAME - LOOM_FRAME)) ^ 2 * 110
  local tremble = frame >= ROAR_FRAME and frame < ROAR_FRAME + 30 and frame // 2 % 2 * 2 - 1 or 0
  if settling < 0.5 then
    ui.dim(0, 8, 128, 120)
  end
  draw_roar(frame)
  x, y = CENTRE_X + (x - CENTRE_X) * settling, CENTRE_Y + (y - CENTRE_Y) * settling
  sprites.portrait(kind, x + tremble, y + below, LOOMING_SCALE + (1 - LOOMING_SCALE) * settling)
  draw_name(kind, frame)
end

---@param frame integer of the struggle
---@return number pixels by which the boss has the better of the boat, growing as it goes on
function boss.heave(frame)
  return abs(sin(frame / 52)) * (2 + frame / 45)
end

---It dives against the line, and is dragged back, five times.
---@param kind string
---@param x number of its centre
---@param y number
---@param frame integer
function boss.draw_struggle(kind, x, y, frame)
  local dive, side = boss.heave(frame), frame // 26 % 2 * 2 - 1
  local to_x, to_y = x + side * dive * 2.2, y + dive * 3
  line(x, y - 10, to_x, to_y, frame % 6 < 3 and 7 or 8)
  sprites.portrait(kind, to_x, to_y, 1 + frame / 400, sin(frame / 9) * 0.05, side > 0)
end

---It comes out of the water head over tail, towards the player, and falls into its counter.
---@param kind string
---@param x number where it left the water
---@param y number
---@param along number from 0 to 1
function boss.draw_leap(kind, x, y, along)
  local arc = -sin(along / 2)
  x, y = x + (10 - x) * along + arc * 36, y + (10 - y) * along + arc * 22
  sprites.portrait(kind, x, y, 1 + arc * 2 - along * 0.1, along)
end

return boss
