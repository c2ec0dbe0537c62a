-- A value that reaches its target in a set time, so that a picture can follow a fade.

---@class Glide
---@field value number
---@field target number
---@field speed number a frame
local Glide = {}
Glide.__index = Glide

---@param target number
---@param seconds number
function Glide:go(target, seconds)
  self.target, self.speed = target, math.abs(target - self.value) / math.max(seconds * 60, 1)
end

function Glide:update()
  self.value = mid(self.value - self.speed, self.target, self.value + self.speed)
end

---@param value number
---@return Glide
function Glide.new(value)
  return setmetatable({ value = value, target = value, speed = 0 }, Glide)
end

return Glide
