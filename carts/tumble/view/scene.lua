-- A level's picture, from the back to the front.

local actor = require("tumble.view.actor")
local colours = require("tumble.colours")
local follow = require("tumble.view.follow")
local lamps = require("tumble.view.lamps")
local light = require("tumble.view.light")
local particles = require("tumble.view.particles")
local progress = require("tumble.progress")
local props = require("tumble.view.props")
local sprites = require("tumble.view.sprites")

---@class TumbleScene
local scene = {}

local MOTES = 14
local world, level ---@type TumbleWorld, TumbleLevel
local layers = {} ---@type table<string, Layer>
local glows, signs ---@type MapObject[], MapObject[]
local is_uncovered = false

---@param new_world TumbleWorld
---@param new_level TumbleLevel
function scene.begin(new_world, new_level)
  world, level, is_uncovered = new_world, new_level, false
  for name in all(split("behind,water,ground,cover")) do layers[name] = world.map:layer(name) end
  glows, signs = world.map:objects("glow"), world.map:objects("sign")
  particles.clear()
  lamps.begin(world)
  follow.snap(world)
  actor.snap(world.hero)
end

---@param is_in_secret boolean
function scene.update(is_in_secret)
  is_uncovered = is_in_secret
  for _, event in ipairs(world.events) do
    if event.name == "retry" then
      follow.snap(world)
      actor.snap(world.hero)
    end
  end
  if world.hero.is_live then follow.update(world) end
  actor.update(world)
  lamps.update()
  particles.update()
end

local function shine()
  light.begin()
  light.pool(actor.wick_x, actor.wick_y, 20 + flr(1.5 * sin(world.clock / 120)))
  for _, glow in ipairs(glows) do
    if follow.sees(glow.x, glow.y, 20) then light.pool(glow.x, glow.y, 13) end
  end
  lamps.shine()
  light.finish()
end

---Pollen or dust, which drifts through a screenful that repeats.
local function draw_motes()
  for i = 1, MOTES do
    local drift = world.clock * (0.05 + i % 3 * 0.04)
    local x = (i * 47 - drift - follow.x * 1.2) % 128 + follow.x
    local y = (i * 83 + 6 * sin(drift / 30 + i / 5) - follow.y * 1.2) % 128 + follow.y
    pset(x, y, level.is_dark and colours.SLATE or colours.GOLD)
  end
end

---@param draw_hero fun(world: TumbleWorld)? in place of the usual picture
function scene.draw(draw_hero)
  cls(world.map.background)
  follow.look(progress.now.shakes)
  layers.behind:draw()
  if level.is_dark then shine() end
  lamps.draw(colours.PURPLE)
  for _, sign in ipairs(signs) do sprites.sheet:spr(sprites.SIGN, sign.x, sign.y) end
  draw_motes()
  layers.water:draw()
  props.draw(world, level)
  layers.ground:draw()
  if not is_uncovered then layers.cover:draw() end
  particles.draw()
  actor.draw_wick(actor.wick_x, actor.wick_y, actor.wick_x > world.hero.x + 4);
  (draw_hero or actor.draw_hero)(world)
  camera()
end

return scene
