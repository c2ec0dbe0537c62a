-- Plants, rocks and equipment. They are drawn from their measures, so they look well at any size.

local c = require("fish-tank.view.colours")
local kinds = require("fish-tank.sim.kinds")

---@class ThingsView
local things = {}

local RIM = 10 -- of the tank, which pipes and wires go over

---Paints a thing with its foot or middle at x. `way` is -1 if it is flipped.
---@alias Painter fun(x: number, top: number, width: number, height: number, way: integer)

---How far the current has pushed a point, for each pixel that it is above its root.
---@param x number
---@param y number
---@return number
local function current(x, y)
  return 0.09 * sin(t() / 7 + x / 90 + y / 110) + 0.03 * sin(t() / 2.9 + x / 23)
end

local painters = {} ---@type table<string, Painter>

function painters.grass(x, top, width, height, way)
  for blade = 0, width do
    local along, tall = blade / width - 0.5, height * (0.55 + 0.45 * (blade * 5 % 7) / 6)
    local foot = x + way * along * width * 0.75
    line(foot, top + height, foot + way * along * 6 + current(foot, top) * tall * 1.5,
      top + height - tall * (1 - along * along), blade % 2 == 0 and c.MOSS or c.LEAF)
  end
end

function painters.ribbon(x, top, width, height, way)
  for leaf = 0, 3 do
    local tall, root =
      height * (0.62 + 0.38 * (leaf * 3 % 4) / 3), x + way * (leaf - 1.5) * width / 5
    for up = 0, tall, 2 do
      local y = top + height - up
      local at = root + way * (leaf - 1.5) * up / 28 + current(root + leaf * 16, y) * up
      rectfill(at, y - 1, at + (up < tall - 5 and 1 or 0), y, c.MOSS)
      if leaf % 2 == 1 then line(at, y - 1, at, y, c.LEAF) end
    end
  end
end

local corners = {}

function painters.sword(x, top, width, height, way)
  for i, lean in ipairs({ -0.3, 0.36, -0.8, 0.85, 0.03, -1.25, 1.3 }) do
    local long, foot = height * (1 - 0.36 * abs(lean)), top + height
    local dx, dy = way * lean * width * 0.45 + current(x + i * 9, top) * long, -long
    local wide = 1.2 + width / 14
    local across_x, across_y = wide, wide * dx / long * 0.6
    for point, part in ipairs({ { 0.15, 0 }, { 0.5, 1 }, { 0.78, 0.8 }, { 1, 0 }, { 0.78, -0.8 },
      { 0.5, -1 } }) do
      corners[2 * point - 1] = x + dx * part[1] ^ 1.4 + across_x * part[2]
      corners[2 * point] = foot + dy * part[1] + across_y * part[2]
    end
    gfx.fill_polygon(corners, i > 4 and c.LEAF or c.MOSS)
    line(x, foot, x + dx * 0.72, foot + dy * 0.8, i > 4 and c.MOSS or c.LEAF)
  end
end

function painters.redstem(x, top, width, height, way)
  for stem = -1, 1 do
    local tall = height * (0.86 - 0.14 * stem * way)
    for up = 0, tall, 3 do
      local y = top + height - up
      local at = x + stem * width * (0.15 + up / 140) + current(x + stem * 20, y) * up * 0.7
      local colour = up > tall - 5 and c.ORANGE or up > tall * 0.5 and c.RED or c.BROWN
      line(at, y, at, y + 2, c.BROWN)
      line(at - 1, y, at - 2, y - 1, colour)
      line(at + 1, y + 1, at + 2, y, colour)
    end
  end
end

function painters.frogbit(x, top, width, height, way)
  for leaf = 0, width // 5 do
    local at, long = x + way * (leaf * 5 - width / 2 + 1), height * (0.4 + 0.2 * (leaf * 3 % 4))
    local y = top + 1.3 + 0.7 * sin(t() / 3 + at / 30)
    for down = 2, long do
      pset(at + current(at, y + down * 4) * down * 1.5, y + down, c.SHALLOW + down % 2)
    end
    rectfill(at - 2, y - 1, at + 1, y, c.LEAF)
    line(at - 1, y + 1, at + 1, y + 1, c.MOSS)
  end
end

---Each face is a colour and then corners, from -1 to 1 across and 0 to 1 down.
---@param faces number[][]
---@return Painter
local function rock(faces)
  return function(x, top, width, height, way)
    for _, face in ipairs(faces) do
      local points = {}
      for i = 2, #face, 2 do
        points[i - 1], points[i] = x + way * face[i] * width / 2, top + face[i + 1] * height
      end
      gfx.fill_polygon(points, face[1])
    end
  end
end

painters.boulder = rock({
  { c.SLATE, -1, 1.3, -0.95, 0.55, -0.6, 0.12, 0, 0, 0.6, 0.15, 0.95, 0.6, 1, 1.3 },
  { c.GREY, -0.92, 0.6, -0.6, 0.12, 0, 0, 0.52, 0.16, 0.2, 0.52, -0.45, 0.74 },
  { c.MOSS, -0.5, 0.1, 0, -0.04, 0.45, 0.1, 0.15, 0.2, -0.1, 0.14, -0.3, 0.26 },
})
painters.crag = rock({
  { c.SLATE, -1, 1.2, -0.75, 0.5, -0.45, 0.4, -0.2, 0, 0.2, 0.06, 0.5, 0.42, 0.75, 0.5, 1, 1.2 },
  { c.GREY, -0.45, 0.4, -0.2, 0, 0.08, 0.05, 0.02, 0.4, -0.25, 0.75, -0.3, 0.48 },
  { c.GREY, -0.95, 1, -0.75, 0.5, -0.5, 0.46, -0.6, 0.8 },
  { c.GREY, 0.2, 0.62, 0.5, 0.44, 0.62, 0.5, 0.3, 0.9 },
})
painters.slab = rock({
  { c.SLATE, -1, 1.4, -0.9, 0.55, -0.55, 0.45, -0.45, 0.05, 0.5, 0, 0.62, 0.4, 0.92, 0.6, 1, 1.4 },
  { c.BROWN, -0.45, 0.05, 0.5, 0, 0.58, 0.3, -0.52, 0.36 },
  { c.BROWN, -0.9, 0.55, 0.9, 0.6, 0.93, 0.82, -0.93, 0.8 },
})

function painters.airstone(x, top, width, height)
  rrectfill(x - width / 2, top - 1, width, height + 1, 1, c.SLATE)
  line(x - width / 2 + 1, top - 1, x + width / 2 - 2, top - 1, c.BLUE)
end

---A case on the back wall, with a window that shows what it is for.
---@param window integer
---@param detail integer
---@return Painter
local function canister(window, detail)
  return function(x, top, width, height, way)
    local left = flr(x - width / 2)
    local pipe = x + way * (width / 2 + 1)
    line(x, top + 2, pipe, top + 2, c.SLATE)
    line(pipe, top + 2, pipe, RIM, c.SLATE)
    rrectfill(left, top, width, height, 1, c.SLATE)
    rrect(left + 1, top + 3, flr(width) - 2, flr(height) - 4, 0, c.BLACK)
    rectfill(left + 2, top + 4, left + flr(width) - 3, top + height - 3, window)
    for y = top + 5 + t() * 4 % 3, top + height - 3, 3 do
      line(left + 2, y, left + flr(width) - 3, y, detail)
    end
    pset(left + 2, top + 1, t() % 2 < 1.6 and c.BLUE or c.BLACK)
  end
end

painters.filter, painters.reactor = canister(c.BROWN, c.SAND), canister(c.MOSS, c.LEAF)
painters.desalter = canister(c.GREY, c.WHITE)

function painters.heater(x, top, _, height)
  line(x, top, x, RIM, c.BLACK)
  rrectfill(x - 1, top, 3, height, 1, c.GREY)
  rectfill(x - 1, top, x + 1, top + 3, c.BLACK)
  line(x, top + height / 3, x, top + height - 3, t() % 3 < 2 and c.ORANGE or c.RED)
end

function painters.feeder(x, top, width, _, way)
  rrectfill(x - width / 2, top - 1, width, 5, 1, c.GREY)
  rectfill(x - 1, top + 4, x, top + 4, c.GREY)
  rectfill(x + way, top, x + way * (width / 2 - 2), top + 1, c.ORANGE)
end

---@param kind string
---@param x number
---@param top number
---@param scale number
---@param is_flipped boolean?
function things.draw(kind, x, top, scale, is_flipped)
  local facts = kinds.thing[kind]
  painters[kind](x, top, facts.width * scale, facts.height * scale, is_flipped and -1 or 1)
end

return things
