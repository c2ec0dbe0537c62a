-- The tank, from the back wall to the glass.

local c = require("fish-tank.view.colours")
local fish_view = require("fish-tank.view.fish")
local kinds = require("fish-tank.sim.kinds")
local light = require("fish-tank.view.light")
local things = require("fish-tank.view.things")
local water = require("fish-tank.sim.water")
local worlds = require("fish-tank.sim.world")

---@class TankScene
local scene = {}

local TOP, BOTTOM = worlds.TOP, worlds.BOTTOM
local DITHERS = { 0x0a0a, 0x5a5a, 0x5f5f } -- from the most of the first colour to the least
local FOOD_COLOURS = { flakes = c.YELLOW, pellets = c.ORANGE, worms = c.RED, wafers = c.LEAF }
local BUBBLES_MAX = 120
local bubbles = {} ---@type { x: number, y: number, speed: number }[]

---@param x number
---@param y number
local function add_bubble(x, y)
  if #bubbles < BUBBLES_MAX then add(bubbles, { x = x, y = y, speed = 0.2 + rnd(0.45) }) end
end

---@param world World
---@param events table<string, Swimmer>
function scene.update(world, events)
  fish_view.update(world)
  for _, fish in pairs(events) do add_bubble(fish.x, fish.y) end
  for _, thing in ipairs(world.things) do
    -- Plants give off their oxygen in the light.
    local is_pearling = kinds.thing[thing.kind].group == "plant" and worlds.is_lit(world)
    if rnd(1) < (thing.kind == "airstone" and 0.07 * thing.size or is_pearling and 0.002 or 0) then
      local left, top, right = worlds.box(world, thing)
      add_bubble(left + rnd(right - left), top)
    end
  end
  for i = #bubbles, 1, -1 do
    bubbles[i].y = bubbles[i].y - bubbles[i].speed
    if bubbles[i].y < worlds.surface(world) then deli(bubbles, i) end
  end
end

---@param y integer where it starts
---@param step integer the height of each band
---@param upper integer
---@param lower integer
local function draw_blend(y, step, upper, lower)
  for band, pattern in ipairs(DITHERS) do
    fillp(pattern)
    rectfill(0, y + (band - 1) * step, 127, y + band * step, upper + 16 * lower)
  end
  fillp()
  rectfill(0, y + 3 * step, 127, BOTTOM, lower)
end

local ray = {}

local function draw_rays()
  fillp((light.night < 0.5 and 0x5f5f or 0x7fdf) + 0.5)
  for i = 1, 4 do
    local x, spread = i * 31 - 22 + 6 * sin(t() / 23 + i * 0.3), 4 + 2.5 * sin(t() / 9 + i * 0.37)
    local deep = 72 + 12 * sin(t() / 13 + i * 0.6)
    ray[1], ray[2], ray[3], ray[4] = x - spread, TOP, x + spread, TOP
    ray[5], ray[6], ray[7], ray[8] = x + 17, deep, x + 14, deep
    gfx.fill_polygon(ray, c.SHALLOW)
  end
  fillp()
end

---@param surface number
local function draw_water(surface)
  rectfill(0, 0, 127, BOTTOM, c.BLACK)
  clip(0, surface, 128, 128)
  rectfill(0, TOP, 127, BOTTOM, c.SHALLOW)
  draw_blend(TOP + 2, 3, c.SHALLOW, c.WATER)
  draw_blend(56, 8, c.WATER, c.DEEP)
  for x = 3, 127, 6 do -- weeds far away
    local tall = 26 + 20 * sin(x / 83 + 0.75) + x * x % 13
    local sway = 2.5 * sin(t() / 9 + x / 50)
    gfx.fill_triangle(x - 2, 96, x + 3, 96, x + sway + x % 7 - 3, 86 - tall, c.DEEP)
  end
  draw_rays()
  for mote = 1, 14 do
    pset((mote * 37 + t() * (0.6 + mote % 3 * 0.4)) % 128,
      24 + mote * 53 % 76 + 3 * sin(t() / 17 + mote / 5), c.SHALLOW)
  end
  clip()
end

---@param world World
---@param is_wanted fun(kind: ThingKind): boolean
local function draw_things(world, is_wanted)
  for _, thing in ipairs(world.things) do
    if is_wanted(kinds.thing[thing.kind]) then
      local _, top = worlds.box(world, thing)
      if thing.vigour < 0.7 then pal({ [c.LEAF] = c.SAND, [c.MOSS] = c.BROWN }) end
      things.draw(thing.kind, thing.x, top, worlds.scale(thing), thing.is_flipped)
      pal(0)
    end
  end
end

---@param world World
local function draw_sand(world)
  local algae = world.water.algae
  for x = 0, 127 do
    local top = flr(world.sand[x + 1])
    fillp()
    line(x, top, x, BOTTOM, c.SAND)
    fillp(0x0401)
    line(x, top + 3, x, BOTTOM, c.SAND + 16 * c.BROWN)
    fillp(0x5a5a)
    line(x, top + 8 + x * x % 7 // 3, x, BOTTOM + 8, c.SAND + 16 * c.BROWN)
    fillp()
    if x * x % 23 == 2 then line(x, top + 2 + x % 4, x + 1, top + 2 + x % 4, c.GREY) end
    local shimmer = sin(x / 17 + t() / 5) + sin(x / 7.3 - t() / 3.1)
    if shimmer > 0.9 and light.night < 0.5 then pset(x, top, c.WHITE) end
    if x * 37 % 100 < 1.5 * algae - 25 then line(x, top - x % 3, x, top, c.MOSS) end
  end
end

---@param world World
local function draw_food(world)
  for _, morsel in ipairs(world.food) do
    local colour = morsel.hours > water.FRESH_HOURS and c.SLATE or FOOD_COLOURS[morsel.kind]
    local x, y = morsel.x + sin(morsel.y / 19 + morsel.x), morsel.y
    if morsel.kind == "worms" then
      line(x - 1, y, x + 1, y - flr(t() * 3 + morsel.x) % 2, colour)
    else
      rectfill(x, y - (morsel.kind == "pellets" and 1 or 0),
        x + (morsel.kind == "wafers" and 2 or morsel.kind == "flakes" and y // 3 % 2 or 1), y,
          colour)
    end
  end
end

---@param world World
---@param surface number
local function draw_surface(world, surface)
  for x = 2, 125 do
    local y = surface + 0.6 * sin(x / 31 + t() / 3) + 0.4 * sin(x / 11 - t() / 2)
    if y < world.sand[x + 1] then pset(x, y, c.FOAM) end
  end
  local done = world.change.done
  if done < 0.5 then
    rectfill(119, TOP - 4, 120, min(surface + 6, 104), c.GREY)
    pset(119, surface - t() * 60 % (surface - TOP + 1), c.BLUE)
  elseif done < 1 then
    fillp(t() * 12 % 2 < 1 and 0x5a5a or 0xa5a5)
    rectfill(118, TOP - 4, 120, surface, c.BLUE + 16 * c.FOAM)
    fillp()
    add_bubble(113 + rnd(10), surface + rnd(14))
  end
end

---@param world World
local function draw_case(world)
  rectfill(0, 0, 127, 8, c.BLACK)
  rectfill(0, BOTTOM + 1, 127, 127, c.BLACK)
  rect(1, 9, 126, BOTTOM, c.SLATE)
  rect(0, 8, 127, BOTTOM + 1, c.BLACK)
  if worlds.is_lit(world) then line(10, 9, 117, 9, c.WHITE) end
  line(5, 24, 5, 44, c.SHALLOW)
end

---@param world World
---@param shows_trails boolean
function scene.draw(world, shows_trails)
  local surface = worlds.surface(world)
  draw_water(surface)
  draw_things(world, function(kind) return kind.rests == "wall" end)
  draw_things(world, function(kind) return kind.group == "plant" and kind.height > 20 end)
  draw_things(world, function(kind) return kind.group == "rock" end)
  draw_sand(world)
  if shows_trails then fish_view.draw_trails(world) end
  draw_food(world)
  fish_view.draw(world)
  draw_things(world, function(kind) return kind.group == "plant" and kind.height <= 20 end)
  for _, bubble in ipairs(bubbles) do
    circ(bubble.x + sin(bubble.y / 17 + bubble.x), bubble.y, bubble.speed > 0.55 and 1 or 0, c.FOAM)
  end
  draw_surface(world, surface)
  draw_case(world)
  draw_things(world, function(kind) return kind.group == "gear" and kind.rests ~= "wall" end)
end

return scene
