-- Moves everything solid, and with it whatever rides on it or stands in its way.
--
-- All platforms advance together, one pixel at a time, and only then does each body answer. So
-- none can jump over a body, two that travel together never crush what is between them, and the
-- order of the lists cannot matter.

local body = require("tumble.rules.body")
local terrain = require("tumble.rules.terrain")

---@class TumblePlatform: TumbleThing
---@field goal_x integer where it must be at the end of this frame
---@field goal_y integer
---@field step integer its move in the pixel step under way: -1, 0 or 1

---@class TumblePlatformsRules
local platforms = {}

platforms.TOP_SPEED = 8 -- pixels in a frame
local ESCAPE = 3 -- a body that is caught by this many pixels is squeezed out, not crushed

---The platform that the body rides: the one under more of its feet, so that two never both
---carry it. With its middle over firm ground, it rides none.
---@param world TumbleWorld
---@param it TumbleBody
---@return TumblePlatform?
local function carrier_of(world, it)
  if it.speed_y < 0 then return nil end
  local best, widest = nil, 0
  for _, platform in ipairs(world.platforms) do
    if platform.y == it.y + it.height then
      local width = min(it.x + it.width, platform.x + platform.width) - max(it.x, platform.x)
      if width > widest or best and width == widest and platform.id < best.id then
        best, widest = platform, width
      end
    end
  end
  if not best or widest * 2 > it.width then return best end
  local is_on_ground = terrain.touches(world.terrain.solid, it.x, it.y + it.height, it.width, 1)
  return not is_on_ground and best or nil
end

---@param world TumbleWorld
---@param it TumbleBody
---@param axis "x"|"y"
---@param carrier TumblePlatform?
local function answer(world, it, axis, carrier)
  local push, is_pushed = 0, false
  for _, platform in ipairs(world.platforms) do
    if platform.step ~= 0 and body.meets(platform, it) then
      push, is_pushed = push + platform.step, true
    end
  end
  if is_pushed then
    local step_along = axis == "x" and body.step_across or body.step_upright
    if not step_along(world, it, mid(-1, push, 1), ESCAPE) then it.is_hurt = true end
  elseif carrier and carrier.step ~= 0 then
    if axis == "x" then
      body.step_across(world, it, carrier.step, 0)
    elseif not body.has_floor(world, it, 0, 0) then
      it.y = it.y + 1
    end
  end
end

local carriers = {} ---@type (TumblePlatform?)[] by the place of each body

---@param world TumbleWorld
---@param axis "x"|"y"
---@param goal "goal_x"|"goal_y"
---@return boolean moved
local function step_all(world, axis, goal)
  local is_moving = false
  for _, platform in ipairs(world.platforms) do
    platform.step = mid(-1, platform[goal] - platform[axis], 1)
    is_moving = is_moving or platform.step ~= 0
  end
  if not is_moving then return false end
  for i, it in ipairs(world.bodies) do carriers[i] = it.is_live and carrier_of(world, it) or nil end
  for _, platform in ipairs(world.platforms) do platform[axis] = platform[axis] + platform.step end
  for i, it in ipairs(world.bodies) do
    if it.is_live and not it.is_hurt then answer(world, it, axis, carriers[i]) end
  end
  return true
end

---Takes every platform to its goal.
---@param world TumbleWorld
function platforms.move(world)
  repeat
    local moved_across = step_all(world, "x", "goal_x")
    local moved_upright = step_all(world, "y", "goal_y")
  until not (moved_across or moved_upright)
end

return platforms
