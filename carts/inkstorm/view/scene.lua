-- A moment of a run: the globe, the shots and the squid.

local colours = require("inkstorm.colours")
local globe = require("inkstorm.view.globe")
local patterns = require("inkstorm.patterns")
local sphere = require("inkstorm.sphere")
local storm = require("inkstorm.storm")

---@class SceneView
local scene = {}

local X, Y, PIXELS = globe.X, globe.Y, sphere.PIXELS
-- The sheet has a column for each pattern, and these rows.
local NEAR, MIDDLE, FAR, THREAT = 0, 16, 32, 48
local SQUID, SQUID_POSES, HEART = 8, 4, 54
local THREAT_ASIDE, WARNING_DEPTH, TAIL_FRAMES = 6 / PIXELS, -0.55, 6

---A red notch on the rim, which grows until its shot comes over the horizon.
---@param x number
---@param y number
---@param depth number
local function draw_warning(x, y, depth)
  local scale = 1 / math.sqrt(1 - depth * depth)
  local inner = PIXELS + 2
  local outer = inner + 4 * (1 - depth / WARNING_DEPTH)
  x, y = x * scale, y * scale
  line(X + x * inner, Y + y * inner, X + x * outer, Y + y * outer, colours.DANGER)
end

---Draws one pattern's shots on the far side, and adds those on the near side to `near`.
---@param shots Shot[]
---@param kind integer
---@param view View
---@param frame number
---@param near number[] sprite, x and y for each
---@param count integer how much of that is in use
---@return integer count
local function sort_out(shots, kind, view, frame, near, count)
  local pattern = patterns.ALL[kind]
  local angle = patterns.angle(pattern, frame)
  local c, s = math.cos(angle), math.sin(angle)
  local rx, ry, rz, dx, dy, dz = view.rx, view.ry, view.rz, view.dx, view.dy, view.dz
  local fx, fy, fz = view.fx, view.fy, view.fz
  local armed, unfaded = frame - pattern.arms, frame + storm.FADE_FRAMES
  local tail = PIXELS * sphere.TURN / pattern.lap * TAIL_FRAMES
  for i = 1, #shots do
    local shot = shots[i]
    local born, ends = shot.born, shot.ends
    if born <= frame and frame < ends then
      local ax, ay, az, bx, by, bz = shot.ax, shot.ay, shot.az, shot.bx, shot.by, shot.bz
      local px, py = shot.cx + ax * c + bx * s, shot.cy + ay * c + by * s
      local pz = shot.cz + az * c + bz * s
      local x, y = px * rx + py * ry + pz * rz, px * dx + py * dy + pz * dz
      local depth = px * fx + py * fy + pz * fz
      local can_hurt = born <= armed and unfaded < ends
      local aside = shot.nx * fx + shot.ny * fy + shot.nz * fz - shot.height
      -- Its orbit passes through the squid, and it is getting nearer.
      local is_threat = aside < THREAT_ASIDE and aside > -THREAT_ASIDE and can_hurt
        and (bx * c - ax * s) * fx + (by * c - ay * s) * fy + (bz * c - az * s) * fz > 0
        and (depth > 0.9 or ends - frame > pattern.lap / 4)
      if depth < 0 then
        pset(X + x * PIXELS, Y + y * PIXELS, depth > -0.3 and colours.SEA_PALE or colours.SPACE)
        if is_threat and depth > WARNING_DEPTH then draw_warning(x, y, depth) end
      else
        local row = not can_hurt and FAR or is_threat and THREAT
          or depth > 0.55 and NEAR or depth > 0.25 and MIDDLE or FAR
        if depth > 0.55 and can_hurt then
          local vx, vy, vz = bx * c - ax * s, by * c - ay * s, bz * c - az * s
          line(X + x * PIXELS, Y + y * PIXELS,
            X + x * PIXELS - (vx * rx + vy * ry + vz * rz) * tail,
            Y + y * PIXELS - (vx * dx + vy * dy + vz * dz) * tail,
            is_threat and colours.DANGER or colours.SEA_PALE)
        end
        near[count + 1], near[count + 2] = row + kind - 1, X - 3 + x * PIXELS
        near[count + 3], count = Y - 3 + y * PIXELS, count + 3
      end
    end
  end
  return count
end

---Rings the place where a volley opened, and will close again.
---@param shots Shot[]
---@param pattern Pattern
---@param view View
---@param frame number
local function draw_marks(shots, pattern, view, frame)
  for _, shot in ipairs(shots) do
    local age = (frame - shot.born) / pattern.lap
    if shot.leads and age > 0.1 and age < 1 then
      local x, y, depth =
        sphere.project(view, sphere.point(shot, patterns.angle(pattern, shot.born)))
      local colour = age > 0.7 and colours.DANGER or colours.PINK
      x, y = X + x * PIXELS, Y + y * PIXELS
      if depth > 0.4 then
        line(x - 2, y - 2, x + 2, y + 2, colour)
        line(x - 2, y + 2, x + 2, y - 2, colour)
      end
    end
  end
end

---@param pose SquidPose
---@param frame number
local function draw_squid(pose, frame)
  local sprite = SQUID + 2 * (flr(frame / (pose.is_creeping and 12 or 6)) % SQUID_POSES)
  gfx.sprite(sprite, X + 0.5, Y + 0.5, -pose.heading / sphere.TURN, 1, 2, 2, false, false, 9.5, 7.5)
end

---Only this can be hit, so nothing is ever drawn over it.
local function draw_heart()
  spr(HEART, X - 3, Y - 3)
end

local near = {}

---`frame` may lie between two of the last PAST_FRAMES.
---@param run Run
---@param frame number
function scene.draw(run, frame)
  local pose = run.past[flr(frame)]
  local view, count = pose.view, 0
  globe.draw(view)
  for kind, shots in ipairs(run.shots) do
    if patterns.ALL[kind].marks then draw_marks(shots, patterns.ALL[kind], view, frame) end
    count = sort_out(shots, kind, view, frame, near, count)
  end
  local since_graze, since_jet = frame - run.last_graze, frame - run.last_jet
  if pose.is_creeping or since_graze >= 0 and since_graze < 8 then
    circ(X, Y, storm.GRAZE_PIXELS, since_graze < 8 and colours.ICE or colours.SEA_PALE)
  end
  for ring = 0, 2 do
    local spread = (since_jet - 3 * ring) / 14
    if spread >= 0 and spread < 1 then
      circ(X, Y, 37 * math.sqrt(spread), ring == 0 and colours.WHITE or colours.ICE)
    end
  end
  draw_squid(pose, frame)
  for i = 1, count, 3 do spr(near[i], near[i + 1], near[i + 2]) end
  draw_heart()
end

---Rings the shot that ended the run, and dots its way to the squid.
---@param run Run
---@param frame number
function scene.point_out_killer(run, frame)
  local view, pattern = run.past[flr(frame)].view, patterns.ALL[run.killer_kind]
  for moment = run.frame, frame, -3 do
    local x, y = sphere.project(view, sphere.point(run.killer, patterns.angle(pattern, moment)))
    pset(X + x * PIXELS, Y + y * PIXELS, colours.WHITE)
  end
  local x, y = sphere.project(view, sphere.point(run.killer, patterns.angle(pattern, frame)))
  circ(X + x * PIXELS, Y + y * PIXELS, 5, colours.WHITE)
  circ(X + x * PIXELS, Y + y * PIXELS, 6, colours.DANGER)
end

---The squid bursts into a blot of ink.
---@param age number frames since it was hit
function scene.draw_blot(age)
  local spread = 1 - 0.85 ^ age
  for pass, colour in ipairs({ colours.WHITE, colours.SPACE }) do
    circfill(X, Y, 9 * spread + 2 - pass, colour)
    for drop = 1, 13 do
      local angle, reach = drop * 2.4, (9 + drop * 7 % 17) * spread
      circfill(X + math.cos(angle) * reach, Y + math.sin(angle) * reach,
        5.5 - reach / 6 + 1 - pass, colour)
    end
  end
end

return scene
