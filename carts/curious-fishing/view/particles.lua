-- Bubbles, splinters and sparks. They are only for show, and belong to whichever screen is open.

---@class fishing.view.particles
local particles = {}

local list, surface = {}, 0

---@param surface_y integer where bubbles burst
function particles.reset(surface_y)
  list, surface = {}, surface_y
end

---@param x number
---@param y number
---@param count integer
function particles.bubbles(x, y, count)
  for _ = 1, count do
    add(list, {
      x = x + rnd(6) - 3,
      y = y + rnd(4) - 2,
      dx = rnd(0.6) - 0.3,
      dy = -rnd(0.3),
      gravity = -0.02,
      frames = 30 + rnd(50),
      bubble = rnd() < 0.4 and 1 or 0,
    })
  end
end

---Throws specks outwards; they slow down and sink.
---@param x number
---@param y number
---@param colours integer[]
---@param count integer
---@param speed number pixels a frame, at most
function particles.burst(x, y, colours, count, speed)
  for _ = 1, count do
    local angle, push = rnd(), speed * (0.4 + rnd(0.6))
    add(list, {
      x = x,
      y = y,
      dx = cos(angle) * push,
      dy = sin(angle) * push - speed * 0.3,
      gravity = 0.025,
      frames = 20 + rnd(30),
      colour = rnd(colours),
      length = rnd(2.5),
      angle = angle,
    })
  end
end

---Two even rings of sparks.
---@param x number
---@param y number
---@param colour integer
function particles.firework(x, y, colour)
  for spark = 1, 30 do
    local angle, push = spark / 30, spark % 3 == 0 and 0.7 or 1.3
    local dx, dy = cos(angle) * push, sin(angle) * push
    local p = { x = x, y = y, dx = dx, dy = dy, gravity = 0.008, frames = 34 + rnd(12) }
    p.colour, p.length, p.angle = spark % 3 == 0 and 7 or colour, 1.2, angle
    add(list, p)
  end
end

function particles.update()
  for i = #list, 1, -1 do
    local p = list[i]
    p.dx, p.dy = p.dx * 0.93, p.dy * 0.93 + p.gravity
    p.x, p.y, p.frames = p.x + p.dx, p.y + p.dy, p.frames - 1
    if p.frames <= 0 or (p.bubble and p.y < surface + 2) then
      table.remove(list, i)
    end
  end
end

function particles.draw()
  for _, p in ipairs(list) do
    if p.bubble then
      circ(p.x + sin(p.frames / 40), p.y, p.frames > 8 and p.bubble or 0, 12)
    else
      local spin, length = p.angle + p.frames / 30, p.frames > 10 and p.length or 0
      line(p.x, p.y, p.x + cos(spin) * length, p.y + sin(spin) * length, p.colour)
    end
  end
end

return particles
