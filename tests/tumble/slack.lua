-- Measures how exact a route's timing must be. A plan is a list of changes of the buttons, each
-- at its frame. It is played blind, so a player who watches and corrects has more room than this.

local stretches = require("tumble.stretches")
local world = require("tumble.rules.world")

local slack = {}

local FURTHEST, SHORTEST_HOLD, RUN_ON_FRAMES, ROUNDS = 6, 4, 40, 3

---@alias TumblePlan { frame: integer, move: integer }[]

---@param plan TumblePlan
---@param first integer
---@param last integer
---@param by integer
---@return TumblePlan
local function shifted(plan, first, last, by)
  local copy = {}
  for i, change in ipairs(plan) do
    copy[i] = { frame = change.frame + (i >= first and i <= last and by or 0), move = change.move }
  end
  return copy
end

---@param part TumbleWorld
---@param stretch TumbleStretch
---@param frames integer
---@return fun(plan: TumblePlan): boolean
local function judge_of(part, stretch, frames)
  local keep, restore = stretches.keeper(part)
  local start = keep()
  return function(plan)
    restore(start)
    local move, at = 0, 1
    for frame = 0, frames + RUN_ON_FRAMES do
      while plan[at] and plan[at].frame <= frame do move, at = plan[at].move, at + 1 end
      world.step(part, move)
      if stretches.is_passed(part, stretch) then return true end
      if not part.hero.is_live then break end
    end
    return false
  end
end

---How far one change may move one way, alone or with all that follows it.
---@param passes fun(plan: TumblePlan): boolean
---@param plan TumblePlan
---@param i integer
---@param step integer
---@return TumblePlan[] plans one for each frame of room
local function room_of(passes, plan, i, step)
  local plans = {}
  for by = step, step * FURTHEST, step do
    local alone, together = shifted(plan, i, i, by), shifted(plan, i, #plan, by)
    local trial = passes(alone) and alone or passes(together) and together
    if not trial then break end
    add(plans, trial)
  end
  return plans
end

---@param plan TumblePlan
---@return boolean
local function is_unhurried(plan)
  for i = 2, #plan do
    if plan[i].frame - plan[i - 1].frame < SHORTEST_HOLD then return false end
  end
  return true
end

---Drops the changes that are not needed, and moves each of the rest to the middle of its room.
---@param passes fun(plan: TumblePlan): boolean
---@param plan TumblePlan
---@return TumblePlan
local function eased(passes, plan)
  for i = #plan, 2, -1 do
    local change = deli(plan, i)
    if not passes(plan) then add(plan, change, i) end
  end
  for i = #plan, 2, -1 do
    if plan[i].move == plan[i - 1].move then deli(plan, i) end
  end
  for i = 2, #plan do
    local early, late = room_of(passes, plan, i, -1), room_of(passes, plan, i, 1)
    local middle = late[(#late - #early) // 2] or early[(#early - #late) // 2]
    if middle and is_unhurried(middle) then plan = middle end
  end
  return plan
end

---@param part TumbleWorld
---@param stretch TumbleStretch
---@param moves integer[] from the search
---@param hold integer
---@return integer changes
---@return integer window the frames in which the most exacting change may come, up to 13
function slack.measure(part, stretch, moves, hold)
  local passes, plan = judge_of(part, stretch, #moves * hold), {}
  for i, move in ipairs(moves) do
    if move ~= moves[i - 1] then add(plan, { frame = (i - 1) * hold, move = move }) end
  end
  assert(passes(plan))
  for _ = 1, ROUNDS do plan = eased(passes, plan) end
  local window = 2 * FURTHEST + 1
  for i = 2, #plan do
    window = min(window, #room_of(passes, plan, i, -1) + #room_of(passes, plan, i, 1) + 1)
  end
  return #plan, window
end

return slack
