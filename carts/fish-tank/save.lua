-- Keeps the tank. docs/fish-tank.md lists its fields.

local kinds = require("fish-tank.sim.kinds")
local worlds = require("fish-tank.sim.world")

---@class TankSave
local save = {}

---Whether the value has every field of the model, each of the same type, and no number is wild.
---@param value any
---@param model any
---@return boolean
local function is_like(value, model)
  if type(value) ~= type(model) then return false end
  if type(value) == "number" then return value > -1000 and value < 2 ^ 53 end
  for key, part in pairs(type(model) == "table" and model or {}) do
    if not is_like(value[key], part) then return false end
  end
  return true
end

---@param list table
---@param most integer
---@param model table
---@param is_known fun(item: any): any
---@return boolean
local function are_like(list, most, model, is_known)
  for i = 1, #list do
    if i > most or not is_like(list[i], model) or not is_known(list[i]) then return false end
  end
  return true
end

---@param world any
---@return boolean
local function is_sound(world)
  local model = worlds.starter(1)
  worlds.feed(model, "flakes", 0)
  if not is_like(world, worlds.empty()) or world.version ~= model.version then return false end
  for _, sources in pairs(world.flows) do
    for _, rate in pairs(type(sources) == "table" and sources or { "" }) do
      if type(rate) ~= "number" then return false end
    end
  end
  local function is_trouble(name) return name == "" or text.has("trouble_" .. name) end
  return math.type(world.ticks) == "integer" and math.type(world.luck) == "integer"
    and world.luck > 0
    and text.has(world.light.mode) and is_trouble(world.loss.cause)
    and (world.loss.species == "" or kinds.species[world.loss.species] ~= nil)
    and are_like(world.fish, worlds.FISH_MAX, model.fish[1], function(fish)
      return kinds.species[fish.species] and fish.size > 0 and fish.size <= 1
        and is_trouble(fish.trouble) and text.has(fish.doing)
    end)
    and are_like(world.things, worlds.THINGS_MAX, model.things[1], function(thing)
      return kinds.thing[thing.kind] and thing.size >= 1 and thing.size <= 3
        and thing.vigour > 0 and thing.vigour <= 1
    end)
    and are_like(world.food, worlds.FOOD_MAX, model.food[1], function(morsel)
      return kinds.food[morsel.kind]
    end)
    and are_like(world.history, 999, model.water, type)
end

---The tank that was there is kept under another name.
---@return World
function save.start_afresh()
  local old = store.load("tank")
  store.save("tank", nil)
  store.save("set_aside_tank", old)
  return worlds.starter(1 + flr(rnd(30000)))
end

---@return World world, boolean was_damaged
function save.load()
  local world = store.load("tank")
  if world == nil then return worlds.starter(1 + flr(rnd(30000))), false end
  if is_sound(world) then return world, false end
  return save.start_afresh(), true
end

---@param world World
function save.keep(world)
  store.save("tank", world)
end

return save
