-- A trip there and back, as platforms and creatures make it. The place depends on the clock
-- alone, so things that start in step stay in step.

local objects = require("tumble.rules.objects")

---@class TumbleShuttle
---@field x integer
---@field y integer
---@field dx number
---@field dy number
---@field frames integer for one way
---@field rest integer frames at each end
---@field head_start integer frames

---@class TumbleShuttleRules
local shuttle = {}

---@param world TumbleWorld
---@param thing TumbleThing
---@return TumbleShuttle
function shuttle.read(world, thing)
  return {
    x = thing.x, y = thing.y,
    dx = objects.number(world, thing, "dx", 0), dy = objects.number(world, thing, "dy", 0),
    frames = objects.frames(world, thing, "seconds", 2, 0.05),
    rest = objects.frames(world, thing, "rest", 0, 0),
    head_start = objects.frames(world, thing, "head_start", 0, 0),
  }
end

---@param trip TumbleShuttle
---@param clock integer
---@return integer x
---@return integer y
---@return boolean is_returning
function shuttle.place(trip, clock)
  local leg = trip.frames + trip.rest
  local frame = (clock + trip.head_start) % (2 * leg)
  local share = 0.5 - cos(max(frame % leg - trip.rest, 0) / trip.frames / 2) / 2
  if frame >= leg then share = 1 - share end
  return trip.x + flr(trip.dx * share + 0.5), trip.y + flr(trip.dy * share + 0.5), frame >= leg
end

---@param trip TumbleShuttle
---@param clock integer
---@return boolean
function shuttle.is_at_start(trip, clock)
  return (clock + trip.head_start) % (2 * (trip.frames + trip.rest)) <= trip.rest
end

---@param trip TumbleShuttle
---@return number pixels in a frame, half way along
function shuttle.top_speed(trip)
  return max(abs(trip.dx), abs(trip.dy)) / trip.frames * math.pi / 2
end

return shuttle
