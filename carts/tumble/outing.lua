-- The level that is being played, with all that goes round its rules: the save, the picture and
-- the sound. The screens for playing and for fishing share it.

local body = require("tumble.rules.body")
local effects = require("tumble.view.effects")
local events = require("tumble.rules.events")
local levels = require("tumble.levels")
local progress = require("tumble.progress")
local scene = require("tumble.view.scene")
local socket = require("tumble.things.socket")
local sound = require("tumble.sound")
local world = require("tumble.rules.world")

---@class TumbleOuting
---@field world TumbleWorld
---@field number integer
---@field level TumbleLevel
---@field place TumblePlace
---@field zones table<string, MapObject|false> by class: the one that the hero is in
---@field shells integer
---@field shells_total integer
local outing = {}

local ZONE_CLASSES = { "talk", "mood", "echo", "secret", "pond" }
local zones_by_class = {} ---@type table<string, MapObject[]>
local is_wet = false

local function find_zones()
  for _, class in ipairs(ZONE_CLASSES) do
    outing.zones[class] = false
    for _, zone in ipairs(zones_by_class[class]) do
      if body.meets(zone, outing.world.hero) then outing.zones[class] = zone end
    end
  end
end

---Goes on from wherever the level was left.
---@param number integer
function outing.begin(number)
  local place = progress.visit(number)
  outing.number, outing.level, outing.place, outing.zones = number, levels[number], place, {}
  outing.world = world.open(outing.level.name, place.checkpoint)
  for _, id in ipairs(place.powered) do
    local thing = outing.world.by_id[id]
    if thing and thing.class == "socket" then socket.power(thing) end
  end
  for _, class in ipairs(ZONE_CLASSES) do
    zones_by_class[class] = outing.world.map:objects(class)
  end
  outing.shells, outing.shells_total = progress.shells_in(outing.level)
  find_zones()
  scene.begin(outing.world, outing.level)
  sound.begin(outing.level, outing.zones)
end

---@param event TumbleEvent
local function record(event)
  local place, source = outing.place, event.source --[[@as TumbleThing]]
  if event.name == "shell" then
    progress.take_shell(outing.level, source.id)
    outing.shells = progress.shells_in(outing.level)
    return
  elseif event.name == "goal" then
    progress.clear_level(outing.number)
  elseif event.name == "checkpoint" then
    place.checkpoint = source.id
  elseif event.name == "power" then
    add(place.powered, source.id)
  elseif event.name == "ouch" then
    place.falls, progress.now.falls = place.falls + 1, progress.now.falls + 1
  else
    return
  end
  progress.save()
end

---Water changes no rule, so its splash is told from here.
local function splash()
  local player = outing.world.hero
  local was_wet = is_wet
  is_wet = outing.world.map:layer("water"):pixel(player.x + 4, player.y + player.height - 1) ~= nil
  if is_wet and not was_wet then events.tell(outing.world, "plop", player) end
end

---@param buttons integer
function outing.step(buttons)
  if not outing.world.is_won then outing.place.frames = outing.place.frames + 1 end
  world.step(outing.world, buttons)
  find_zones()
  splash()
  for _, event in ipairs(outing.world.events) do
    record(event)
    effects.answer(event)
    sound.answer(event)
  end
  scene.update(outing.zones.secret ~= false)
  sound.update(outing.world, outing.zones)
end

return outing
