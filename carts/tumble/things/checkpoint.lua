-- A lantern. The hero comes back to the last one passed.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")

---@class TumbleCheckpointKind: TumbleKind
local checkpoint = {}

local REACH_UP = 48 -- so that a jump over it still counts

---@param it TumbleThing
---@param world TumbleWorld
function checkpoint.meet(it, world)
  if world.checkpoint ~= it and world.hero.is_live
    and body.overlaps(world.hero, it.x, it.y - REACH_UP, it.width, it.height + REACH_UP) then
    world.checkpoint = it
    events.tell(world, "checkpoint", it)
  end
end

return checkpoint
