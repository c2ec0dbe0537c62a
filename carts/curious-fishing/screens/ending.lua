-- After the last boss: the tow home through the night, and the harbour at dawn.

local app = require("curious-fishing.app")
local backdrop = require("curious-fishing.view.backdrop")
local boat = require("curious-fishing.view.boat")
local input = require("curious-fishing.input")
local lettering = require("curious-fishing.view.lettering")
local particles = require("curious-fishing.view.particles")
local progress = require("curious-fishing.progress")
local sea = require("curious-fishing.view.sea")
local sound = require("curious-fishing.sound")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")
local wipe = require("curious-fishing.view.wipe")

---@class fishing.screens.ending
local ending = {}

local NIGHT, DAWN, SURFACE, SCENE_FRAMES = 3, 2, 58, 400
local WORDS = ui.field(4, 120, "centre", { height = 3 * ui.ROW })
local SCORE_WORDS_TOP = 92
local PIER_LEFT, PIER_TOP = 72, 47

local scene, frame = 1, 0
---@type State
local won

---The giant follows on the line, beating its arms.
---@param boat_x number where the boat lowers its line
---@param pose Pose
local function draw_tow(boat_x, pose)
  local rod_y = boat.draw(boat_x, SURFACE, pose)
  sea.draw_waves(SURFACE, scene == 1 and frame * 0.5 or 0)
  local x, y = boat_x - 26 + sin(frame / 110) * 2, SURFACE + 18 + sin(frame / 170) * 2
  line(boat_x, rod_y, x + 14, y, 7)
  sprites.portrait("big squid", x, y, 2, -0.25)
end

local function draw_night()
  theme.use(NIGHT)
  sea.draw_sky(0, SURFACE)
  sea.draw_water(SURFACE, frame * 0.5)
  backdrop.draw_schools(SURFACE - 10)
  draw_tow(14 + frame * 0.19, { straining = true })
end

---@param height number how far the sun has risen, from 0 to 1
local function draw_harbour(height)
  theme.use(DAWN)
  sea.draw_sky(0, SURFACE, 1)
  circfill(26, SURFACE + 8 - height * 26, 11, 10)
  circfill(26, SURFACE + 8 - height * 26, 9, 7)
  sea.draw_water(SURFACE)
  spr(sprites.PROPS.lighthouse, 114, PIER_TOP - 16, 2, 2)
  for x = PIER_LEFT, 127, 8 do
    spr(sprites.BUILT.timber.blocks[1], x, PIER_TOP, 1, 0.375)
    for y = PIER_TOP + 3, x % 24 == 0 and 90 or 0, 8 do
      spr(sprites.BUILT.timber.post, x + 2, y, 0.625, 1)
    end
  end
  local x = PIER_LEFT + 1
  for angler = 1, progress.RANGES.angler[2] do
    if angler ~= progress.settings.angler then
      local hop = abs(sin(time() * 1.1 + angler * 0.17)) * 4
      sprites.outlined(sprites.ANGLER + angler - 1, x, PIER_TOP - 12 - hop, 1, 1.5, true)
      x = x + 11
    end
  end
end

local function draw_arrival()
  draw_harbour(frame / SCENE_FRAMES * 0.6)
  draw_tow(44 - max(0, 1 - frame / 220) ^ 2 * 70, { cheering = frame > 200 })
end

local function draw_triumph()
  draw_harbour(0.6 + min(1, frame / SCENE_FRAMES) * 0.4)
  draw_tow(44, { cheering = true })
  lettering.draw_cheer("legend", frame / 60, 10)
end

local SCENES = { draw_night, draw_arrival, draw_triumph }

---@param final State the finale, as it was won
function ending.enter(final)
  won, scene, frame = final, 1, 0
  particles.reset(SURFACE)
  sound.music("music_credits")
end

function ending.update()
  frame = frame + 1
  if scene == #SCENES and frame % 30 == 0 then
    particles.firework(8 + rnd(112), 6 + rnd(28), rnd({ 7, 8, 11, 12 }))
  elseif frame % 12 == 0 and scene == 1 then
    particles.bubbles(frame * 0.19 - 24, SURFACE + 18, 1)
  end
  particles.update()
  local hurried = input.tapped(input.O) or pointer.pressed()
  if input.cancelled() or scene == #SCENES and (hurried or frame > SCENE_FRAMES * 1.5) then
    app.go_on()
  elseif scene < #SCENES and (hurried or frame > SCENE_FRAMES) then
    scene, frame = scene + 1, 0
    if scene == 2 then
      wipe.begin()
    else
      sfx("new_record")
    end
  end
end

function ending.draw()
  SCENES[scene]()
  particles.draw()
  rectfill(0, SCORE_WORDS_TOP, 127, 127, theme.DEEP)
  if frame > 30 then
    ui.write(WORDS, SCORE_WORDS_TOP, 7, "ending_" .. scene, won.hauls, won.level.par)
  end
end

return ending
