-- A solid door that slides up once its socket has a battery.

local events = require("tumble.rules.events")
local objects = require("tumble.rules.objects")

---@class TumbleDoor: TumblePlatform
---@field socket TumbleSocket
---@field shut_y integer

---@class TumbleDoorKind: TumbleKind
local door = {}

---@param it TumbleDoor
---@param world TumbleWorld
function door.init(it, world)
  it.socket = objects.link(world, it, "socket", "socket")
  it.goal_x, it.goal_y, it.shut_y, it.step = it.x, it.y, it.y, 0
  add(world.platforms, it)
end

---@param it TumbleDoor
---@param world TumbleWorld
function door.prepare(it, world)
  if not it.socket.is_powered then return end
  if it.y == it.shut_y then events.tell(world, "door", it) end
  it.goal_y = max(it.y - 1, it.shut_y - it.height + 2)
end

return door
