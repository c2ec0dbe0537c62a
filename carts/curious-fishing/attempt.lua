-- One go at a level: every position so far, so that anything can be undone, and a log of how each
-- came about, from which the whole history can be rebuilt.

local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")

---@class Attempt
---@field history State[] the first is the level's start
---@field entries string[] what led from each position to the next: a press, or `(N)` for a return
local Attempt = {}
Attempt.__index = Attempt

---@param level Level
---@param log string? replayed as far as it makes sense, since the level may have changed
---@return Attempt
function Attempt.new(level, log)
  local attempt = setmetatable({ history = { state.new(level) }, entries = {} }, Attempt)
  for press, place in (log or ""):gmatch("(.)(%d*)%)?") do
    local followed
    if press == "(" then
      followed = attempt:return_to(math.tointeger(tonumber(place)) or 0)
    else
      followed = press:find("[UDLR*-]") and attempt:press(press)
    end
    if not followed then
      break
    end
  end
  return attempt
end

---@return State
function Attempt:now()
  return self.history[#self.history]
end

---@param press Press
---@return Beat[]? beats nil when the press is refused
function Attempt:press(press)
  local after, beats = rules.press(self:now(), press)
  if after then
    self.entries[#self.history] = after.hauls > self:now().hauls and "*" or press
    self.history[#self.history + 1] = after
  end
  return beats
end

---Goes back to an earlier position as a new step, so that going back can be undone too.
---@param place integer in the history; 1 restarts the level
---@return boolean moved
function Attempt:return_to(place)
  local earlier = self.history[place]
  if not earlier or earlier == self:now() then
    return false
  end
  self.entries[#self.history] = "(" .. place .. ")"
  self.history[#self.history + 1] = earlier
  return true
end

---@return boolean undone
function Attempt:undo()
  if #self.entries == 0 then
    return false
  end
  table.remove(self.entries)
  table.remove(self.history)
  return true
end

---@return string
function Attempt:log()
  return table.concat(self.entries)
end

return Attempt
