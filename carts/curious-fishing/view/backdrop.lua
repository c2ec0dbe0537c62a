-- The open sea behind the title, the settings and the credits: a boat, gulls and passing life.

local Terrain = require("curious-fishing.view.terrain")
local boat = require("curious-fishing.view.boat")
local noise = require("curious-fishing.view.noise")
local sea = require("curious-fishing.view.sea")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")

---@class fishing.view.backdrop
local backdrop = {}

-- How many tiles of rock stand in each column. The middle is left clear for the menu.
local SEABED = { 4, 4, 3, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 3, 5 }
local SEABED_TOP, SEABED_ROWS = 84, 6

local seabed = Terrain.new(function(column, row)
  local height = SEABED[mid(1, column + 1, #SEABED)]
  return height > 0 and row >= SEABED_ROWS - height and "rock" or nil
end, #SEABED, SEABED_TOP, 3, {
  { name = "kelp", column = 0, row = 1 },
  { name = "kelp", column = 2, row = 2 },
  { name = "kelp", column = 14, row = 2 },
})

---Distant schools are only shadows.
---@param surface integer
function backdrop.draw_schools(surface)
  sprites.silhouette(theme.DEEP)
  for fish = 0, 13 do
    local rightwards = fish % 2 == 0
    local along = (time() * (rightwards and 7 or 5) + noise(fish, 1, 44) + fish % 2 * 30) % 200 - 30
    local y = surface + (rightwards and 16 or 34) + noise(fish, 2, 20) + sin(along / 60) * 2
    local sprite = sprites.of("fish", 1, sprites.frame(fish / 3))
    spr(sprite, rightwards and along or 120 - along, y, 1, 1, rightwards)
  end
  pal(0)
end

---Apart from the rest, since they would be in the way of the credits.
---@param surface integer
---@param line_x integer
function backdrop.draw_creatures(surface, line_x)
  local now = time()
  local jelly_y = surface + 16 + sin(now * 0.15) * 4
  spr(sprites.STINGER_TIP + sprites.frame(), 110, jelly_y + 8)
  sprites.creature("jellyfish", 1, 110, jelly_y, sprites.frame())
  sprites.creature("crab", 1, 100 + sin(now * 0.1) * 4, 108, sprites.frame(0.5))
  sprites.creature("sponge", 1, 24, 108, sprites.frame(0.2))
  sprites.creature("fish", 1, line_x + 7 + sin(now * 0.2) * 3, surface + 19, sprites.frame())
end

---@param surface integer
local function draw_bubbles(surface)
  local now = time()
  for bubble = 1, 8 do
    local y = 124 - (now * (7 + bubble) + bubble * 31) % (122 - surface)
    circ(noise(bubble, 5, 128) + sin(y / 24) * 1.5, y, bubble % 2, 12)
  end
end

---@param surface integer
local function draw_gulls(surface)
  for gull = 1, 3 do
    local x = (time() * 6 + gull * 11 + 70) % 190 - 20
    spr(sprites.GULL + sprites.frame(gull * 0.4), x, surface - 20 + gull * 5 % 7 + sin(x / 50) * 2)
  end
end

---@param surface integer
---@param line_x integer where the boat lowers its line
---@param pose Pose?
function backdrop.draw(surface, line_x, pose)
  sea.draw_sky(0, surface)
  if not theme.now.night then
    draw_gulls(surface)
  end
  sea.draw_water(surface)
  backdrop.draw_schools(surface)
  local rod_y = boat.draw(line_x, surface, pose or {})
  sea.draw_waves(surface)
  seabed:draw_scenery()
  seabed:draw_rock()
  draw_bubbles(surface)

  local hook_y = surface + 16 + sin(time() * 0.3) * 2
  line(line_x, rod_y, line_x, hook_y, 7)
  sprites.outlined(sprites.HOOK_DOWN, line_x - 4, hook_y)
end

return backdrop
