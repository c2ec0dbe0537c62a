-- One level in play. It knows nothing of pictures, sound or chance, so the same buttons always
-- give the same game.

local events = require("tumble.rules.events")
local hero = require("tumble.rules.hero")
local objects = require("tumble.rules.objects")
local platforms = require("tumble.rules.platforms")
local terrain = require("tumble.rules.terrain")

---An object of the map's `things` layer. Its class names its module in things/.
---@class TumbleThing: TumbleBox
---@field id integer
---@field class string
---@field kind TumbleKind
---@field object MapObject

---A frame has stages, and each reads only what earlier ones wrote. That is why things may be
---updated in any order.
---@class TumbleKind
---@field init? fun(it: any, world: TumbleWorld)
---@field reset? fun(it: any) begins each try, so that every try is the same
---@field prepare? fun(it: any, world: TumbleWorld) runs timers, and sets platforms' goals
---@field move? fun(it: any, world: TumbleWorld) comes after the platforms have moved
---@field meet? fun(it: any, world: TumbleWorld) answers what it now touches

---@class TumbleWorld
---@field map Tilemap
---@field terrain TumbleTerrain
---@field hero TumbleHero
---@field things TumbleThing[]
---@field by_id table<integer, any>
---@field platforms TumblePlatform[]
---@field flowers TumbleFlower[]
---@field bombs TumbleBomb[]
---@field bodies TumbleBody[]
---@field events TumbleEvent[] those of the last step
---@field checkpoint TumbleThing
---@field clock integer frames since this try began
---@field frames_to_retry integer
---@field is_won boolean

---@class TumbleWorldRules
local world = {}

world.RETRY_FRAMES = 24
local KINDS = {}
local CLASSES = "battery,call,cannon,checkpoint,critter,door,flower,goal,mover,shell,socket"
for class in all(split(CLASSES)) do
  KINDS[class] = require("tumble.things." .. class)
end

---@param it TumbleWorld
---@param object MapObject
---@return TumbleThing
local function thing_of(it, object)
  local kind = KINDS[object.class]
    or objects.refuse(it, object, "its class is no module of things/")
  return {
    id = object.id, class = object.class, kind = kind, object = object,
    x = flr(object.x), y = flr(object.y), width = flr(object.width), height = flr(object.height),
  }
end

---@param it TumbleWorld
---@param stage "init"|"reset"|"prepare"|"move"|"meet"
local function run_stage(it, stage)
  local things = it.things
  for i = 1, #things do
    local act = things[i].kind[stage]
    if act then act(things[i], it) end
  end
end

---@param it TumbleWorld
local function stand_at_checkpoint(it)
  hero.place(it.hero, it.checkpoint)
  it.hero.facing = it.checkpoint.object.flip_x and -1 or 1
end

---@param name string a map
---@param checkpoint_id integer? where to start; by default, the checkpoint named `start`
---@return TumbleWorld
function world.open(name, checkpoint_id)
  local map = tilemap.open(name)
  local it = {
    map = map, terrain = terrain.read(map), things = {}, by_id = {}, platforms = {}, flowers = {},
    bombs = {}, bodies = {}, events = {}, clock = 0, frames_to_retry = 0, is_won = false,
  }
  for _, object in ipairs(map:layer("things"):objects()) do
    it.by_id[object.id] = add(it.things, thing_of(it, object))
  end
  run_stage(it, "init")
  run_stage(it, "reset")
  local start = assert(map:object("start"), name .. ".tmx needs a checkpoint named start")
  local asked = it.by_id[checkpoint_id]
  it.checkpoint = asked and asked.class == "checkpoint" and asked or it.by_id[start.id]
  it.hero = add(it.bodies, {})
  stand_at_checkpoint(it)
  return it
end

---Ends this try. The next begins at the checkpoint.
---@param it TumbleWorld
function world.give_up(it)
  if not it.hero.is_live then return end
  it.hero.is_live, it.hero.battery, it.frames_to_retry = false, false, world.RETRY_FRAMES
  events.tell(it, "ouch", it.hero)
end

---@param it TumbleWorld
---@param buttons integer
function world.step(it, buttons)
  for i = #it.events, 1, -1 do it.events[i] = nil end
  if not it.hero.is_live then
    it.frames_to_retry = it.frames_to_retry - 1
    if it.frames_to_retry == 0 then
      it.clock = 0
      run_stage(it, "reset")
      stand_at_checkpoint(it)
      events.tell(it, "retry", it.hero)
    end
  end
  it.clock = it.clock + 1
  run_stage(it, "prepare")
  platforms.move(it)
  if it.hero.is_live and not it.hero.is_hurt then hero.move(it, it.hero, buttons) end
  run_stage(it, "move")
  run_stage(it, "meet")
  if it.hero.is_hurt then world.give_up(it) end
end

return world
