-- Carried in both paws, so the hero cannot roll with it. After a fall it is back in its place.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")
local hero = require("tumble.rules.hero")

---@class TumbleBattery: TumbleThing
---@field is_spent boolean

---@class TumbleBatteryKind: TumbleKind
local battery = {}

---@param it TumbleBattery
function battery.init(it)
  it.is_spent = false
end

---Lifting changes the hero's shape, so it is done before anything moves.
---@param it TumbleBattery
---@param world TumbleWorld
function battery.prepare(it, world)
  local carrier = world.hero
  if carrier.is_live and not carrier.battery and not it.is_spent and body.meets(it, carrier) then
    carrier.battery = it
    hero.uncurl(world, carrier)
    events.tell(world, "lift", it)
  end
end

return battery
