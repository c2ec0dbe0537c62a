-- A player for the title screen. It tries each direction in its head, and takes the safest.

local patterns = require("inkstorm.patterns")
local sphere = require("inkstorm.sphere")
local storm = require("inkstorm.storm")

---@class Bot
local bot = {}

local THINK_FRAMES, STEP_FRAMES, STEPS = 6, 3, 14
local WARY = sphere.depth_at(7)
local DOOMED = sphere.depth_at(storm.HIT_PIXELS + 0.7)

---The dangerous shots near enough to matter at a later frame, as a list of x, y, z.
---@param run Run
---@param ahead integer
---@return number[]
local function foresee(run, ahead)
  local points, frame, view = {}, run.frame + ahead, run.pose.view
  local reach = ahead * storm.SPEED + 8 / sphere.PIXELS
  for kind, shots in ipairs(run.shots) do
    local pattern = patterns.ALL[kind]
    local angle = patterns.angle(pattern, frame)
    for _, shot in ipairs(shots) do
      local aside = shot.nx * view.fx + shot.ny * view.fy + shot.nz * view.fz - shot.height
      if aside < reach and aside > -reach and storm.can_hurt(shot, pattern, frame) then
        local x, y, z = sphere.point(shot, angle)
        if x * view.fx + y * view.fy + z * view.fz > 1 - reach * reach / 2 then
          points[#points + 1], points[#points + 2], points[#points + 3] = x, y, z
        end
      end
    end
  end
  return points
end

---@param run Run
---@param move Move
---@param futures number[][]
---@return number danger, boolean is_doomed
local function judge(run, move, futures)
  local heading, view, danger, is_doomed = storm.heading_of(move), run.pose.view, 0, false
  local speed = move & storm.CREEP ~= 0 and storm.CREEP_SPEED or storm.SPEED
  for step, points in ipairs(futures) do
    if heading then view = sphere.move(view, heading, speed * STEP_FRAMES) end
    for i = 1, #points, 3 do
      local depth = points[i] * view.fx + points[i + 1] * view.fy + points[i + 2] * view.fz
      if depth > WARY then danger = danger + ((depth - WARY) / (1 - WARY)) ^ 4 / step end
      is_doomed = is_doomed or depth > DOOMED and step * STEP_FRAMES <= THINK_FRAMES
    end
  end
  return danger, is_doomed
end

---@param run Run
---@param whim integer which of the eight directions it would like, when all are safe
---@return Move
local function think(run, whim)
  local futures = {}
  for step = 1, STEPS do futures[step] = foresee(run, step * STEP_FRAMES) end
  local best, least, needs_jet = 0, math.huge, false
  for choice = 0, 15 do
    local turn =
      (choice + 1) // 2 % 4 * (choice % 2 == 0 and 1 or -1) + (choice % 8 == 7 and 4 or 0)
    local move = (whim + turn) % 8 * storm.DIRECTIONS // 8 + 1 + choice // 8 * storm.CREEP
    local danger, is_doomed = judge(run, move, futures)
    if danger + choice / 1e4 < least then
      best, least, needs_jet = move, danger + choice / 1e4, is_doomed
    end
  end
  return best + (needs_jet and storm.JET or 0)
end

---Returns a function that gives its move for each frame. Each seed plays in its own way.
---@param seed integer
---@return fun(run: Run): Move
function bot.new(seed)
  local move = 0
  return function(run)
    if run.frame % THINK_FRAMES == 0 then
      local sway = math.sin(run.frame / 97 + seed) * 3 + math.sin(run.frame / 41 + seed * 2)
      move = think(run, math.floor(seed + sway))
    end
    return move
  end
end

return bot
