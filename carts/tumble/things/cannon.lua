-- Fires a bomb every few seconds, the way that it faces.

local bomb = require("tumble.things.bomb")
local events = require("tumble.rules.events")
local objects = require("tumble.rules.objects")

---@class TumbleCannon: TumbleThing
---@field facing integer
---@field period integer frames
---@field frames_to_fire integer
---@field bombs TumbleBomb[] as many as can be out at once, used in turn
---@field fired integer

---@class TumbleCannonKind: TumbleKind
local cannon = {}

local FIRST_SHOT_FRAMES = 45

---@param it TumbleCannon
---@param world TumbleWorld
function cannon.init(it, world)
  it.facing = it.object.flip_x and -1 or 1
  it.period = objects.frames(world, it, "seconds", 3, 0.5)
  it.bombs = {}
  for i = 1, bomb.FUSE_FRAMES // it.period + 1 do it.bombs[i] = bomb.new(world, it) end
end

---@param it TumbleCannon
function cannon.reset(it)
  it.frames_to_fire, it.fired = FIRST_SHOT_FRAMES, 0
end

---@param it TumbleCannon
---@param world TumbleWorld
function cannon.prepare(it, world)
  it.frames_to_fire = it.frames_to_fire - 1
  if it.frames_to_fire > 0 then return end
  it.frames_to_fire, it.fired = it.period, it.fired + 1
  local shot = it.bombs[it.fired % #it.bombs + 1]
  bomb.light(shot, it.x + 5 + it.facing * 8, it.y + 7, it.facing)
  events.tell(world, "fire", shot)
end

return cannon
