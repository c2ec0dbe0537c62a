-- A solid block that shuttles: a ferry, a lift or a piston.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")
local objects = require("tumble.rules.objects")
local platforms = require("tumble.rules.platforms")
local shuttle = require("tumble.rules.shuttle")

---@class TumbleMover: TumblePlatform
---@field trip TumbleShuttle
---@field is_returning boolean
---@field call TumbleThing|false
---@field clock integer its own, which stands still while it waits to be called

---@class TumbleMoverKind: TumbleKind
local mover = {}

---@param it TumbleMover
---@param world TumbleWorld
function mover.init(it, world)
  it.trip, it.step = shuttle.read(world, it), 0
  it.call = it.object.properties.call ~= nil and objects.link(world, it, "call", "call")
  if shuttle.top_speed(it.trip) > platforms.TOP_SPEED then
    objects.refuse(world, it.object,
      "it passes " .. platforms.TOP_SPEED .. " pixels a frame; give it more seconds")
  end
  add(world.platforms, it)
end

---@param it TumbleMover
function mover.reset(it)
  it.x, it.y, it.is_returning = shuttle.place(it.trip, 0)
  it.goal_x, it.goal_y, it.clock = it.x, it.y, 0
end

---@param it TumbleMover
---@param world TumbleWorld
function mover.prepare(it, world)
  local is_waiting = it.call and shuttle.is_at_start(it.trip, it.clock)
    and not body.meets(it.call, world.hero)
  if is_waiting then return end
  local was_returning = it.is_returning
  it.clock = it.clock + 1
  it.goal_x, it.goal_y, it.is_returning = shuttle.place(it.trip, it.clock)
  if it.is_returning and not was_returning and it.object.properties.piston then
    events.tell(world, "thud", it)
  end
end

return mover
