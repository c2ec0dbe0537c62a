-- One go at a level, which can be undone back to its start. Positions are numbered from 1. Only the
-- presses between them are kept, with a whole position now and then to replay them from.

local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")

---@class Leg a position, and the presses that followed it
---@field place integer
---@field start State
---@field arrival string `(N)` if it was reached by a return, and otherwise empty
---@field presses string

---@class Attempt
---@field now State
---@field place integer the number of that position
---@field private read_log fun(): string?, string?
---@field private legs Leg[]
local Attempt = {}
Attempt.__index = Attempt

-- Longer legs take less memory, and longer to replay for each undo.
local LEG_PRESSES_MAX = 256

---@private
---@param arrival string
function Attempt:begin_leg(arrival)
  local leg = { place = self.place, arrival = arrival, presses = "" }
  leg.start = state.copy(self.now)
  self.legs[#self.legs + 1] = leg
end

---@private
---@param press Press
---@param beats Beat[]?
---@return boolean accepted
function Attempt:play(press, beats)
  local leg, hauls = self.legs[#self.legs], self.now.hauls
  if not rules.play(self.now, press, beats) then
    return false
  end
  leg.presses = leg.presses .. (self.now.hauls > hauls and "*" or press)
  self.place = self.place + 1
  if #leg.presses == LEG_PRESSES_MAX then
    self:begin_leg("")
  end
  return true
end

---@param level Level
---@param log string for `resume`
---@return Attempt
function Attempt.new(level, log)
  local attempt = setmetatable({ now = state.new(level), place = 1 }, Attempt)
  attempt.legs, attempt.read_log = {}, log:gmatch("(.)(%d*)%)?")
  attempt:begin_leg("")
  return attempt
end

---Replays more of the log, which is followed as far as it makes sense: the level may have changed.
---@param steps_max integer
---@return boolean finished and so ready for the other methods
function Attempt:resume(steps_max)
  for _ = 1, steps_max do
    local press, place = self.read_log()
    local followed
    if press == "(" then
      followed = self:return_to(math.tointeger(tonumber(place)) or 0)
    else
      followed = press and press:find("[UDLR*=-]") and self:play(press)
    end
    if not followed then
      return true
    end
  end
  return false
end

---The position that was `now` is left as it was, since the screen may still be showing it.
---@param press Press
---@return Beat[]? beats nil when the press is refused
function Attempt:press(press)
  local beats = {}
  self.now = state.copy(self.now)
  return self:play(press, beats) and beats or nil
end

---@private
---@param place integer
---@return Leg
function Attempt:leg_at(place)
  local low, high = 1, #self.legs
  while low < high do
    local middle = (low + high + 1) // 2
    if self.legs[middle].place <= place then
      low = middle
    else
      high = middle - 1
    end
  end
  return self.legs[low]
end

---@param place integer
---@return State
function Attempt:position_at(place)
  local leg = self:leg_at(place)
  local s = state.copy(leg.start)
  for press in leg.presses:sub(1, place - leg.place):gmatch(".") do
    rules.play(s, press)
  end
  return s
end

---Where the player began on a haul: just after the last one, after a return, or at the start.
---@param place integer
---@return integer place the last such before that one, or 1
function Attempt:haul_start_before(place)
  for i = #self.legs, 1, -1 do
    local leg = self.legs[i]
    if leg.place < place then
      local haul = leg.presses:sub(1, place - 1 - leg.place):match("^.*()%*")
      if haul or leg.arrival ~= "" then
        return leg.place + (haul or 0)
      end
    end
  end
  return 1
end

---Goes back to an earlier position as a new step, so that going back can be undone too.
---@param place integer 1 restarts the level
---@return boolean moved
function Attempt:return_to(place)
  local last, arrival = self.legs[#self.legs], "(" .. place .. ")"
  if place < 1 or place >= self.place or (last.arrival == arrival and last.presses == "") then
    return false
  end
  self.now, self.place = self:position_at(place), self.place + 1
  self:begin_leg(arrival)
  return true
end

---@param place integer? to undo as far as; by default one step
---@return boolean undone
function Attempt:undo(place)
  if self.place == 1 then
    return false
  end
  place = place or self.place - 1
  while self.legs[#self.legs].place > place do
    table.remove(self.legs)
  end
  local leg = self.legs[#self.legs]
  leg.presses = leg.presses:sub(1, place - leg.place)
  self.now, self.place = self:position_at(place), place
  return true
end

---@param bytes_max integer
---@return string? log of every step, for `Attempt.new`; nil if it would be longer than that
function Attempt:log(bytes_max)
  local parts, bytes = {}, 0
  for i, leg in ipairs(self.legs) do
    parts[i] = leg.arrival .. leg.presses
    bytes = bytes + #parts[i]
    if bytes > bytes_max then
      return nil
    end
  end
  return table.concat(parts)
end

return Attempt
