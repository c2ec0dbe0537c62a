-- Geometry on a sphere of radius 1. Angles are in radians.

---@class Sphere
local sphere = {}

sphere.TURN = 2 * math.pi
sphere.PIXELS = 57 -- the radius on the screen, at the height where shots fly

---The squid's point of view: three unit vectors. The squid is at `f`, `r` is to its right on the
---screen, and `d` is down. A view is never changed, so old ones can be kept to show them again.
---@class View
---@field rx number
---@field ry number
---@field rz number
---@field dx number
---@field dy number
---@field dz number
---@field fx number
---@field fy number
---@field fz number

---A circle on the sphere. Its point at an angle is c + a cos(angle) + b sin(angle), and all its
---points p have n . p = height.
---@class Orbit
---@field ax number
---@field ay number
---@field az number
---@field bx number
---@field by number
---@field bz number
---@field cx number
---@field cy number
---@field cz number
---@field nx number
---@field ny number
---@field nz number
---@field height number

---@type View
sphere.START = { rx = 1, ry = 0, rz = 0, dx = 0, dy = 0.8, dz = -0.6, fx = 0, fy = 0.6, fz = 0.8 }

---The direction along the surface that points to x, y on the screen.
---@param view View
---@param x number
---@param y number
---@return number, number, number
local function tangent(view, x, y)
  return view.rx * x + view.dx * y, view.ry * x + view.dy * y, view.rz * x + view.dz * y
end

---The view after swimming. The screen does not twist: only the globe rolls.
---@param view View
---@param heading number clockwise from the right of the screen
---@param distance number
---@return View
function sphere.move(view, heading, distance)
  local x, y = math.cos(heading), math.sin(heading)
  local tx, ty, tz = tangent(view, x, y)
  local c, s = math.cos(distance), math.sin(distance)
  local ex, ey, ez = tx * (c - 1) - view.fx * s, ty * (c - 1) - view.fy * s,
    tz * (c - 1) - view.fz * s
  return {
    rx = view.rx + ex * x, ry = view.ry + ey * x, rz = view.rz + ez * x,
    dx = view.dx + ex * y, dy = view.dy + ey * y, dz = view.dz + ez * y,
    fx = view.fx * c + tx * s, fy = view.fy * c + ty * s, fz = view.fz * c + tz * s,
  }
end

---The circle that leaves the squid at `heading`, when its angle is `phase`.
---@param view View
---@param heading number
---@param radius number a quarter turn for a circle right round the globe
---@param phase number
---@return Orbit
function sphere.orbit(view, heading, radius, phase)
  local x, y = math.cos(heading), math.sin(heading)
  local tx, ty, tz = tangent(view, x, y)
  local sx, sy, sz = tangent(view, -y, x)
  local height, size = math.cos(radius), math.sin(radius)
  local nx, ny, nz = view.fx * height + sx * size, view.fy * height + sy * size,
    view.fz * height + sz * size
  local ax, ay, az = view.fx - nx * height, view.fy - ny * height, view.fz - nz * height
  local bx, by, bz = tx * size, ty * size, tz * size
  local c, s = math.cos(phase), math.sin(phase)
  return {
    ax = ax * c - bx * s, ay = ay * c - by * s, az = az * c - bz * s,
    bx = ax * s + bx * c, by = ay * s + by * c, bz = az * s + bz * c,
    cx = nx * height, cy = ny * height, cz = nz * height,
    nx = nx, ny = ny, nz = nz, height = height,
  }
end

---@param orbit Orbit
---@param angle number
---@return number x, number y, number z
function sphere.point(orbit, angle)
  local c, s = math.cos(angle), math.sin(angle)
  return orbit.cx + orbit.ax * c + orbit.bx * s, orbit.cy + orbit.ay * c + orbit.by * s,
    orbit.cz + orbit.az * c + orbit.bz * s
end

---Where a point is seen, from -1 to 1. It is on the near side if `depth` is above 0.
---@param view View
---@param x number
---@param y number
---@param z number
---@return number right, number down, number depth
function sphere.project(view, x, y, z)
  return view.rx * x + view.ry * y + view.rz * z, view.dx * x + view.dy * y + view.dz * z,
    view.fx * x + view.fy * y + view.fz * z
end

---The depth of a point that is so many pixels from the squid. Nearer ones have more.
---@param pixels number
---@return number
function sphere.depth_at(pixels)
  return math.cos(pixels / sphere.PIXELS)
end

return sphere
