-- Dust, sparks and rings, in a ring of slots that never grows.

---@class TumbleSpray
---@field colours integer[] from birth to death
---@field count integer
---@field speed number
---@field frames integer
---@field radius number? at birth
---@field gravity number?
---@field is_ring boolean? one circle that widens to `radius`

---@class TumbleParticles
local particles = {}

local SLOTS = 96
local slots, last = {}, 0
for i = 1, SLOTS do slots[i] = { frames = 0 } end

function particles.clear()
  for _, it in ipairs(slots) do it.frames = 0 end
end

---@param spray TumbleSpray
---@param x number
---@param y number
function particles.spray(spray, x, y)
  for i = 1, spray.count do
    last = last % SLOTS + 1
    local it, turn, speed = slots[last], (i + rnd()) / spray.count, spray.speed * (0.6 + rnd(0.4))
    it.x, it.y, it.speed_x, it.speed_y = x, y, cos(turn) * speed, sin(turn) * speed
    it.spray, it.frames = spray, spray.frames - flr(rnd(4))
  end
end

function particles.update()
  for _, it in ipairs(slots) do
    if it.frames > 0 then
      it.frames, it.x, it.y = it.frames - 1, it.x + it.speed_x, it.y + it.speed_y
      it.speed_x, it.speed_y = it.speed_x * 0.92, it.speed_y * 0.92 + (it.spray.gravity or 0)
    end
  end
end

function particles.draw()
  for _, it in ipairs(slots) do
    if it.frames > 0 then
      local spray = it.spray
      local left = it.frames / spray.frames
      local colour = spray.colours[1 + flr((1 - left) * #spray.colours)]
      if spray.is_ring then
        circ(it.x, it.y, spray.radius * (1 - left * left), colour)
      else
        circfill(it.x, it.y, (spray.radius or 0) * left + 0.4, colour)
      end
    end
  end
end

return particles
