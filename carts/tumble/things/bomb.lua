-- Rolls along at a pace that the hero can follow, until it meets a wall or spikes.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")
local feel = require("tumble.rules.feel")
local hero = require("tumble.rules.hero")
local terrain = require("tumble.rules.terrain")

---@class TumbleBomb: TumbleThing, TumbleBody
---@field fuse integer frames
---@field bounced_at integer the world's clock

---@class TumbleBombKind: TumbleKind
local bomb = {}

bomb.FUSE_FRAMES = 600
local SIZE, SPEED, HARMLESS_FRAMES = 6, 0.9, 12

---An unlit bomb, for the cannon to use again and again.
---@param world TumbleWorld
---@param cannon TumbleThing
---@return TumbleBomb
function bomb.new(world, cannon)
  local it = {
    id = cannon.id, class = "bomb", kind = bomb, object = cannon.object,
    width = SIZE, height = SIZE,
  }
  bomb.light(it, cannon.x, cannon.y, 1)
  add(world.things, it)
  add(world.bodies, it)
  return add(world.bombs, it)
end

---@param it TumbleBomb
function bomb.reset(it)
  it.is_live = false
end

---@param it TumbleBomb
---@param x integer
---@param y integer
---@param facing integer
function bomb.light(it, x, y, facing)
  it.x, it.y, it.speed_x, it.speed_y, it.spare_x, it.spare_y = x, y, facing * SPEED, 0, 0, 0
  it.is_live, it.is_hurt, it.fuse, it.bounced_at = true, false, bomb.FUSE_FRAMES, -HARMLESS_FRAMES
end

---@param it TumbleBomb
---@param world TumbleWorld
function bomb.move(it, world)
  if not it.is_live then return end
  local is_grounded = body.has_floor(world, it, 0, 0)
  it.speed_y = is_grounded and 0 or min(it.speed_y + feel.fall_gravity, feel.fall_speed)
  it.fuse = it.fuse - 1
  if it.is_hurt or it.fuse == 0 or body.move_across(world, it, is_grounded, 1)
    or terrain.touches(world.terrain.spikes, it.x, it.y, SIZE, SIZE) then
    it.is_live = false
    events.tell(world, "boom", it)
  else
    body.move_upright(world, it, 0)
  end
end

---@param it TumbleBomb
---@param world TumbleWorld
function bomb.meet(it, world)
  local player = world.hero
  if not (it.is_live and player.is_live) or world.clock < it.bounced_at + HARMLESS_FRAMES
    or not body.overlaps(player, it.x - 2, it.y - 1, SIZE + 4, SIZE) then
    return
  end
  if hero.try_bounce(player, it) then
    it.bounced_at = world.clock
    events.tell(world, "bounce", it)
  elseif body.overlaps(player, it.x + 1, it.y + 1, SIZE - 2, SIZE - 2) then
    player.is_hurt, it.is_hurt = true, true
  end
end

return bomb
