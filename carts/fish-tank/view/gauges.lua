-- How the panels judge and show each quantity of the water.

local kinds = require("fish-tank.sim.kinds")
local water = require("fish-tank.sim.water")

---@class Gauges
local gauges = {}

---The range that suits every fish in the tank.
---@param world World
---@param quantity string
---@return number low, number high
function gauges.safe_range(world, quantity)
  local lows = {
    oxygen = water.LEAST_OXYGEN, nutrients = water.PLANT_LEAST_NUTRIENTS, warmth = 18, salt = 0,
  }
  local highs = {
    co2 = water.MOST_CO2, algae = water.MOST_ALGAE, waste = 55, warmth = 32, salt = 9,
  }
  for _, fish in ipairs(world.fish) do
    local species = kinds.species[fish.species]
    lows.warmth, highs.warmth = max(lows.warmth, species.coldest),
      min(highs.warmth, species.warmest)
    lows.salt, highs.salt = max(lows.salt, species.least_salt), min(highs.salt, species.most_salt)
    highs.waste = min(highs.waste, species.most_waste)
  end
  return lows[quantity] or 0, highs[quantity] or math.huge
end

---@param world World
---@param quantity string
---@return "low"|"high"|"fine"
function gauges.judge(world, quantity)
  local low, high = gauges.safe_range(world, quantity)
  return world.water[quantity] < low and "low" or world.water[quantity] > high and "high" or "fine"
end

return gauges
