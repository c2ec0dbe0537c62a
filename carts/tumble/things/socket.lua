-- Takes its battery from the hero, and stays powered from then on.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")
local objects = require("tumble.rules.objects")

---@class TumbleSocket: TumbleThing
---@field battery TumbleBattery
---@field is_powered boolean

---@class TumbleSocketKind: TumbleKind
local socket = {}

local REACH_UP = 40 -- so that a jump over it still counts

---@param it TumbleSocket
---@param world TumbleWorld
function socket.init(it, world)
  it.battery, it.is_powered = objects.link(world, it, "battery", "battery"), false
end

---@param it TumbleSocket
function socket.power(it)
  it.is_powered, it.battery.is_spent = true, true
end

---@param it TumbleSocket
---@param world TumbleWorld
function socket.meet(it, world)
  if world.hero.battery == it.battery
    and body.overlaps(world.hero, it.x, it.y - REACH_UP, it.width, it.height + REACH_UP) then
    socket.power(it)
    world.hero.battery = false
    events.tell(world, "power", it)
  end
end

return socket
