-- Watches an attempt with the solver. It notices when the level can no longer be won, and gives a
-- hint in stages, from wherever the player is.

local Search = require("curious-fishing.solver.search")
local hint = require("curious-fishing.hint")
local state = require("curious-fishing.state")

---@class Helper
---@field is_lost boolean proved; false while that is not known
---@field is_over_par boolean whether the last plan that was found ends above par
---@field stage integer how much of the hint has been asked for: 0, or one of the three below
---@field advice Advice? nil without a hint, and while the solver is still working on it
---@field private attempt Attempt
---@field private search Search
---@field private plan Plan|false|nil for the present position
---@field private was_asked_here boolean? whether the hint was asked for in the present position
---@field private refuge integer? an earlier place, which is being tried for a hint to go back to
---@field private refuge_position State?
local Helper = { IDEA = 1, CREATURE = 2, ROUTE = 3 }
Helper.__index = Helper

-- The solver's steps in a frame: few while it only keeps watch, and more while the player waits.
local WATCHING_STEPS, HURRYING_STEPS = 600, 5000

---@param attempt Attempt
---@return Helper
function Helper.new(attempt)
  local helper = { attempt = attempt, is_lost = false, is_over_par = false, stage = 0 }
  helper.search = Search.new(attempt.now.level)
  return setmetatable(helper, Helper)
end

---Call whenever the attempt's position has changed.
---@param before State
---@param went_back boolean
function Helper:note_change(before, went_back)
  self.plan, self.advice, self.refuge, self.was_asked_here = nil, nil, nil, false
  self.is_lost = self.is_lost and not went_back
  if self.attempt.now.hauls ~= before.hauls or self.is_lost then
    self.stage = 0
  end
end

---@private
---@param place integer
function Helper:try_before(place)
  self.refuge = self.attempt:haul_start_before(place)
  self.refuge_position = self.attempt:position_at(self.refuge)
end

---Asks for the next stage of the hint.
function Helper:ask()
  self.was_asked_here = true
  self.stage = self.is_lost and Helper.IDEA or min(self.stage + 1, Helper.ROUTE)
end

---@return integer? place to return to, since no hint can be given here
function Helper:update()
  local now, steps = self.attempt.now, self.stage > 0 and HURRYING_STEPS or WATCHING_STEPS
  if state.is_won(now) then
    return nil
  elseif self.is_lost and self.stage > 0 then
    if not self.refuge then
      self:try_before(self.attempt.place)
    end
    local plan = self.search:ask(self.refuge_position, steps)
    if plan == false and self.refuge > 1 then
      self:try_before(self.refuge)
    end
    return plan and self.refuge or nil
  elseif self.plan == nil and not self.is_lost then
    self.plan = self.search:ask(now, steps)
    self.is_lost = self.plan == false
    if self.plan then
      self.is_over_par = now.hauls + self.plan.hauls > now.level.par
    end
    -- A hint that was left open takes nobody back: only one that is asked for here does.
    self.stage = self.is_lost and not self.was_asked_here and 0 or self.stage
  end
  if self.plan and self.stage > 0 and not self.advice then
    self.advice = hint.advise(now, self.plan)
  end
end

return Helper
