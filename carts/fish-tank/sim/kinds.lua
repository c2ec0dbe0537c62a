-- The facts about each fish, food, plant, rock and piece of equipment.

---@class Kinds
local kinds = {}

---@class FishSpecies
---@field name string
---@field mass number when grown; all its rates go by this
---@field height integer in pixels, when grown
---@field coldest number
---@field warmest number
---@field least_salt number
---@field most_salt number
---@field most_waste number
---@field biggest_change number the share of the water that can be changed without upsetting it
---@field group integer how many of its kind it needs
---@field eats string[] the first is its favourite
---@field temper "calm"|"hunts"|"nips"
---@field grazes boolean?
---@field depth number where it likes to be, from 0 at the top to 1
---@field kick number
---@field glide integer frames between kicks
---@field schooling number
---@field days integer that it lives

---@type FishSpecies[]
kinds.SPECIES = {
  { name = "neon", mass = 1, height = 3, coldest = 21, warmest = 27, least_salt = 0,
    most_salt = 1.5, most_waste = 35, biggest_change = 0.5, group = 4, eats = { "flakes", "worms" },
    temper = "calm", depth = 0.5, kick = 0.7, glide = 42, schooling = 1, days = 300 },
  { name = "guppy", mass = 1, height = 5, coldest = 19, warmest = 29, least_salt = 0,
    most_salt = 7, most_waste = 55, biggest_change = 0.9, group = 1, eats = { "flakes", "worms" },
    temper = "calm", grazes = true, depth = 0.15, kick = 0.55, glide = 36, schooling = 0.3,
    days = 200 },
  { name = "cory", mass = 2, height = 5, coldest = 20, warmest = 27, least_salt = 0,
    most_salt = 1.5, most_waste = 40, biggest_change = 0.75, group = 2,
    eats = { "wafers", "flakes", "pellets", "worms" }, temper = "calm", grazes = true, depth = 1,
    kick = 0.45, glide = 70, schooling = 0.4, days = 500 },
  { name = "rainbow", mass = 3, height = 6, coldest = 21, warmest = 28, least_salt = 0,
    most_salt = 4, most_waste = 40, biggest_change = 0.75, group = 3,
    eats = { "flakes", "pellets", "worms" }, temper = "calm", depth = 0.3, kick = 0.95, glide = 50,
    schooling = 0.8, days = 400 },
  { name = "gourami", mass = 4, height = 8, coldest = 21, warmest = 29, least_salt = 0,
    most_salt = 2, most_waste = 50, biggest_change = 0.75, group = 1,
    eats = { "flakes", "pellets", "wafers" }, temper = "calm", grazes = true, depth = 0.25,
    kick = 0.4, glide = 90, schooling = 0, days = 400 },
  { name = "puffer", mass = 4, height = 7, coldest = 24, warmest = 28, least_salt = 2,
    most_salt = 9, most_waste = 30, biggest_change = 0.5, group = 1, eats = { "worms" },
    temper = "nips", depth = 0.6, kick = 0.35, glide = 35, schooling = 0, days = 600 },
  { name = "angel", mass = 6, height = 14, coldest = 24, warmest = 30, least_salt = 0,
    most_salt = 1.5, most_waste = 35, biggest_change = 0.5, group = 1,
    eats = { "pellets", "flakes", "worms" }, temper = "hunts", depth = 0.4, kick = 0.42,
    glide = 100, schooling = 0.3, days = 600 },
  { name = "discus", mass = 8, height = 12, coldest = 27, warmest = 31, least_salt = 0,
    most_salt = 1, most_waste = 20, biggest_change = 0.25, group = 2, eats = { "pellets", "worms" },
    temper = "calm", depth = 0.5, kick = 0.35, glide = 110, schooling = 0.5, days = 700 },
  { name = "oscar", mass = 16, height = 10, coldest = 22, warmest = 29, least_salt = 0,
    most_salt = 3, most_waste = 55, biggest_change = 0.9, group = 1, eats = { "pellets", "worms" },
    temper = "hunts", depth = 0.6, kick = 0.6, glide = 120, schooling = 0, days = 800 },
}

---@class Food
---@field name string
---@field pieces integer in a pinch
---@field worth number the mass of fish whose stomach one piece fills
---@field sinks number pixels a frame

---@type Food[]
kinds.FOODS = {
  { name = "flakes", pieces = 10, worth = 0.8, sinks = 0.09 },
  { name = "pellets", pieces = 4, worth = 2.5, sinks = 0.2 },
  { name = "worms", pieces = 4, worth = 1.5, sinks = 0.14 },
  { name = "wafers", pieces = 1, worth = 3, sinks = 0.55 },
}

---Width and height are in pixels at size 2, the middle of three.
---@class ThingKind
---@field name string
---@field group "plant"|"rock"|"gear"
---@field rests "floor"|"surface"|"wall"
---@field width integer
---@field height integer
---@field mass number? of a plant
---@field shade number? the share of the light that it keeps from the others
---@field least_light number? hours a day

---@type ThingKind[]
kinds.THINGS = {
  { name = "grass", group = "plant", rests = "floor", width = 14, height = 12, mass = 1.5,
    least_light = 8 },
  { name = "ribbon", group = "plant", rests = "floor", width = 12, height = 56, mass = 3,
    least_light = 6 },
  { name = "sword", group = "plant", rests = "floor", width = 24, height = 28, mass = 3.5,
    least_light = 6 },
  { name = "redstem", group = "plant", rests = "floor", width = 14, height = 38, mass = 2.5,
    least_light = 10 },
  { name = "frogbit", group = "plant", rests = "surface", width = 20, height = 14, mass = 2.5,
    least_light = 6, shade = 0.1 },
  { name = "boulder", group = "rock", rests = "floor", width = 26, height = 15 },
  { name = "crag", group = "rock", rests = "floor", width = 20, height = 30 },
  { name = "slab", group = "rock", rests = "floor", width = 34, height = 10 },
  { name = "airstone", group = "gear", rests = "floor", width = 8, height = 4 },
  { name = "filter", group = "gear", rests = "wall", width = 10, height = 20 },
  { name = "heater", group = "gear", rests = "wall", width = 4, height = 24 },
  { name = "reactor", group = "gear", rests = "wall", width = 8, height = 20 },
  { name = "desalter", group = "gear", rests = "wall", width = 8, height = 16 },
  { name = "feeder", group = "gear", rests = "surface", width = 10, height = 5 },
}

---@generic T
---@param list T[]
---@return table<string, T>
local function by_name(list)
  local index = {}
  for _, kind in ipairs(list) do index[kind.name] = kind end
  return index
end

kinds.species = by_name(kinds.SPECIES) ---@type table<string, FishSpecies>
kinds.food = by_name(kinds.FOODS) ---@type table<string, Food>
kinds.thing = by_name(kinds.THINGS) ---@type table<string, ThingKind>

return kinds
