-- The chemistry. Every change is noted under its source, so the panels can say what causes what.
-- Rates are for a day.

local kinds = require("fish-tank.sim.kinds")
local worlds = require("fish-tank.sim.world")

---@class Water
local water = {}

water.QUANTITIES = { "oxygen", "co2", "nutrients", "waste", "algae", "warmth", "salt" }
water.SOURCES = { "fish", "plants", "algae", "rot", "bacteria", "gear", "air" }
water.LEAST_OXYGEN, water.MOST_CO2, water.MOST_ALGAE = 4, 25, 40
water.PLANT_LEAST_NUTRIENTS, water.PLANT_MOST_SALT = 1, 4
water.FISH_OXYGEN, water.FISH_WASTE = 0.3, 0.8 -- for each unit of mass
water.FRESH_HOURS = 10 -- after which food rots

local TAP = { oxygen = 8, co2 = 3, nutrients = 2, waste = 0, algae = 0, warmth = 22, salt = 0 }
local ROOM_WARMTH, SAFE_WASTE, MEAN_DAYS = 22.5, 35, 0.5

---How much of a kind of equipment there is, where one of the middle size is 1.
---@param world World
---@param kind string
---@return number
local function gear(world, kind)
  local total = 0
  for _, thing in ipairs(world.things) do
    if thing.kind == kind then total = total + thing.size / 2 end
  end
  return total
end

---The mass of fish that the tank can keep, and which of the two runs short first.
---@param world World
---@return number mass, "oxygen"|"waste" limit
function water.capacity(world)
  local by_waste = SAFE_WASTE * (0.7 + 1.4 * gear(world, "filter")) / water.FISH_WASTE
  local by_oxygen = (TAP.oxygen - water.LEAST_OXYGEN - 0.7) * (3.5 + 8 * gear(world, "airstone"))
    / water.FISH_OXYGEN
  return min(by_waste, by_oxygen), by_waste < by_oxygen and "waste" or "oxygen"
end

---@param thing Thing
---@return number
function water.plant_mass(thing)
  return (kinds.thing[thing.kind].mass or 0) * worlds.scale(thing) ^ 2
end

---@alias Note fun(quantity: string, source: string, rate: number)

---@param world World
---@param note Note
local function note_fish(world, note)
  local mass, grazers = 0, 0
  for _, fish in ipairs(world.fish) do
    mass = mass + worlds.mass(fish)
    grazers = grazers + (kinds.species[fish.species].grazes and worlds.mass(fish) or 0)
  end
  note("oxygen", "fish", -water.FISH_OXYGEN * mass)
  note("co2", "fish", 0.5 * mass)
  note("waste", "fish", water.FISH_WASTE * mass)
  note("salt", "fish", 0.0005 * mass)
  note("algae", "fish", -0.25 * grazers * world.water.algae / (world.water.algae + 15))
end

---Both breathe all the time, and in the light they make more oxygen than they use.
---@param world World
---@param note Note
local function note_plants_and_algae(world, note)
  local now, mass, light = world.water, 0, worlds.is_lit(world) and 1 or 0
  for _, thing in ipairs(world.things) do
    mass = mass + water.plant_mass(thing)
    light = light * (1 - (kinds.thing[thing.kind].shade or 0) * worlds.scale(thing) ^ 2)
  end
  local growth = mass * light * (1 - now.algae / 150)
    * min(now.co2 / (now.co2 + 2), now.nutrients / (now.nutrients + 6))
  note("oxygen", "plants", 0.6 * growth - 0.1 * mass)
  note("co2", "plants", 0.1 * mass - 0.6 * growth)
  note("nutrients", "plants", -0.45 * growth)
  note("salt", "plants", -0.001 * mass * now.salt)
  local bloom = 0.72 * light * (3 + now.algae) * (1 - now.algae / 100)
    * now.nutrients / (now.nutrients + 20)
  note("algae", "algae", bloom - 0.12 * now.algae)
  note("oxygen", "algae", 0.04 * (light - 0.5) * now.algae)
  note("co2", "algae", -0.02 * (light - 0.5) * now.algae)
  note("nutrients", "algae", -0.15 * bloom)
end

---@param world World
---@param note Note
---@param days number
local function rot_food(world, note, days)
  for i = #world.food, 1, -1 do
    local morsel = world.food[i]
    morsel.hours = morsel.hours + 24 * days
    if morsel.hours > water.FRESH_HOURS then
      local rate = kinds.food[morsel.kind].worth * 2
      morsel.worth = morsel.worth - rate * days
      note("waste", "rot", 1.5 * rate)
      note("oxygen", "rot", -0.08 * rate)
      if morsel.worth <= 0 then table.remove(world.food, i) end
    end
  end
end

---@param world World
---@param note Note
local function note_tank(world, note)
  local now, stirring = world.water, { air = 3.5, gear = 8 * gear(world, "airstone") }
  for source, rate in pairs(stirring) do
    note("oxygen", source, min(rate, 100) * (TAP.oxygen - now.oxygen))
    note("co2", source, min(rate, 100) * 0.4 * (TAP.co2 - now.co2))
  end
  for source, rate in pairs({ bacteria = 0.7, gear = 1.4 * gear(world, "filter") }) do
    note("waste", source, -rate * now.waste)
    note("nutrients", source, 0.5 * rate * now.waste)
  end
  note("nutrients", "bacteria", -0.17 * now.nutrients)
  note("nutrients", "gear", -0.5 * gear(world, "reactor") * now.nutrients)
  note("algae", "gear", -0.3 * gear(world, "reactor") * now.algae)
  note("salt", "gear", -0.8 * gear(world, "desalter") * now.salt)
  local cooling = 2 * (ROOM_WARMTH + (worlds.is_lit(world) and 1 or 0) - now.warmth)
  note("warmth", "air", cooling)
  local target = 0
  for _, thing in ipairs(world.things) do
    if thing.kind == "heater" then target = max(target, water.heater_target(thing.size)) end
  end
  note("warmth", "gear", mid(0, 12 * (target - now.warmth) - cooling, 24))
end

---@param size integer
---@return number degrees
function water.heater_target(size)
  return 23 + 1.8 * size
end

---@param world World
---@param days number
function water.pass(world, days)
  local flows = {}
  for _, quantity in ipairs(water.QUANTITIES) do flows[quantity] = {} end
  local function note(quantity, source, rate)
    if world.rules.chemistry then
      flows[quantity][source] = (flows[quantity][source] or 0) + rate
    end
  end
  note_fish(world, note)
  note_plants_and_algae(world, note)
  rot_food(world, note, days)
  note_tank(world, note)
  for quantity, sources in pairs(flows) do
    local level = world.water[quantity]
    local means = world.flows[quantity] or {}
    for _, source in ipairs(water.SOURCES) do
      local rate, mean = sources[source] or 0, means[source] or sources[source] or 0
      level, means[source] = level + rate * days, mean + (rate - mean) * days / MEAN_DAYS
    end
    world.water[quantity], world.flows[quantity] = mid(0, level, 999), means
  end
end

---Puts tap water in place of that share.
---@param world World
---@param share number
function water.replace(world, share)
  for quantity, tap in pairs(TAP) do
    world.water[quantity] = world.water[quantity] * (1 - share) + tap * share
  end
end

---The source that adds the most of a quantity, or with a `sign` of -1 uses the most.
---@param world World
---@param quantity string
---@param sign integer
---@return string?
function water.chief_source(world, quantity, sign)
  local chief, most = nil, 0
  for source, rate in pairs(world.flows[quantity] or {}) do
    if rate * sign > most then chief, most = source, rate * sign end
  end
  return chief
end

return water
