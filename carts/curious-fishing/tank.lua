-- Life in the aquarium, apart from drawing. A swimmer picks a direction, kicks, and glides until it
-- has slowed down. It thinks only when it kicks, which keeps a full tank cheap.

---@class Animal
---@field species string
---@field size integer
---@field x number of its centre
---@field y number
---@field dx number
---@field dy number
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
local FOOD_MAX, FOOD_FRAMES, SMELL_RANGE, SIGHT_RANGE, ELBOW_ROOM = 24, 900, 70, 36, 11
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

---Away from anyone too near, and towards and along with its own kind.
---@param animal Animal
---@return number x
---@return number y
function Tank:social_pull(animal)
  local x, y, friends, toward_x, toward_y = 0, 0, 0, 0, 0
  for _, other in ipairs(self.animals) do
    local dx, dy = other.x - animal.x, other.y - animal.y
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance > 0 and distance < ELBOW_ROOM * max(animal.size, other.size) then
      x, y = x - dx / distance * 0.7, y - dy / distance * 0.7
    elseif distance > 0 and distance < SIGHT_RANGE and other.species == animal.species then
      friends = friends + 1
      toward_x, toward_y = toward_x + dx / 30 + other.dx * 4, toward_y + dy / 30 + other.dy * 4
    end
  end
  local weight = HABITS[animal.species].schooling / max(1, friends)
  return x + toward_x * weight, y + toward_y * weight
end

---@param animal Animal
function Tank:kick(animal)
  local habit = HABITS[animal.species]
  local x, y = self:smell(animal)
  local hungry = x ~= nil
  if not (x and y) then
    x, y = self:social_pull(animal)
    local away = animal.curious and self.visitor_x and self.visitor_x - animal.x or 0
    x = x + (abs(away) > VISITING_RANGE and sgn(away) * 2.5 or 0)
    x, y = x + sgn(animal.dx) * 0.6 + rnd(1.6) - 0.8, (y + rnd(1) - 0.5) * 0.6
  end
  -- Looks ahead, and turns ever further to either side until the way is clear.
  local angle, side = atan2(x, habit.walks and 0 or y), rnd({ -1, 1 })
  local ahead = hungry and 5 or 10
  for turn = 1, 8 do
    if fits(animal, animal.x + cos(angle) * ahead, animal.y + sin(angle) * ahead) then
      break
    end
    angle, side = angle + side * turn / 8, -side
  end
  animal.dx, animal.dy = cos(angle) * habit.kick, sin(angle) * habit.kick
  animal.glide = flr(habit.glide * (hungry and 0.3 or 0.7 + rnd(0.6)))
end

---@param animal Animal
function Tank:move(animal)
  local habit = HABITS[animal.species]
  animal.glide = animal.glide - 1
  if animal.glide <= 0 then
    self:kick(animal)
  end
  animal.dx, animal.dy = animal.dx * 0.975, animal.dy * 0.975 + (habit.walks and 0.01 or 0)
  local x, y = animal.x + animal.dx, animal.y + animal.dy
  if fits(animal, x, y) then
    animal.x, animal.y = x, y
  elseif fits(animal, x, animal.y) then
    animal.x, animal.dy = x, 0
  else
    animal.dx = -animal.dx * 0.3
  end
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
