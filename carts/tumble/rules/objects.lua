-- Reads the properties of a map's objects, and says which object is at fault.

---@class TumbleObjectsRules
local objects = {}

---@param world TumbleWorld
---@param object MapObject
---@param cause string
function objects.refuse(world, object, cause)
  error(("%s: object %d (%s): %s"):format(world.map.name, object.id, object.class, cause), 0)
end

---@param world TumbleWorld
---@param thing TumbleThing
---@param name string
---@param default number
---@param least number?
---@return number
function objects.number(world, thing, name, default, least)
  local value = thing.object.properties[name] or default
  if type(value) ~= "number" then
    objects.refuse(world, thing.object, name .. " must be a number")
  elseif least and value < least then
    objects.refuse(world, thing.object, name .. " must be at least " .. least)
  end
  return value
end

---A property that is given in seconds.
---@param world TumbleWorld
---@param thing TumbleThing
---@param name string
---@param default number
---@param least number
---@return integer frames
function objects.frames(world, thing, name, default, least)
  return flr(objects.number(world, thing, name, default, least) * 60 + 0.5)
end

---The thing that a property points to.
---@param world TumbleWorld
---@param thing TumbleThing
---@param name string
---@param class string
---@return any
function objects.link(world, thing, name, class)
  local other = world.by_id[thing.object.properties[name]]
  if not other or other.class ~= class then
    objects.refuse(world, thing.object, name .. " must point to a " .. class)
  end
  return other
end

return objects
