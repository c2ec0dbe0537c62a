-- The slow side of living: hunger, stress, growing, breeding and dying. Rates are for a day.

local kinds = require("fish-tank.sim.kinds")
local needs = require("fish-tank.sim.needs")
local worlds = require("fish-tank.sim.world")

---@class Life
local life = {}

life.HUNGER_RATE = 0.45
local STARVING, STRESSED = 0.95, 0.6
local GROWTH_RATE, BREEDING_CHANCE, BREEDING_FULLNESS = 0.06, 0.025, 0.6

---@param world World
---@param fish Fish
---@param cause string
function life.die(world, fish, cause)
  del(world.fish, fish)
  world.loss = { species = fish.species, cause = cause, ticks = world.ticks }
end

---@param world World
---@param fish Fish
---@param unmet string
---@param days number
local function feel(world, fish, unmet, days)
  local rules = world.rules
  fish.hunger = rules.hunger and min(1, fish.hunger + life.HUNGER_RATE * days) or 0
  -- Company matters, but nobody dies for the lack of it.
  local is_mild = unmet == "lonely" or unmet == "afraid"
  local is_rising = unmet ~= "" and not (is_mild and fish.stress > STRESSED / 2)
  fish.stress = rules.stress and mid(0, fish.stress + (is_rising and 0.7 or -0.5) * days, 1) or 0
  local is_starving = fish.hunger > STARVING
  fish.trouble = rules.stress and not is_mild and unmet ~= "" and unmet or is_starving and "hunger"
    or fish.stress > STRESSED and "shock" or rules.stress and unmet or ""
  local harm = (fish.stress > STRESSED and 0.35 or 0) + (is_starving and 0.2 or 0)
  fish.health = mid(0, fish.health + (harm > 0 and -harm or 0.3) * days, 1)
end

---@param world World
---@param fish Fish
---@param counts table<string, integer>
---@param days number
local function grow_and_breed(world, fish, counts, days)
  fish.days = fish.days + days
  if fish.hunger > 0.7 or fish.stress > 0.2 then return end
  fish.size = min(1, fish.size + GROWTH_RATE * days)
  local may_breed = fish.size == 1 and counts[fish.species] > 1
  -- The rarer kind breeds more readily, so that none is crowded out.
  if may_breed and worlds.chance(world, counts[fish.species] / 3) < BREEDING_CHANCE * days then
    for _ = 1, 2 do
      local is_rare = counts[fish.species] <= kinds.species[fish.species].group + 2
      if needs.fullness(world) > (is_rare and 0.8 or BREEDING_FULLNESS) then return end
      worlds.add_fish(world, fish.species, fish.x, fish.y, 0.3)
    end
  end
end

---@param world World
---@param days number
function life.pass(world, days)
  local counts, unmet = needs.census(world), {}
  for name in pairs(counts) do
    unmet[name] = needs.first_unmet(needs.of_species(world, kinds.species[name], counts))
  end
  for i = #world.fish, 1, -1 do
    local fish = world.fish[i]
    feel(world, fish, unmet[fish.species], days)
    grow_and_breed(world, fish, counts, days)
    local is_old = fish.days > kinds.species[fish.species].days
    if world.rules.death and (fish.health == 0 or is_old) then
      life.die(world, fish, fish.health == 0 and fish.trouble or "age")
    end
  end
  for _, thing in ipairs(world.things) do
    local kind = kinds.thing[thing.kind]
    if kind.group == "plant" then
      local thrives = needs.first_unmet(needs.of_plant(world, kind)) == ""
      thing.vigour = mid(0.3, thing.vigour + (thrives and 0.1 or -0.1) * days, 1)
    end
  end
end

---@param world World
---@param share number of the water that has been changed
function life.upset(world, share)
  for _, fish in ipairs(world.fish) do
    local excess = share - kinds.species[fish.species].biggest_change
    if world.rules.stress and excess > 0 then fish.stress = min(1, fish.stress + 0.4 + excess) end
  end
end

return life
