-- The rules make no sound and draw nothing. They tell what happened, and the screen answers.

---@class TumbleEvent
---@field name string
---@field x number the middle of whatever it happened to
---@field y number
---@field source TumbleBox

---@class TumbleEventsRules
local events = {}

---@param world TumbleWorld
---@param name string
---@param source TumbleBox
function events.tell(world, name, source)
  local x, y = source.x + source.width / 2, source.y + source.height / 2
  add(world.events, { name = name, x = x, y = y, source = source })
end

return events
