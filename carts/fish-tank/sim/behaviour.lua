-- The quick side of living: where each fish goes next, and what it eats on the way.

local kinds = require("fish-tank.sim.kinds")
local life = require("fish-tank.sim.life")
local needs = require("fish-tank.sim.needs")
local swimming = require("shared.swimming")
local water = require("fish-tank.sim.water")
local worlds = require("fish-tank.sim.world")

---@class Behaviour
local behaviour = {}

local PECKISH, HUNTING_HUNGER, FRY_HUNGER, HUNTING_RANGE, FLEEING_RANGE = 0.15, 0.3, 0.5, 40, 16
local SPECIES, floor = kinds.species, math.floor

-- Of the tank whose frame is being played.
local heights, surface = {}, 0.0 ---@type number[], number

---@param fish Fish
---@return number
local function half_height(fish)
  return SPECIES[fish.species].height * fish.size / 2
end

---@param fish Fish
---@param x number
---@param y number
---@return boolean
local function fits(fish, x, y)
  local half = half_height(fish)
  return x > 3 + half and x < 124 - half and y - half >= surface
    and y + half <= heights[floor(x) + 1]
end

---@param fish Fish
---@param other { x: number, y: number }
---@return number
local function distance(fish, other)
  return math.abs(other.x - fish.x) + math.abs(other.y - fish.y)
end

---@param world World
---@param fish Fish
---@return Morsel?
local function nearest_food(world, fish)
  local nearest, least, eats = nil, math.huge, SPECIES[fish.species].eats
  for _, morsel in ipairs(world.food) do
    local far = distance(fish, morsel)
    if far < least and morsel.hours < water.FRESH_HOURS and count(eats, morsel.kind) > 0 then
      nearest, least = morsel, far
    end
  end
  return nearest
end

---@param hunter Fish
---@param prey Fish
---@param has_food boolean
---@return boolean
local function would_eat(hunter, prey, has_food)
  if prey.size < worlds.FRY_SIZE then
    return hunter.size > 0.8 and hunter.hunger > FRY_HUNGER and not has_food
  end
  return hunter.hunger > HUNTING_HUNGER and hunter.species ~= prey.species
    and needs.can_swallow(SPECIES[hunter.species], worlds.mass(hunter), worlds.mass(prey))
end

---The nearest food, or else the nearest fish that it would eat.
---@param world World
---@param fish Fish
---@return Morsel? morsel, Fish? prey
local function find_meal(world, fish)
  if fish.hunger < PECKISH then return nil, nil end
  local morsel, prey, least = nearest_food(world, fish), nil, HUNTING_RANGE
  if not world.rules.death or fish.hunger <= HUNTING_HUNGER then return morsel, nil end
  if fish.hunger <= FRY_HUNGER and SPECIES[fish.species].temper ~= "hunts" then
    return morsel, nil
  end
  for _, other in ipairs(world.fish) do
    if would_eat(fish, other, morsel ~= nil) and distance(fish, other) < least then
      prey, least = other, distance(fish, other)
    end
  end
  if morsel and distance(fish, morsel) < least + 20 then return morsel, nil end
  return not prey and morsel or nil, prey
end

---@param world World
---@param fish Fish
---@param morsel Morsel
local function bite(world, fish, morsel)
  local taken = min(morsel.worth, fish.hunger * worlds.mass(fish))
  fish.hunger, morsel.worth = max(0, fish.hunger - taken / worlds.mass(fish)), morsel.worth - taken
  if morsel.worth < 0.02 then del(world.food, morsel) end
end

---Where it goes when it has nothing better to do.
---@param world World
---@param fish Fish
---@return number x, number y
local function roam(world, fish)
  local species = SPECIES[fish.species]
  local x, y =
    swimming.social_pull(fish, world.fish, 4 + species.height * fish.size, species.schooling)
  -- It gasps at the surface when the oxygen is low, and sleeps near the bottom.
  local depth = fish.trouble == "oxygen" and 0 or fish.doing == "grazing" and 1
    or fish.doing == "sleeping" and max(species.depth, 0.7) or species.depth
  local liked_y = surface + (worlds.height_at(heights, fish.x) - surface) * depth
  return x + sgn(fish.dx) * 0.9 + worlds.chance(world, 1.6) - 0.8,
    (y + worlds.chance(world, 1) - 0.5) * 0.6 + (liked_y - fish.y) / 45
end

---@param world World
---@param fish Fish
local function choose_pastime(world, fish)
  local starts_grazing = SPECIES[fish.species].grazes and worlds.chance(world, 1) < 0.06
  local grazes = starts_grazing or fish.doing == "grazing" and worlds.chance(world, 1) < 0.85
  fish.doing = not worlds.is_lit(world) and "sleeping" or grazes and "grazing" or "swimming"
  if grazes and fish.y > worlds.height_at(heights, fish.x) - 8 then
    fish.hunger = max(0, fish.hunger - 0.0002 * world.water.algae)
  end
end

---@param world World
---@param fish Fish
---@param events table<string, Swimmer>
local function think(world, fish, events)
  local species, morsel, prey = SPECIES[fish.species], find_meal(world, fish)
  local meal, force, glide = morsel or prey, species.kick * (0.5 + fish.size / 2), species.glide
  local x, y
  if meal then
    x, y, fish.doing = meal.x - fish.x, meal.y - fish.y, morsel and "feeding" or "hunting"
    force, glide = min(force + 0.25, 0.15 + distance(fish, meal) / 14), 12
    local is_in_reach = distance(fish, meal) < 4 + half_height(fish)
    if is_in_reach and morsel then
      bite(world, fish, morsel)
      events.bite = fish
    elseif is_in_reach and prey then
      fish.hunger = max(0, fish.hunger - 2 * worlds.mass(prey) / worlds.mass(fish))
      life.die(world, prey, "eaten")
      events.gulp = fish
    elseif prey and distance(fish, prey) < FLEEING_RANGE and worlds.chance(world, 1) < 0.6 then
      swimming.kick(prey, atan2(x, y), 1.1 * prey.size, 6, 1, fits)
    end
  else
    choose_pastime(world, fish)
    x, y = roam(world, fish)
    local ease = fish.doing == "sleeping" and 0.25 or fish.doing == "grazing" and 0.6 or 1
    force, glide = force * ease * (0.5 + fish.health / 2), glide * (0.7 + worlds.chance(world, 0.6))
  end
  swimming.kick(fish, atan2(x, y), force, meal and 2 or 9, worlds.chance(world, 1) < 0.5 and 1
    or -1, fits)
  fish.glide = floor(glide)
end

---A rock, the sand or the falling water may have left it where it cannot be.
---@param fish Fish
local function ease_out(fish)
  local half = half_height(fish)
  fish.x = mid(3.5 + half, fish.x, 123.5 - half)
  local lowest = worlds.height_at(heights, fish.x) - half
  fish.y = fish.y > lowest and max(lowest, fish.y - 1)
    or math.min(fish.y + 1, lowest, max(fish.y, surface + half + 0.01))
end

---One frame. `events` gets the fish that took a `bite` or a `gulp`.
---@param world World
---@param events table<string, Swimmer>
function behaviour.step(world, events)
  heights, surface = world.floor, worlds.surface(world)
  for _, fish in ipairs(world.fish) do
    fish.glide = fish.glide - 1
    if fish.glide <= 0 then think(world, fish, events) end
    if fits(fish, fish.x, fish.y) then swimming.coast(fish, 0, fits) else ease_out(fish) end
  end
  for _, morsel in ipairs(world.food) do
    local fall = morsel.y < surface and 0.8
      or kinds.food[morsel.kind].sinks * (0.6 + morsel.x % 1 * 0.8)
    morsel.y = min(morsel.y + fall, worlds.height_at(heights, morsel.x) - 1)
  end
end

return behaviour
