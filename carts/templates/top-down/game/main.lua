-- Walk with the arrows. Find the key, open the door, and take the gem.
-- The world is world.tmx: edit it under Maps in the studio's map tab, or in Tiled.
-- An object's class says what it does, and a sign's property `says` is its text.

local WALK_SPEED = 0.9

local world = tilemap.open("world")
local walls = world:layer("walls")
local start = world:objects("hero")[1]
local hero = { x = start.x, y = start.y, faces_left = false, is_walking = false }
local keys = 0
local message, message_end = "", 0
world:show(start, false)

---@param words string
local function say(words)
  message, message_end = words, t() + 1.5
end

---What walking into each class of object does. Returning true blocks the way.
---@type table<string, fun(thing: MapObject): boolean?>
local BUMPS = {
  sign = function(sign)
    say(sign.properties.says)
    return true
  end,
  key = function(key)
    world:show(key, false)
    keys = keys + 1
    sfx("take")
  end,
  door = function(door)
    if keys == 0 then
      say("it is locked")
      return true
    end
    world:show(door, false)
    keys = keys - 1
    sfx("open")
  end,
  gem = function(gem)
    world:show(gem, false)
    say("you found the gem!")
    sfx("take")
  end,
}

---Only the hero's feet are solid, so that gaps are easy to enter.
---@param x number
---@param y number
local function step_to(x, y)
  if walls:cells(x + 2, y + 4, 4, 4)() then return end
  for thing in all(world:objects()) do
    local is_near = abs(thing.x - x) < 6 and abs(thing.y - y - 2) < 6
    local bump = thing.visible and is_near and BUMPS[thing.class]
    if bump and bump(thing) then return end
  end
  hero.x, hero.y = x, y
end

function _update60()
  local dx = (btn(1) and 1 or 0) - (btn(0) and 1 or 0)
  local dy = (btn(3) and 1 or 0) - (btn(2) and 1 or 0)
  local speed = dx ~= 0 and dy ~= 0 and WALK_SPEED * 0.7 or WALK_SPEED
  -- One axis at a time, so that the hero slides along a wall.
  step_to(hero.x + dx * speed, hero.y)
  step_to(hero.x, hero.y + dy * speed)
  hero.is_walking = dx ~= 0 or dy ~= 0
  if dx ~= 0 then hero.faces_left = dx < 0 end
end

function _draw()
  cls(world.background)
  camera(mid(0, hero.x - 60, world.width * 8 - 128), mid(0, hero.y - 60, world.height * 8 - 128))
  world:draw()
  spr(hero.is_walking and t() % 0.25 < 0.125 and 2 or 1, hero.x, hero.y, 1, 1, hero.faces_left)
  camera()
  for i = 1, keys do spr(8, i * 9 - 7, 2) end
  if t() < message_end then
    rrectfill(4, 109, 120, 15, 3, 1)
    print(message, 10, 114, 7)
  end
end
