-- A level cut into stretches, each from one lantern to the next in the order of their ids.

local socket = require("tumble.things.socket")
local world = require("tumble.rules.world")

local stretches = {}

local NEARBY = 56
local AIMS = { shell = true, battery = true, socket = true, checkpoint = true, goal = true }
local LISTS = { "things", "platforms", "flowers", "bombs", "bodies" }

---@class TumbleStretch
---@field name string that of its lantern
---@field from integer its lantern's id
---@field to integer the id of the next lantern, or of the goal
---@field left integer this and the next three bound its things
---@field top integer
---@field right integer
---@field bottom integer

---@param level TumbleWorld
---@return TumbleStretch[]
function stretches.of(level)
  local list = {}
  for _, it in ipairs(level.things) do
    local last = list[#list]
    if last and not last.to then
      last.left, last.right = min(last.left, it.object.x), max(last.right, it.object.x)
      last.top, last.bottom = min(last.top, it.object.y), max(last.bottom, it.object.y)
      if it.class == "checkpoint" or it.class == "goal" then last.to = it.id end
    end
    if it.class == "checkpoint" then
      add(list, {
        name = it.object.name, from = it.id, left = it.x, right = it.x, top = it.y, bottom = it.y,
      })
    end
  end
  return list
end

---@param stretch TumbleStretch
---@param x number
---@param y number
---@return boolean
function stretches.is_near(stretch, x, y)
  return x >= stretch.left - NEARBY and x <= stretch.right + NEARBY
    and y >= stretch.top - NEARBY and y <= stretch.bottom + NEARBY
end

---What must be done on the way, in order.
---@param level TumbleWorld
---@param stretch TumbleStretch
---@param takes_shells boolean?
---@return TumbleThing[]
function stretches.aims(level, stretch, takes_shells)
  local aims = {}
  for id = stretch.from + 1, stretch.to do
    local it = level.by_id[id]
    if it and AIMS[it.class] and (takes_shells or it.class ~= "shell") then add(aims, it) end
  end
  return aims
end

---A world that shares with `level` the things that `is_kept` chooses, and so steps faster.
---@param level TumbleWorld
---@param is_kept fun(it: TumbleThing): boolean
---@return TumbleWorld
function stretches.part(level, is_kept)
  local part = {}
  for key, value in pairs(level) do part[key] = value end
  for _, list in ipairs(LISTS) do
    part[list] = {}
    for _, it in ipairs(level[list]) do
      if not it.object or is_kept(it) then add(part[list], it) end
    end
  end
  return part
end

---The stretch as a player finds it after a fall: its own things, with earlier doors open.
---@param name string
---@param stretch TumbleStretch
---@param is_kept (fun(it: TumbleThing): boolean)?
---@return TumbleWorld
function stretches.afresh(name, stretch, is_kept)
  local level = world.open(name, stretch.from)
  for _, it in ipairs(level.things) do
    if it.class == "socket" and it.id < stretch.from then socket.power(it) end
  end
  local part = stretches.part(level, function(it)
    return it.id > stretch.from and it.id <= stretch.to and (not is_kept or is_kept(it))
  end)
  world.step(part, 0)
  return part
end

---@param part TumbleWorld
---@param stretch TumbleStretch
---@return boolean
function stretches.is_passed(part, stretch)
  return part.is_won or part.checkpoint.id == stretch.to
end

---Returns functions that copy all that changes in the world to a list, and back.
---@param part TumbleWorld
---@return fun(): any[]
---@return fun(values: any[])
function stretches.keeper(part)
  local FIXED = { id = 1, class = 1, kind = 1, object = 1, width = 1, trip = 1 }
  local STILL = { shell = 1, flower = 1, checkpoint = 1, cannon = 1, battery = 1, socket = 1 }
  local PLACE = { x = 1, y = 1, height = 1 }
  local owners, keys = {}, {}
  for _, owner in ipairs({ part, part.hero, unpack(part.things) }) do
    for key in pairs(owner) do
      if not FIXED[key] and not (STILL[owner.class] and PLACE[key]) then
        add(owners, owner)
        add(keys, key)
      end
    end
  end
  return function()
    local values = {}
    for i = 1, #keys do values[i] = owners[i][keys[i]] end
    return values
  end, function(values)
    for i = 1, #keys do owners[i][keys[i]] = values[i] end
  end
end

return stretches
