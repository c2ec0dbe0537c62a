-- Life in the aquarium, apart from drawing.

local swimming = require("shared.swimming")

---@class Animal: Swimmer
---@field size integer
---@field glide integer frames until the next kick
---@field curious boolean it comes to see the visitor

---@class Tank
---@field animals Animal[]
---@field food { x: number, y: number, frames: integer }[]
---@field on_bite fun(x: number, y: number)
---@field visitor_x number?
local Tank = { TOP = 16, COLUMNS = 40 }
Tank.__index = Tank

local ROCKS = {
  "........................................",
  "........................................",
  "........................................",
  "........................................",
  "........................................",
  "......................####..............",
  ".........##..........######.............",
  "........####..........####..............",
  ".........##.............................",
  "#.................................##...#",
  "##..............##...............####..#",
  "###............####.............#####.##",
  "#####......##########......#############",
  "########################################",
}
local WIDTH = Tank.COLUMNS * 8
local FOOD_MAX, FOOD_FRAMES, SMELL_RANGE, ELBOW_ROOM = 24, 900, 70, 11
local VISITING_RANGE = 56

---How hard each species kicks, how long it glides, and how much it follows its own kind.
local HABITS = {
  fish = { kick = 0.7, glide = 40, schooling = 1 },
  patrol = { kick = 1.1, glide = 60, schooling = 0.2 },
  squid = { kick = 0.9, glide = 90, schooling = 0.4 },
  jellyfish = { kick = 0.25, glide = 110, schooling = 0 },
  crab = { kick = 0.4, glide = 90, schooling = 0, walks = true },
  sponge = { kick = 0, glide = 600, schooling = 0, walks = true },
}

---@type Ground
function Tank.ground(column, row)
  local index = mid(1, column + 1, Tank.COLUMNS)
  return row >= 0 and ROCKS[min(row + 1, #ROCKS)]:sub(index, index) == "#" and "rock" or nil
end

local open = {}
for cell = 0, #ROCKS * Tank.COLUMNS - 1 do
  open[cell] = not Tank.ground(cell % Tank.COLUMNS, cell // Tank.COLUMNS)
end

---@return boolean
function Tank.is_water(x, y)
  return x >= 0 and x < WIDTH and open[(y - Tank.TOP) // 8 * Tank.COLUMNS + x // 8] == true
end

local is_water = Tank.is_water

---@param animal Animal
---@return boolean
local function fits(animal, x, y)
  local reach = animal.size * 4 - 0.5
  local stride = 2 * reach / animal.size -- under a tile, so that no rock slips between the probes
  for probe_x = -reach, reach, stride do
    for probe_y = -reach, reach, stride do
      if not is_water(x + probe_x, y + probe_y) then
        return false
      end
    end
  end
  return true
end

---@param on_bite fun(x: number, y: number)
---@return Tank
function Tank.new(on_bite)
  return setmetatable({ animals = {}, food = {}, on_bite = on_bite }, Tank)
end

---The first few start near the left end, where the visitor comes in. The floor fills faster.
---@param species string
---@param size integer
function Tank:add(species, size)
  local animal = { species = species, size = size, dx = rnd(0.2) - 0.1, dy = 0 }
  animal.glide, animal.curious = flr(rnd(40)), #self.animals % 3 == 0
  local spread = min(WIDTH, 120 + #self.animals * (HABITS[species].walks and 20 or 6))
  repeat
    animal.x, animal.y = rnd(spread), Tank.TOP + rnd(104)
  until fits(animal, animal.x, animal.y)
  while HABITS[species].walks and fits(animal, animal.x, animal.y + 1) do
    animal.y = animal.y + 1
  end
  add(self.animals, animal)
end

---@param x number
---@param y number
---@return boolean dropped
function Tank:feed(x, y)
  local room = #self.food < FOOD_MAX and is_water(x, y)
  if room then
    add(self.food, { x = x, y = y, frames = FOOD_FRAMES })
  end
  return room
end

---@param animal Animal
---@return number? x towards the nearest food that it can smell
---@return number? y
function Tank:smell(animal)
  local best, x, y = SMELL_RANGE, nil, nil
  for _, flake in ipairs(self.food) do
    local distance = abs(flake.x - animal.x) + abs(flake.y - animal.y)
    if distance < best then
      best, x, y = distance, flake.x - animal.x, flake.y - animal.y
    end
  end
  return x, y
end

---@param animal Animal
function Tank:kick(animal)
  local habit = HABITS[animal.species]
  local x, y = self:smell(animal)
  local hungry = x ~= nil
  if not (x and y) then
    x, y = swimming.social_pull(animal, self.animals, ELBOW_ROOM * animal.size, habit.schooling)
    local away = animal.curious and self.visitor_x and self.visitor_x - animal.x or 0
    x = x + (abs(away) > VISITING_RANGE and sgn(away) * 2.5 or 0)
    x, y = x + sgn(animal.dx) * 0.6 + rnd(1.6) - 0.8, (y + rnd(1) - 0.5) * 0.6
  end
  local angle = atan2(x, habit.walks and 0 or y)
  swimming.kick(animal, angle, habit.kick, hungry and 5 or 10, rnd({ -1, 1 }), fits)
  animal.glide = flr(habit.glide * (hungry and 0.3 or 0.7 + rnd(0.6)))
end

---@param animal Animal
function Tank:move(animal)
  local habit = HABITS[animal.species]
  animal.glide = animal.glide - 1
  if animal.glide <= 0 then
    self:kick(animal)
  end
  swimming.coast(animal, habit.walks and 0.01 or 0, fits)
end

---@param x number
---@param y number
---@return boolean
function Tank:is_in_a_mouth(x, y)
  for _, animal in ipairs(self.animals) do
    local dx, dy = animal.x - x, animal.y - y
    if dx * dx + dy * dy < 20 * animal.size * animal.size then
      return true
    end
  end
  return false
end

function Tank:update()
  for _, animal in ipairs(self.animals) do
    self:move(animal)
  end
  for i = #self.food, 1, -1 do
    local flake = self.food[i]
    flake.frames = flake.frames - 1
    if is_water(flake.x, flake.y + 1) then
      flake.y = flake.y + 0.2
    end
    local eaten = flake.frames % 4 == 0 and self:is_in_a_mouth(flake.x, flake.y)
    if eaten then
      self.on_bite(flake.x, flake.y)
    end
    if eaten or flake.frames <= 0 then
      table.remove(self.food, i)
    end
  end
end

return Tank
