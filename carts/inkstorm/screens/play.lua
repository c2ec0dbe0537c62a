-- A run: the player's own, or the best one again.

local colours = require("inkstorm.colours")
local hud = require("inkstorm.view.hud")
local recording = require("inkstorm.recording")
local records = require("inkstorm.records")
local scene = require("inkstorm.view.scene")
local screens = require("inkstorm.screens")
local sound = require("inkstorm.sound")
local steering = require("inkstorm.steering")
local storm = require("inkstorm.storm")
local ui = require("inkstorm.view.ui")

---@class PlayScreen: InkScreen
local play = {}

local run = storm.new()
local moves = {} ---@type Move[]
local next_stored_move, stored_score ---@type (fun(): Move?)?, integer?
local best, lit_frames = 0, 0

---@param watches boolean? the best run, in place of playing
function play.enter(watches)
  run, moves, best = storm.new(), {}, records.best_score()
  next_stored_move, stored_score = recording.read(watches and records.best_run)
  menuitem(1, text.get("to_title"), function() screens.go("title") end)
  sound.start_run()
end

local function watch_frame()
  local move = next_stored_move and next_stored_move()
  if move then storm.step(run, move) end
  if not move or run.killer and run.score ~= stored_score then
    records.best_run = nil
    records.set_aside("best_run", "bad_run")
    screens.go("title")
  elseif run.killer then
    screens.go("over", run, nil, true)
  elseif steering.pressed(4) or steering.pressed(5) or pointer.pressed() then
    screens.go("scores")
  end
end

function play.update()
  lit_frames = audio.cue("wave") and 12 or lit_frames - 1
  if next_stored_move then
    watch_frame()
  else
    storm.step(run, add(moves, steering.move()))
    if run.killer then screens.go("over", run, records.add(run, moves)) end
  end
  sound.follow(run)
end

function play.draw()
  local since_jet = run.frame - run.last_jet
  if records.options.shakes and since_jet < 8 then camera(since_jet % 3 - 1, since_jet % 2) end
  scene.draw(run, run.frame)
  camera()
  if records.options.flashes and lit_frames > 0 then
    circ(64, 65, 55 + (12 - lit_frames) * 2, lit_frames > 6 and colours.WHITE or colours.SEA_PALE)
  end
  hud.draw(run, best, lit_frames > 0)
  if next_stored_move then ui.line(text.get("replay"), 114, colours.SEA_PALE) end
end

return play
