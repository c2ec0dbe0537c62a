-- The sky and the globe, which rolls under the squid.

local colours = require("inkstorm.colours")
local sphere = require("inkstorm.sphere")

---@class GlobeView
local globe = {}

globe.X, globe.Y = 64, 65
local RADIUS, TURN = 53, sphere.TURN
local WRITE_MASK = 0x5f5e

---A closed line of points, as x, y, z, x, y, z and so on.
---@alias Loop number[]

---@param heading number from the starting place
---@param distance number
---@param size number
---@param ragged number how far its coast strays from a circle
---@return Loop
local function make_loop(heading, distance, size, ragged)
  local middle, loop = sphere.move(sphere.START, heading, distance), {}
  for i = 1, 24 do
    local angle = i / 24 * TURN
    local coast = math.sin(angle * 2 + heading * 7) + 0.7 * math.sin(angle * 5 + distance * 9)
    local view = sphere.move(middle, angle, size * (1 + ragged * coast))
    loop[#loop + 1], loop[#loop + 2], loop[#loop + 3] = view.fx, view.fy, view.fz
  end
  return loop
end

local REEFS, STARS = {}, {} ---@type Loop[], number[][]
for i = 1, 22 do
  REEFS[i] = make_loop(i * 2.39996, math.acos(1 - (2 * i - 1) / 22), 0.1 + i * 7 % 5 * 0.04, 0.22)
end
for i = 1, 150 do
  local view = sphere.move(sphere.START, i * i * 0.37, math.acos(1 - (2 * i - 1) / 150))
  STARS[i] = { view.fx, view.fy, view.fz }
end

---@param view View
local function draw_stars(view)
  for i, star in ipairs(STARS) do
    local x, y, depth = sphere.project(view, star[1], star[2], star[3])
    if depth < 0 then
      pset(globe.X + x * 105, globe.Y + y * 105, i % 4 == 0 and colours.SEA_PALE or colours.INK)
    end
  end
end

---Each band of light is a disc, nearer to the top left than the last, with a dithered edge.
local function draw_water()
  circ(globe.X, globe.Y, RADIUS + 2, colours.SEA)
  circfill(globe.X, globe.Y, RADIUS + 1, colours.SEA_PALE)
  circfill(globe.X + 1, globe.Y + 1, RADIUS, colours.SEA_DIM)
  circfill(globe.X, globe.Y, RADIUS, colours.SEA)
  for band, radius in ipairs({ 41, 19 }) do
    for step, dots in ipairs({ 0x5f5f, 0x5a5a, 0x0a0a, 0 }) do
      local size = radius + 9 - step * 3
      local shift = (RADIUS - size) * (band == 1 and 0.62 or 0.42)
      fillp(dots == 0 and 0 or dots + 0.5)
      circfill(globe.X - shift, globe.Y - shift, size, colours.SEA + 2 * band)
    end
  end
end

local corners = {}

---What lies over the horizon is pressed against it.
---@param view View
---@param loop Loop
local function draw_reef(view, loop)
  local shows = false
  for i = 1, #loop // 3 do
    local x, y, depth = sphere.project(view, loop[3 * i - 2], loop[3 * i - 1], loop[3 * i])
    if depth < -0.6 then return end
    local scale = depth > 0 and RADIUS or RADIUS / math.sqrt(1 - depth * depth)
    corners[2 * i - 1], corners[2 * i] = globe.X + 0.5 + x * scale, globe.Y + 0.5 + y * scale
    shows = shows or depth > 0
  end
  if shows then gfx.fill_polygon(corners, 1) end
end

---@param view View
function globe.draw(view)
  cls(colours.SPACE)
  draw_stars(view)
  draw_water()
  poke(WRITE_MASK, 0xf1)
  for _, loop in ipairs(REEFS) do draw_reef(view, loop) end
  poke(WRITE_MASK, 0xff)
end

return globe
