-- Sky, open water and the waves between them. All are drawn across the screen, without a camera.

local noise = require("curious-fishing.view.noise")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")

---@class fishing.view.sea
local sea = {}

-- Fill patterns that cover a quarter, a half and three quarters, and leave the rest alone.
local VEILS = { 0x5f5f + 0.5, 0x5a5a + 0.5, 0x0a0a + 0.5 }

---Fades a colour in over three steps, starting at a row.
---@param y integer
---@param step integer rows for each step; negative goes up
---@param colour integer
local function fade_in(y, step, colour)
  for i, veil in ipairs(VEILS) do
    fillp(veil)
    rectfill(0, y + (i - 1) * step, 127, y + i * step - sgn(step), colour)
  end
  fillp()
end

---@param x number
---@return number offset of the surface from its resting height
function sea.swell(x)
  return sin(x / 43 + time() * 0.35) * 0.9 + sin(x / 19 - time() * 0.23) * 0.6
end

---@param top integer
---@param horizon integer
local function draw_night(top, horizon)
  for star = 1, (horizon - top) * 3 // 4 do
    local twinkling = (time() * 0.4 + star * 0.37) % 1 < 0.2
    pset(noise(star, 1, 128), top + noise(star, 2, horizon - top - 4), twinkling and 13 or 7)
  end
  local y = top + 5 + (horizon - top) // 12
  circfill(84, y, 4, 7)
  circfill(86, y - 1, 3, theme.now.sky[1])
end

---@param top integer
---@param horizon integer
---@param place integer? moves the clouds and the island
function sea.draw_sky(top, horizon, place)
  local look, height, shift = theme.now, horizon - top, (place or 0) * 29
  rectfill(0, top, 127, horizon + 2, look.sky[1])
  for band, share in ipairs({ 0.3, 0.62, 0.92 }) do
    local y, step = top + flr(height * share), max(1, height // 24)
    fade_in(y - step, step, look.sky[band + 1])
    rectfill(0, y + 2 * step, 127, horizon + 2, look.sky[band + 1])
  end
  if look.night then
    draw_night(top, horizon)
  end
  pal(7, look.cloud[1])
  pal(15, look.cloud[2])
  for cloud = 1, 2 + height // 24 do
    local x = (cloud * 71 + shift + time() * (1 + cloud % 3 * 0.6)) % 170 - 36
    spr(sprites.CLOUD, x, top - 2 + cloud * 13 % (height - 7), 4, 1, cloud % 2 == 0)
  end
  pal(7, look.island)
  spr(sprites.ISLAND, 58 + shift % 44, horizon - 14, 4, 2, shift % 2 == 1)
  pal(7, 7)
  pal(15, 15)
end

---@param surface integer
---@param scroll number
local function draw_sunbeams(surface, scroll)
  for beam = 0, 3 do
    local x = (beam * 41 + 18 - scroll * 0.6 + sin(time() * 0.05 + beam * 0.3) * 4) % 164 - 8
    local length = 46 + beam * 17 % 30
    for band = 0, length // 3 do
      local left, y = x - band, surface + 8 + band * 3
      fillp(band * 6 < length and VEILS[1] or 0x7fdf + 0.5)
      rectfill(left, y, left + 6 + beam % 2 * 4, y + 2, theme.SHALLOWS)
    end
  end
  fillp()
end

---@param surface integer
---@param scroll number? how far the view has moved right
function sea.draw_water(surface, scroll)
  rectfill(0, surface + 2, 127, 127, theme.WATER)
  draw_sunbeams(surface, scroll or 0)
  rectfill(0, surface + 2, 127, surface + 5, theme.SHALLOWS)
  fade_in(surface + 11, -2, theme.SHALLOWS)
end

---Goes over the boat, so that the hull sits in the water.
---@param surface integer
---@param scroll number?
function sea.draw_waves(surface, scroll)
  for x = 0, 126, 2 do
    local swell = sea.swell(x + (scroll or 0))
    local y = surface + swell + 0.5
    rectfill(x, y, x + 1, surface + 2, theme.SHALLOWS)
    rectfill(x, y, x + 1, y, swell < -0.4 and 7 or 12)
  end
end

return sea
