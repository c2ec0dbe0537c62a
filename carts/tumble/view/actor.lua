-- The hero's picture, and the firefly who keeps them company.

local colours = require("tumble.colours")
local particles = require("tumble.view.particles")
local sprites = require("tumble.view.sprites")
local terrain = require("tumble.rules.terrain")

---@class TumbleActor
---@field wick_x number
---@field wick_y number
local actor = { wick_x = 0, wick_y = 0 }

local PUFF = {
  colours = { colours.CREAM, colours.STEEL }, count = 1, speed = 0.2, frames = 14, radius = 1.4,
  gravity = -0.02,
}
local STREAK = {
  colours = { colours.GOLD, colours.ORANGE }, count = 1, speed = 0, frames = 10, radius = 3,
}
local squash, stride = 0, 0

---@param amount number
function actor.squash(amount)
  squash = amount
end

---@param hero TumbleHero
function actor.snap(hero)
  actor.wick_x, actor.wick_y = hero.x - 8, hero.y - 10
end

---@param world TumbleWorld
function actor.update(world)
  local hero = world.hero
  squash, stride = abs(squash) > 0.06 and squash * 0.82 or 0, stride + abs(hero.speed_x)
  actor.wick_x = actor.wick_x + (hero.x + 4 - hero.facing * 13 - actor.wick_x) * 0.09
  actor.wick_y = actor.wick_y + (hero.y - 11 + 4 * sin(world.clock / 90) - actor.wick_y) * 0.06
  if not hero.is_live then return end
  local x, feet = hero.x + hero.width / 2, hero.y + hero.height
  if hero.is_ball and abs(hero.speed_x) > 1.4 then
    particles.spray(STREAK, x, feet - 4)
  elseif hero.is_sliding and world.clock % 5 == 0 then
    particles.spray(PUFF, x + hero.wall * 4, hero.y + 2)
  elseif hero.is_grounded and abs(hero.speed_x) > 0.8 and world.clock % 12 == 0 then
    particles.spray(PUFF, x - hero.facing * 3, feet - 1)
  end
end

---@param hero TumbleHero
---@param clock integer
---@return integer
local function pose(hero, clock)
  if hero.is_ball then return sprites.BALL + flr(stride / 4) % 8 end
  if hero.is_sliding then return sprites.SLIDE end
  if not hero.is_grounded then return hero.speed_y < 0 and sprites.RISE or sprites.FALL end
  if abs(hero.speed_x) > 0.3 then return sprites.RUN + flr(stride / 6) % 4 end
  return clock % 200 < 8 and sprites.BLINK or sprites.IDLE + clock // 36 % 2
end

---The hero's box rests on a slope by its corner, so the picture is lowered to meet the ground.
---@param world TumbleWorld
---@return integer
local function sink(world)
  local hero = world.hero
  if not hero.is_grounded then return 0 end
  for depth = 0, hero.width // 2 do
    if terrain.touches(world.terrain.solid, hero.x + 3, hero.y + hero.height + depth, 2, 1) then
      return depth
    end
  end
  return 0
end

---@param world TumbleWorld
function actor.draw_hero(world)
  local hero = world.hero
  local x, feet = hero.x + hero.width // 2, hero.y + hero.height + sink(world)
  if hero.is_live then
    local facing = hero.is_sliding and -hero.wall or hero.facing
    sprites.stand(pose(hero, world.clock), x, feet, squash, facing < 0)
  elseif world.frames_to_retry > 12 then
    sprites.sheet:sprite(sprites.OUCH, x, feet - 8, 0, (world.frames_to_retry - 10) / 10)
  end
  if hero.battery then sprites.stand(sprites.BATTERY, x, feet - 11 + flr(squash * 10), 0) end
end

---@param x number
---@param y number
---@param is_flipped boolean?
function actor.draw_wick(x, y, is_flipped)
  sprites.sheet:spr(sprites.WICK + flr(time() * 10) % 2, x - 8, y - 8, 1, 1, is_flipped)
end

return actor
