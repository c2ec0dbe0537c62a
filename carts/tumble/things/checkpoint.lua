-- A lantern. The hero comes back to the last one passed, and faces the way that it does.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")
local terrain = require("tumble.rules.terrain")

---@class TumbleCheckpoint: TumbleThing
---@field reach integer pixels above it

---@class TumbleCheckpointKind: TumbleKind
local checkpoint = {}

local REACH_UP = 48 -- so that a jump over it still counts

---Its reach ends at a roof, or it would be lit from the floor above.
---@param it TumbleCheckpoint
---@param world TumbleWorld
function checkpoint.init(it, world)
  it.reach = terrain.clearance(world.terrain, it.x + it.width // 2, it.y, -1, REACH_UP)
end

---@param it TumbleCheckpoint
---@param world TumbleWorld
function checkpoint.meet(it, world)
  if world.checkpoint ~= it and world.hero.is_live
    and body.overlaps(world.hero, it.x, it.y - it.reach, it.width, it.height + it.reach) then
    world.checkpoint = it
    events.tell(world, "checkpoint", it)
  end
end

return checkpoint
