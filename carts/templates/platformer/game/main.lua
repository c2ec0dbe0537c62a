-- Run with the arrows, jump with O (Z), and reach the flag.
-- The level is level1.tmx: edit it under Maps in the studio's map tab, or in Tiled.
-- Change these numbers while the game runs, and feel the difference at once.

local RUN_SPEED, GRIP = 1.2, 0.2
local JUMP_SPEED, GRAVITY, FALL_SPEED = 2.9, 0.16, 3
local FORGIVE_FRAMES = 6 -- a jump still counts this long after an edge, or before a landing

---@class PlatformHero
---@field x number the top left corner of an 8 by 8 sprite
---@field y number
---@field dx number
---@field dy number
---@field faces_left boolean
---@field grounded integer frames left in which a jump may start
---@field wants_jump integer frames left in which a press still counts

local level = tilemap.open("level1")
local ground = level:layer("ground")
local start = level:objects("hero")[1]
local coins, was_holding, has_won = 0, false, false

---@return PlatformHero
local function new_hero()
  return {
    x = start.x, y = start.y, dx = 0, dy = 0, faces_left = false, grounded = 0, wants_jump = 0,
  }
end

local hero = new_hero()
level:show(start, false)

---Every tile on the ground layer is solid.
---@param x number
---@param y number
---@return boolean
local function is_blocked(x, y)
  return ground:cells(x + 1, y + 1, 6, 7)() ~= nil
end

---Moves a pixel at a time, so that no speed can pass through a wall.
---@param dx number
---@param dy number
---@return boolean was_stopped
local function slide(dx, dy)
  local steps = ceil(max(abs(dx), abs(dy)))
  for _ = 1, steps do
    local x, y = hero.x + dx / steps, hero.y + dy / steps
    if is_blocked(x, y) then
      hero.y = dy > 0 and ceil(hero.y) or hero.y
      return true
    end
    hero.x, hero.y = x, y
  end
  return false
end

local function run_along()
  local way = (btn(1) and 1 or 0) - (btn(0) and 1 or 0)
  hero.dx = hero.dx + mid(-GRIP, way * RUN_SPEED - hero.dx, GRIP)
  if way ~= 0 then hero.faces_left = way < 0 end
  if slide(hero.dx, 0) then hero.dx = 0 end
  hero.x = mid(0, hero.x, level.width * 8 - 8)
end

local function jump_and_fall()
  hero.grounded = is_blocked(hero.x, hero.y + 1) and FORGIVE_FRAMES or hero.grounded - 1
  hero.wants_jump = btn(4) and not was_holding and FORGIVE_FRAMES or hero.wants_jump - 1
  was_holding = btn(4) == true
  if hero.grounded > 0 and hero.wants_jump > 0 then
    hero.dy, hero.grounded, hero.wants_jump = -JUMP_SPEED, 0, 0
    sfx("jump")
  end
  -- Letting go early makes a lower jump.
  hero.dy = min(hero.dy + GRAVITY * (hero.dy < 0 and not btn(4) and 2.5 or 1), FALL_SPEED)
  if slide(0, hero.dy) then hero.dy = 0 end
end

---@param thing MapObject
local function touch(thing)
  if thing.class == "coin" then
    level:show(thing, false)
    coins = coins + 1
    sfx("coin")
  elseif thing.class == "spikes" and hero.y > thing.y - 3 then
    hero = new_hero()
    sfx("ouch")
  elseif thing.class == "flag" then
    has_won = true
  end
end

function _update60()
  if has_won then
    if btnp(5) then run() end
    return
  end
  run_along()
  jump_and_fall()
  for thing in all(level:objects()) do
    local is_near = abs(thing.x - hero.x) < 6 and abs(thing.y - hero.y) < 7
    if thing.visible and is_near then touch(thing) end
  end
  if hero.y > level.height * 8 then hero = new_hero() end
end

function _draw()
  cls(level.background)
  camera(mid(0, hero.x - 60, level.width * 8 - 128), mid(0, hero.y - 72, level.height * 8 - 128))
  level:draw()
  local is_striding = hero.dy ~= 0 or hero.dx ~= 0 and t() % 0.25 < 0.125
  spr(is_striding and 2 or 1, hero.x, hero.y, 1, 1, hero.faces_left)
  camera()
  print("coins " .. coins .. "/" .. #level:objects("coin"), 3, 3, 1)
  if has_won then
    rrectfill(20, 54, 88, 15, 3, 1)
    print("well done!  ❎ again", 25, 59, 7)
  end
end
