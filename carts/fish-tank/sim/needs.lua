-- What a fish or a plant needs, and whether this tank gives it. The catalogue, the fish and the
-- panels all ask here, so they cannot disagree.

local kinds = require("fish-tank.sim.kinds")
local water = require("fish-tank.sim.water")
local worlds = require("fish-tank.sim.world")

---@class Needs
local needs = {}

local SWALLOWS_RATIO = 5

---@class Need
---@field name string
---@field is_met boolean
---@field low number|string? the values for its words
---@field high number?

---How many there are of each species.
---@param world World
---@return table<string, integer>
function needs.census(world)
  local counts = {}
  for _, fish in ipairs(world.fish) do counts[fish.species] = (counts[fish.species] or 0) + 1 end
  return counts
end

---@param hunter FishSpecies
---@param hunter_mass number
---@param prey_mass number
---@return boolean
function needs.can_swallow(hunter, hunter_mass, prey_mass)
  return hunter.temper == "hunts" and hunter_mass >= SWALLOWS_RATIO * prey_mass
end

---@param a FishSpecies
---@param b FishSpecies
---@return boolean
local function harms(a, b)
  return a ~= b and (needs.can_swallow(a, a.mass, b.mass) or a.temper == "nips" and b.glide > 80)
end

---The first need that is not met is the one that a fish suffers from.
---@param world World
---@param species FishSpecies
---@param counts table<string, integer>
---@return Need[]
function needs.of_species(world, species, counts)
  local now, is_ideal = world.water, not world.rules.chemistry
  local function within(name, level, low, high)
    return {
      name = name, is_met = is_ideal or level >= low and level <= high, low = low, high = high,
    }
  end
  local list = {
    within("oxygen", now.oxygen, water.LEAST_OXYGEN, 999),
    within("waste", now.waste, 0, species.most_waste),
    within("warmth", now.warmth, species.coldest, species.warmest),
    within("salt", now.salt, species.least_salt, species.most_salt),
  }
  if not is_ideal and now.co2 > water.MOST_CO2 then add(list, { name = "co2", is_met = false }) end
  for _, other in ipairs(kinds.SPECIES) do
    if counts[other.name] and harms(other, species) then
      add(list, { name = "afraid", is_met = false, low = other.name })
      break
    end
  end
  if species.group > 1 then
    add(list, { name = "lonely", is_met = (counts[species.name] or 0) >= species.group,
      low = species.group })
  end
  return list
end

---@param world World
---@param kind ThingKind
---@return Need[]
function needs.of_plant(world, kind)
  local now, is_ideal = world.water, not world.rules.chemistry
  return {
    { name = "light", is_met = worlds.light_hours(world) >= kind.least_light,
      low = kind.least_light },
    { name = "nutrients", is_met = is_ideal or now.nutrients >= water.PLANT_LEAST_NUTRIENTS },
    { name = "salt", is_met = is_ideal or now.salt <= water.PLANT_MOST_SALT, low = 0,
      high = water.PLANT_MOST_SALT },
  }
end

---@param list Need[]
---@return string name or ""
function needs.first_unmet(list)
  for _, need in ipairs(list) do
    if not need.is_met then return need.name end
  end
  return ""
end

---The share of the tank's capacity that its fish take, or will once they have grown.
---@param world World
---@return number
function needs.fullness(world)
  local mass = 0
  for _, fish in ipairs(world.fish) do mass = mass + kinds.species[fish.species].mass end
  return mass / water.capacity(world)
end

---All that would matter if one more of this species came.
---@param world World
---@param species FishSpecies
---@return Need[]
function needs.of_newcomer(world, species)
  local counts = needs.census(world)
  counts[species.name] = (counts[species.name] or 0) + 1
  local list = needs.of_species(world, species, counts)
  if list[1].is_met then table.remove(list, 1) end
  for _, other in ipairs(kinds.SPECIES) do
    if counts[other.name] and harms(species, other) then
      add(list, { name = "harms", is_met = false, low = other.name })
      break
    end
  end
  local fullness = needs.fullness(world) + species.mass / water.capacity(world)
  add(list, { name = "room", is_met = fullness <= 1, low = 100 * fullness })
  return list
end

---The trouble that most fish have, and for one in the water, its chief source.
---@param world World
---@return string? trouble, integer count, string? source
function needs.verdict(world)
  local counts, worst = { [""] = 0 }, ""
  for _, fish in ipairs(world.fish) do
    if fish.trouble ~= "" then
      counts[fish.trouble] = (counts[fish.trouble] or 0) + 1
      if counts[fish.trouble] > counts[worst] then worst = fish.trouble end
    end
  end
  local has_source = worst == "oxygen" or worst == "waste"
  return worst ~= "" and worst or nil, counts[worst],
    has_source and water.chief_source(world, worst, worst == "waste" and 1 or -1) or nil
end

return needs
