-- All that there is to know about a tank, as plain data, so that saving it is one call. Even its
-- luck is in there, and so a saved tank goes on exactly as an unsaved one.

local kinds = require("fish-tank.sim.kinds")

---@class Worlds
local worlds = {}

worlds.TOP, worlds.BOTTOM, worlds.LEFT, worlds.RIGHT = 14, 115, 2, 125 -- of the water, in pixels
worlds.HOUR = 1200 -- ticks, each of which is a frame when time is not hurried
worlds.DAY = 24 * worlds.HOUR
worlds.FISH_MAX, worlds.THINGS_MAX, worlds.FOOD_MAX = 200, 40, 160
worlds.FRY_SIZE = 0.5

---@class Fish: Swimmer
---@field size number from 0.3 to 1
---@field days number of its life so far
---@field hunger number from 0 to 1, as are the next two
---@field stress number
---@field health number
---@field glide integer frames until the next kick
---@field doing "swimming"|"feeding"|"hunting"|"grazing"|"sleeping"
---@field trouble string what it lacks most, or ""

---@class Thing
---@field kind string
---@field x number
---@field y number of one on the wall
---@field size integer 1 to 3
---@field is_flipped boolean
---@field vigour number a plant's, from 0.3 to 1

---@class Morsel
---@field kind string
---@field x number
---@field y number
---@field worth number that is left
---@field hours number since it was dropped

---@class World
---@field version integer
---@field luck integer
---@field ticks integer since the first midnight
---@field fish Fish[]
---@field things Thing[]
---@field food Morsel[]
---@field sand number[] the y of its top at each x, from 1
---@field floor number[] the same for sand and rocks together
---@field water table<string, number>
---@field flows table<string, table<string, number>> what each source has lately added a day
---@field history table<string, number>[] the water, hour by hour
---@field light { mode: "timer"|"on"|"off", from: integer, hours: integer }
---@field change { share: number, done: number } a change of water, which is over when done is 1
---@field rules table<string, boolean>
---@field loss { species: string, cause: string, ticks: integer } the last death, if any

---@return World
function worlds.empty()
  local world = {
    version = 1, luck = 1, ticks = 9 * worlds.HOUR, fish = {}, things = {}, food = {}, sand = {},
    floor = {}, flows = {}, history = {}, light = { mode = "timer", from = 7, hours = 14 },
    water = { oxygen = 8, co2 = 4, nutrients = 12, waste = 5, algae = 2, warmth = 23, salt = 0 },
    change = { share = 0, done = 1 }, loss = { species = "", cause = "", ticks = 0 },
    rules = { hunger = true, stress = true, death = true, chemistry = true },
  }
  for x = 1, 128 do world.sand[x] = 104 + 2.5 * math.sin(x / 19 + 3.6) + 1.2 * math.sin(x / 7) end
  worlds.settle(world)
  return world
end

---A number from 0 up to `limit`.
---@param world World
---@param limit number
---@return number
function worlds.chance(world, limit)
  world.luck = (world.luck * 48271) % 2147483647
  return world.luck / 2147483647 * limit
end

---@param world World
---@return number
function worlds.hour(world)
  return world.ticks % worlds.DAY / worlds.HOUR
end

---@param world World
---@return integer
function worlds.light_hours(world)
  return world.light.mode == "timer" and world.light.hours or world.light.mode == "on" and 24 or 0
end

---@param world World
---@return boolean
function worlds.is_lit(world)
  return (worlds.hour(world) - world.light.from) % 24 < worlds.light_hours(world)
end

---The y of the water's top, which falls and rises again during a change.
---@param world World
---@return number
function worlds.surface(world)
  local drained = world.change.share * (1 - abs(2 * world.change.done - 1))
  return worlds.TOP + (100 - worlds.TOP) * drained
end

---@param heights number[]
---@param x number
---@return number
function worlds.height_at(heights, x)
  return heights[math.floor(x) + 1] or worlds.BOTTOM
end

---How much larger than its kind's figures it is, across.
---@param thing Thing
---@return number
function worlds.scale(thing)
  return (0.4 + 0.3 * thing.size) * (0.5 + thing.vigour / 2)
end

---@param world World
---@param thing Thing
---@return number left, number top, number right, number bottom
function worlds.box(world, thing)
  local kind, scale = kinds.thing[thing.kind], worlds.scale(thing)
  local half, height = kind.width * scale / 2, kind.height * scale
  local top = kind.rests == "floor" and worlds.height_at(world.sand, thing.x) + 2 - height
    or kind.rests == "wall" and thing.y - height / 2
    or kind.group == "plant" and worlds.surface(world) - 1 or worlds.TOP - 4
  return thing.x - half, top, thing.x + half, top + height
end

---Call it after changing the sand or a rock. A rock counts as a dome, so nothing can be shut in.
---@param world World
function worlds.settle(world)
  for x = 1, 128 do world.floor[x] = world.sand[x] end
  for _, thing in ipairs(world.things) do
    if kinds.thing[thing.kind].group == "rock" then
      local left, top, right, bottom = worlds.box(world, thing)
      for x = max(1, ceil(left)), min(128, flr(right)) do
        local across = (x - thing.x) / (right - thing.x)
        world.floor[x] = min(world.floor[x], top + (bottom - top) * across * across)
      end
    end
  end
end

---@param fish Fish
---@return number
function worlds.mass(fish)
  return kinds.species[fish.species].mass * fish.size * fish.size
end

---@param world World
---@param species string
---@param x number
---@param y number
---@param size number
---@return Fish? fish unless the tank has all that it can hold
function worlds.add_fish(world, species, x, y, size)
  if #world.fish >= worlds.FISH_MAX then return nil end
  return add(world.fish, {
    species = species, x = mid(6, x, 121), y = y, dx = worlds.chance(world, 0.4) - 0.2, dy = 0,
    size = size, days = worlds.chance(world, 60) * (size - 0.3), hunger = 0.3, stress = 0,
    health = 1, glide = flr(worlds.chance(world, 40)), doing = "swimming", trouble = "",
  })
end

---@param world World
---@param kind string
---@param x number
---@param size integer
---@return Thing? thing unless the tank has all that it can hold
function worlds.add_thing(world, kind, x, size)
  if #world.things >= worlds.THINGS_MAX then return nil end
  local thing = { kind = kind, x = x, y = 40, size = size, is_flipped = false, vigour = 1 }
  add(world.things, thing)
  worlds.settle(world)
  return thing
end

---@param world World
---@param kind string
---@param x number
function worlds.feed(world, kind, x)
  local food = kinds.food[kind]
  for _ = 1, min(food.pieces, worlds.FOOD_MAX - #world.food) do
    add(world.food, {
      kind = kind, x = mid(6, x + worlds.chance(world, 18) - 9, 121),
      y = worlds.TOP - worlds.chance(world, 3), worth = food.worth, hours = 0,
    })
  end
end

---Raises or lowers the sand towards y, most at x and less to either side.
---@param world World
---@param x number
---@param y number
function worlds.sculpt(world, x, y)
  for at = max(1, flr(x) - 12), min(128, flr(x) + 14) do
    local weight = 0.07 * max(0, 1 - ((at - 1 - x) / 13) ^ 2) ^ 2
    world.sand[at] = world.sand[at] + (mid(78, y, 112) - world.sand[at]) * weight
  end
  worlds.settle(world)
end

---A few hardy fish and plants, which need nothing but their food.
---@param luck integer from 1
---@return World
function worlds.starter(luck)
  local world = worlds.empty()
  world.luck = luck
  for _, place in ipairs({
    { "ribbon", 11, 3 }, { "ribbon", 22, 2 }, { "ribbon", 117, 2 }, { "redstem", 104, 2 },
    { "crag", 88, 2 }, { "sword", 40, 2 }, { "boulder", 27, 1 }, { "slab", 101, 1 },
    { "grass", 66, 2 }, { "frogbit", 98, 2 }, { "feeder", 60, 2 },
  }) do
    worlds.add_thing(world, place[1], place[2], place[3])
  end
  for i, species in ipairs(split("neon,neon,neon,neon,neon,neon,guppy,guppy,cory,cory,gourami")) do
    worlds.add_fish(world, species, 25 + 7 * i,
      22 + 70 * kinds.species[species].depth + i % 3 * 4, 1)
  end
  return world
end

return worlds
