-- The rules of one run. It has no chance, clock, picture or sound, so the same moves always give
-- the same run.

local patterns = require("inkstorm.patterns")
local sphere = require("inkstorm.sphere")

---@class Storm
local storm = {}

storm.RULES_VERSION = 1 -- raise it with any change that makes old moves give another run
storm.DIRECTIONS, storm.CREEP, storm.JET = 32, 64, 128
storm.SPEED, storm.CREEP_SPEED = 0.8 / sphere.PIXELS, 0.36 / sphere.PIXELS
storm.HIT_PIXELS, storm.GRAZE_PIXELS, storm.JET_PIXELS = 2.5, 8, 40
storm.GRAZES_PER_JET, storm.JETS_MAX, storm.CHAIN_MAX = 30, 2, 9
storm.FADE_FRAMES = 20 -- at the end of its life, in which a shot is harmless
storm.PAST_FRAMES = 60 -- that can be drawn again

local HIT, GRAZE = sphere.depth_at(storm.HIT_PIXELS), sphere.depth_at(storm.GRAZE_PIXELS)
local CHAIN_FRAMES, GRAZE_REST, JET_REST, TURN_RATE = 120, 40, 45, 0.3

---A direction from 1 to DIRECTIONS, clockwise from the right, or 0; plus CREEP, plus JET.
---@alias Move integer

---@class Shot: Orbit
---@field born integer
---@field ends integer the frame in which it has gone
---@field grazed integer the frame of its last graze
---@field leads boolean whether it is the first of its volley

---@class SquidPose
---@field view View
---@field heading number
---@field is_creeping boolean

---@class Run
---@field frame integer
---@field pose SquidPose
---@field past table<integer, SquidPose> by frame
---@field shots Shot[][] for each pattern, oldest first
---@field score integer
---@field chain integer what a graze's points are multiplied by
---@field last_graze integer
---@field charge integer grazes towards the next jet
---@field jets integer
---@field last_jet integer
---@field grazes integer
---@field fired integer
---@field jets_used integer
---@field killer Shot?
---@field killer_kind integer?
---@field events table<string, boolean> what happened in this frame

---@return Run
function storm.new()
  local pose = { view = sphere.START, heading = -sphere.TURN / 4, is_creeping = false }
  local run = {
    frame = 0, pose = pose, past = { [0] = pose }, shots = {}, score = 0, chain = 0,
    last_graze = -CHAIN_FRAMES, charge = 0, jets = 1, last_jet = -JET_REST, grazes = 0, fired = 0,
    jets_used = 0, events = {},
  }
  for kind in ipairs(patterns.ALL) do run.shots[kind] = {} end
  return run
end

---@param move Move
---@return number? heading nil when it asks for no direction
function storm.heading_of(move)
  local direction = move % storm.CREEP
  return direction > 0 and (direction - 1) / storm.DIRECTIONS * sphere.TURN or nil
end

---The squid goes where it is told at once. Only its body, and so its aim, takes time to turn.
---@param pose SquidPose
---@param move Move
---@return SquidPose
local function swim(pose, move)
  local wanted, is_creeping = storm.heading_of(move), move & storm.CREEP ~= 0
  if not wanted then
    return { view = pose.view, heading = pose.heading, is_creeping = is_creeping }
  end
  local turn = (wanted - pose.heading + math.pi) % sphere.TURN - math.pi
  return {
    view = sphere.move(pose.view, wanted, is_creeping and storm.CREEP_SPEED or storm.SPEED),
    heading = pose.heading + mid(-TURN_RATE, turn, TURN_RATE),
    is_creeping = is_creeping,
  }
end

---@param run Run
---@param kind integer
function storm.fire(run, kind)
  local pattern, frame = patterns.ALL[kind], run.frame
  for i, heading in ipairs(pattern.aim(run.pose.heading, frame // pattern.every)) do
    local shot =
      sphere.orbit(run.pose.view, heading, pattern.radius, patterns.angle(pattern, frame))
    ---@cast shot Shot
    shot.born, shot.ends, shot.grazed, shot.leads = frame, frame + pattern.life, 0, i == 1
    add(run.shots[kind], shot)
    run.fired = run.fired + 1
  end
  run.events[pattern.name] = true
end

---@param shot Shot
---@param pattern Pattern
---@param frame number
---@return boolean
function storm.can_hurt(shot, pattern, frame)
  return frame >= shot.born + pattern.arms and frame < shot.ends - storm.FADE_FRAMES
end

---Calls `meet` with each shot whose depth is over `least`.
---@param run Run
---@param least number
---@param meet fun(run: Run, shot: Shot, kind: integer, depth: number)
local function meet_shots(run, least, meet)
  local fx, fy, fz = run.pose.view.fx, run.pose.view.fy, run.pose.view.fz
  for kind, shots in ipairs(run.shots) do
    local angle = patterns.angle(patterns.ALL[kind], run.frame)
    local c, s = math.cos(angle), math.sin(angle)
    for i = 1, #shots do
      local shot = shots[i]
      -- Most orbits pass nowhere near, which is quicker to tell.
      local aside = shot.nx * fx + shot.ny * fy + shot.nz * fz - shot.height
      if aside * aside < 2 - 2 * least then
        local depth = (shot.cx + shot.ax * c + shot.bx * s) * fx
          + (shot.cy + shot.ay * c + shot.by * s) * fy + (shot.cz + shot.az * c + shot.bz * s) * fz
        if depth > least then meet(run, shot, kind, depth) end
      end
    end
  end
end

---@param run Run
---@param shot Shot
local function wash_away(run, shot)
  shot.ends = math.min(shot.ends, run.frame + storm.FADE_FRAMES)
end

---@param run Run
local function score_graze(run)
  run.chain = math.min(run.chain + 1, storm.CHAIN_MAX)
  run.score, run.grazes, run.last_graze = run.score + 5 * run.chain, run.grazes + 1, run.frame
  run.events.graze = true
  if run.jets == storm.JETS_MAX then return end
  run.charge = (run.charge + 1) % storm.GRAZES_PER_JET
  if run.charge == 0 then run.jets, run.events.charged = run.jets + 1, true end
end

---@param run Run
---@param shot Shot
---@param kind integer
---@param depth number
local function touch(run, shot, kind, depth)
  if not storm.can_hurt(shot, patterns.ALL[kind], run.frame) then return end
  if depth > HIT then
    run.killer, run.killer_kind, run.events.hit = shot, kind, true
  elseif run.frame - shot.grazed > GRAZE_REST then
    shot.grazed = run.frame
    score_graze(run)
  end
end

---A shot is kept for a while after it has gone, so that a death can be shown again.
---@param run Run
local function forget_the_past(run)
  local oldest = run.frame - storm.PAST_FRAMES
  run.past[oldest - 1] = nil
  for _, shots in ipairs(run.shots) do
    while shots[1] and shots[1].ends < oldest do table.remove(shots, 1) end
  end
end

---Plays one frame. The run is over once it has a `killer`.
---@param run Run
---@param move Move
function storm.step(run, move)
  local frame = run.frame + 1
  run.frame, run.pose, run.events = frame, swim(run.pose, move), {}
  run.past[frame] = run.pose
  for _, kind in ipairs(patterns.of_wave(patterns.wave_at(frame))) do
    if frame % patterns.ALL[kind].every == 0 then storm.fire(run, kind) end
  end
  if move & storm.JET ~= 0 and run.jets > 0 and frame - run.last_jet >= JET_REST then
    run.jets, run.jets_used, run.last_jet = run.jets - 1, run.jets_used + 1, frame
    run.events.jet = true
    meet_shots(run, sphere.depth_at(storm.JET_PIXELS), wash_away)
  end
  if frame - run.last_graze > CHAIN_FRAMES then run.chain = 0 end
  if frame % 6 == 0 then run.score = run.score + 1 end
  meet_shots(run, GRAZE, touch)
  forget_the_past(run)
end

return storm
