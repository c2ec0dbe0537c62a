-- The shore behind the title and the ending, with the tide anywhere between out and in.

local actor = require("tumble.view.actor")
local colours = require("tumble.colours")
local sprites = require("tumble.view.sprites")

---@class TumbleShore
local shore = {}

shore.HORIZON = 80
local map = tilemap.open("shore")
local SUNSET = { [colours.BLUE] = colours.PURPLE, [colours.AQUA] = colours.PINK,
  [colours.CREAM] = colours.ORANGE }

---@param is_evening boolean
local function draw_sky(is_evening)
  if is_evening then pal(SUNSET) end
  map:layer("sky"):draw(-time() * 2 % 256 - 256, -14)
  pal(0)
  if is_evening then
    circfill(92, shore.HORIZON - 3, 14, colours.GOLD)
    circfill(92, shore.HORIZON - 3, 11, colours.CREAM)
  end
end

local function draw_sand()
  rectfill(0, shore.HORIZON, 127, 127, colours.GOLD)
  for i = 1, 26 do
    local depth = i * i / 15
    local x, y = i * 53 % 140 - 8, shore.HORIZON + depth
    line(x, y, x + 4 + depth / 3, y, colours.ORANGE)
    if i % 4 == 0 then rectfill(x + 20, y - 1, x + 20 + i // 12, y - 1 + i // 20, colours.PINK) end
  end
end

---@param tide number
---@param is_evening boolean
local function draw_sea(tide, is_evening)
  local reach = tide * 52
  for x = 0, 127, 2 do
    local edge = shore.HORIZON + reach + min(reach / 6, 2) * sin(x / 50 + time() / 2)
    rectfill(x, shore.HORIZON, x + 1, edge, colours.BLUE)
    rectfill(x, edge - reach // 16, x + 1, edge, colours.CREAM)
  end
  for i = 1, 30 do
    local depth, swell = i * i / 19, sin(time() / 3 + i * 0.37)
    if depth < reach - 5 then
      local x, y = i * 59 % 128 + swell * 3, shore.HORIZON + depth
      line(x, y, x + 3 + depth / 6 + swell * 2, y, colours.AQUA)
      local glint = 12 - depth / 5 + swell * 4
      if is_evening then line(92 - glint, y, 92 + glint * 0.8, y, colours.GOLD) end
    end
  end
end

---The boat lies on its side until the water reaches it.
---@param tide number
local function draw_boat(tide)
  local afloat = mid(0, tide * 6 - 1, 1)
  local lean = (1 - afloat) * 0.06 + afloat * sin(time() / 4) / 70
  sprites.boat:sprite(0, 54, shore.HORIZON + 2 - afloat * (3 + sin(time() / 2)), lean)
end

---@param x number
---@param feet number
---@param is_cheering boolean
local function draw_friends(x, feet, is_cheering)
  local hop = time() % 1.2 / 0.5
  if is_cheering and hop < 1 then
    sprites.stand(hop < 0.5 and sprites.RISE or sprites.FALL, x, feet + 9 * sin(hop / 2), 0)
  else
    sprites.stand(time() % 3 < 0.15 and sprites.BLINK or flr(time() * 1.6) % 2, x, feet, 0)
  end
  actor.draw_wick(x - 12 + 5 * cos(time() / 5), feet - 20 + 3 * sin(time() / 2))
end

---@param tide number from 0, out, to 1
---@param is_evening boolean
function shore.draw(tide, is_evening)
  draw_sky(is_evening)
  draw_sand()
  if tide > 0 then draw_sea(tide, is_evening) end
  draw_boat(tide)
  for name in all(split("wall,plants,ground")) do map:layer(name):draw() end
  local start = assert(map:object("start"))
  draw_friends(start.x + 8, start.y + 16, is_evening and tide > 0.3)
end

return shore
