-- A creature to bounce on. It is only ever dazed, so a way across is never used up.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")
local hero = require("tumble.rules.hero")
local shuttle = require("tumble.rules.shuttle")

---@class TumbleCritter: TumbleThing
---@field trip TumbleShuttle
---@field clock integer its own, which stands still while it is dazed
---@field dazed_frames integer
---@field is_returning boolean

---@class TumbleCritterKind: TumbleKind
local critter = {}

critter.DAZED_FRAMES = 70
local FRAMES_BETWEEN_BOUNCES = 12

---@param it TumbleCritter
---@param world TumbleWorld
function critter.init(it, world)
  -- Its picture has a margin, for wings and legs.
  it.x, it.y, it.width, it.height = it.x + 2, it.y + 8, 12, 8
  it.trip = shuttle.read(world, it)
end

---@param it TumbleCritter
function critter.reset(it)
  it.clock, it.dazed_frames, it.is_returning = 0, 0, false
end

---@param it TumbleCritter
function critter.move(it)
  if it.dazed_frames > 0 then
    it.dazed_frames = it.dazed_frames - 1
  else
    it.clock = it.clock + 1
    it.x, it.y, it.is_returning = shuttle.place(it.trip, it.clock)
  end
end

---@param it TumbleCritter
---@param world TumbleWorld
function critter.meet(it, world)
  local player = world.hero
  if not player.is_live or not body.meets(it, player)
    or it.dazed_frames > critter.DAZED_FRAMES - FRAMES_BETWEEN_BOUNCES then
    return
  end
  if hero.try_bounce(player, it) or player.is_ball then
    it.dazed_frames = critter.DAZED_FRAMES
    events.tell(world, "bounce", it)
  elseif it.dazed_frames == 0 and body.overlaps(player, it.x + 3, it.y + 2, 6, 5) then
    player.is_hurt = true
  end
end

return critter
