-- Fish Tank: an aquarium to keep. sim/ is the tank itself, and knows nothing of the rest.

local clock = require("fish-tank.sim.clock")
local light = require("fish-tank.view.light")
local save = require("fish-tank.save")
local scene = require("fish-tank.view.scene")
local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")
local worlds = require("fish-tank.sim.world")

local SAVE_FRAMES = 5 * 60
local frames_unsaved = 0

function _init()
  audio.reverb("sfx", 0.25)
  if state.was_damaged then
    state.go("question", "damaged")
  elseif store.load("tank") == nil then
    state.go("question", "welcome")
  else
    state.watch()
  end
end

local function pass_time()
  local world, speed, events = state.world, state.SPEEDS[state.speed], {}
  local count, loss, done = #world.fish, world.loss, world.change.done
  for _ = 1, speed.steps do clock.step(world, speed.ticks, events) end
  if events.bite then sfx("bite", { x = events.bite.x, y = 64 }) end
  if world.loss ~= loss then sfx(events.gulp and "gulp" or "loss") end
  if #world.fish > count then sfx("birth") end
  if done < 0.5 and world.change.done >= 0.5 then sfx("fill") end
  -- At the highest speed a day is over before a tune has begun.
  music((worlds.is_lit(world) or state.speed == 3) and "daylight" or "moonlight", { fade = 5 })
  scene.update(world, events)
end

function _update60()
  widgets.update(state.screen)
  pass_time()
  light.update(state.world, state.screen.is_panel)
  frames_unsaved = frames_unsaved + 1
  if frames_unsaved >= SAVE_FRAMES or widgets.was_let_go then
    frames_unsaved = 0
    save.keep(state.world)
  end
end

function _draw()
  scene.draw(state.world, state.shows_trails)
  state.screen.draw()
  widgets.draw(state.screen)
end
