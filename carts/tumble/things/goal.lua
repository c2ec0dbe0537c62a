-- The great scallop that ends a level.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")

---@class TumbleGoalKind: TumbleKind
local goal = {}

---@param it TumbleThing
---@param world TumbleWorld
function goal.meet(it, world)
  if not world.is_won and world.hero.is_live and body.meets(it, world.hero) then
    world.is_won = true
    events.tell(world, "goal", it)
  end
end

return goal
