-- Sentences that more than one screen needs.

local needs = require("fish-tank.sim.needs")
local worlds = require("fish-tank.sim.world")

---@class TankWords
local words = {}

---@param need Need
---@return string
function words.need(need)
  local low = type(need.low) == "string" and text.get(need.low --[[@as string]]) or need.low
  return text.get("need_" .. need.name, { low = low, high = need.high })
end

---What is most wrong with the tank, if anything is.
---@param world World
---@return string?
function words.alarm(world)
  local trouble, count = needs.verdict(world)
  if world.loss.species ~= "" and world.ticks - world.loss.ticks < 3 * worlds.HOUR then
    return text.get("loss", text.get(world.loss.species), text.get("trouble_" .. world.loss.cause))
  end
  return trouble and text.get("alarm", count, text.get("trouble_" .. trouble))
end

return words
