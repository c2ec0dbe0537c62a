-- The end of a run: a jolt, the last moments again slowly, and the result. One press starts the
-- next run at any time after the jolt.

local colours = require("inkstorm.colours")
local patterns = require("inkstorm.patterns")
local records = require("inkstorm.records")
local scene = require("inkstorm.view.scene")
local screens = require("inkstorm.screens")
local steering = require("inkstorm.steering")
local storm = require("inkstorm.storm")
local ui = require("inkstorm.view.ui")

---@class OverScreen: InkScreen
local over = {}

local JOLT_FRAMES, SHOWN_FRAMES, SLOWNESS, PAUSE_FRAMES = 30, 36, 4, 50
local AGAIN_FRAMES = SHOWN_FRAMES * SLOWNESS + PAUSE_FRAMES
local LOWER_BUTTON_TOP = 113

local run, age, was_watched = storm.new(), 0, false
local place ---@type integer?

---@param ended Run
---@param place_won integer?
---@param watched boolean?
function over.enter(ended, place_won, watched)
  run, place, was_watched, age = ended, place_won, watched or false, 0
end

function over.update()
  age = age + 1
  if age < JOLT_FRAMES then return end
  if age == JOLT_FRAMES then sfx(place == 1 and "record" or "rewind") end
  local _, y = pointer.position()
  if steering.pressed(5) or pointer.pressed() and y and y >= LOWER_BUTTON_TOP then
    screens.go(place and "name" or was_watched and "scores" or "title", place)
  elseif steering.pressed(4) or pointer.pressed() then
    screens.go("play")
  end
end

local function draw_jolt()
  local force = records.options.shakes and max(0, 4 - age / 4) or 0
  camera(force * math.sin(age * 2.1), force * math.cos(age * 2.9))
  scene.draw(run, run.frame)
  scene.draw_blot(age)
  camera()
  if records.options.flashes and age < 2 then circfill(64, 65, 54, colours.WHITE) end
end

function over.draw()
  if age < JOLT_FRAMES then return draw_jolt() end
  local frame =
    min(run.frame - SHOWN_FRAMES + (age - JOLT_FRAMES) % AGAIN_FRAMES / SLOWNESS, run.frame)
  scene.draw(run, frame)
  scene.point_out_killer(run, frame)
  ui.shade(0, 25)
  ui.shade(100, 127)
  ui.line(text.get("points", run.score), 2, colours.WHITE)
  local verdict = place == 1 and text.get("record") or place and text.get("place", place)
    or text.get("wave", patterns.wave_at(run.frame))
  ui.line(verdict, 13, place and colours.GOLD or colours.ICE)
  ui.line(steering.prompt("again", 4), 103, colours.WHITE)
  ui.line(steering.prompt(place and "sign" or "back", 5), 115, colours.ICE)
end

return over
