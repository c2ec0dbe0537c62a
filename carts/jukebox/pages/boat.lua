-- One looping sound, steered through its handle and heard from a listener's rectangle.

local controls = require("jukebox.controls")
local paint = require("jukebox.paint")

local LISTENER_WIDTH, LISTENER_HEIGHT, LISTENER_TOP, RANGE = 36, 18, 15, 40
local STEP_PIXELS, MARGIN = 4, 8
local ACROSS_STEPS = (paint.WIDTH - 2 * MARGIN) // STEP_PIXELS
local DOWN_STEPS = (paint.HEIGHT - 2 * MARGIN) // STEP_PIXELS
local GLIDE_SECONDS = 0.15

---@type integer?
local engine
local faces_left, turns = false, 0
---@type Control, Control, Control, Control, Control
local switch, pitch, across, down, listener

---@param slider Control
local function pixels(slider)
  return MARGIN + slider.value * STEP_PIXELS
end

local function steer()
  local left, x, y = pixels(listener) - LISTENER_WIDTH // 2, pixels(across), pixels(down)
  audio.listener(left, LISTENER_TOP, LISTENER_WIDTH, LISTENER_HEIGHT, RANGE)
  audio.set(engine, { x = x, y = y, pitch = pitch.value, fade = GLIDE_SECONDS })
end

local function start_or_stop()
  if switch.value == 1 then
    engine = sfx("engine", { x = pixels(across), y = pixels(down), pitch = pitch.value })
  else
    audio.stop(engine)
  end
  steer()
end

local function pitch_code()
  return string.format("audio.set(h, {pitch = %d})", pitch.value)
end

local function place_code()
  return string.format("audio.set(h, {x=%d,y=%d})", pixels(across), pixels(down))
end

switch = controls.choice(
  { label = "engine", help = "its file sets the release", code = "audio.stop(handle)" },
  { "on", "off" }, start_or_stop)
pitch = controls.slider(
  { label = "pitch", help = "it changes while it plays", code = pitch_code },
  12, 3, steer)
across = controls.slider(
  { label = "boat across", help = "it pans, then grows faint", code = place_code },
  ACROSS_STEPS, ACROSS_STEPS // 2 - 6, steer)
down = controls.slider(
  { label = "boat down", help = "you can also drag the boat", code = place_code },
  DOWN_STEPS, DOWN_STEPS // 2, steer)
listener = controls.slider(
  { label = "listener", help = "full volume inside the box", code = "audio.listener(x, y, w, h)" },
  ACROSS_STEPS, ACROSS_STEPS // 2, steer)

---@class jukebox.pages.boat: Page
local page = {
  title = "boat",
  about = "a sound with a place",
  controls = { switch, pitch, across, down, listener },
  enter = start_or_stop,
}

local shown_x, shown_y = pixels(across), pixels(down)

function page.update()
  if math.abs(pixels(across) - shown_x) > 1 then
    faces_left = pixels(across) < shown_x
  end
  shown_x = shown_x + (pixels(across) - shown_x) / 5
  shown_y = shown_y + (pixels(down) - shown_y) / 5
  turns = turns + 2 ^ (pitch.value / 12) / 60
end

function page.point(x, y)
  across:drag(math.max(x - MARGIN, 0) / (paint.WIDTH - 2 * MARGIN))
  down:drag(math.max(y - MARGIN, 0) / (paint.HEIGHT - 2 * MARGIN))
end

local function draw_listener()
  local left = pixels(listener) - LISTENER_WIDTH // 2
  for ring, pattern in ipairs({ 0x7fdf, 0x5f5f, 0x5a5a }) do
    local reach = RANGE * (4 - ring) // 4 - 2
    fillp(pattern + 0.5)
    local width, height = LISTENER_WIDTH + 2 * reach, LISTENER_HEIGHT + 2 * reach
    rrectfill(left - reach, LISTENER_TOP - reach, width, height, reach, 12)
  end
  fillp()
  rrectfill(left, LISTENER_TOP, LISTENER_WIDTH, LISTENER_HEIGHT, 0, 12)
  rrect(left, LISTENER_TOP, LISTENER_WIDTH, LISTENER_HEIGHT, 0, 7)
  spr(paint.EAR, pixels(listener) - 4, LISTENER_TOP + 5)
end

function page.draw()
  paint.backdrop({ 1 })
  for wave = 1, 16 do
    local x, y = (wave * 0.618 + time() / 90) % 1 * paint.WIDTH, wave * 3
    line(x - 2, y, x, y - 1, 13)
    line(x + 2, y)
  end
  draw_listener()
  if audio.playing(engine) then
    for ring = 0, 1 do
      local age = (turns + ring / 2) % 1
      circ(shown_x, shown_y, 7 + age * 9, age < 0.6 and 10 or 9)
    end
  end
  spr(paint.BOAT, shown_x - 7.5, shown_y - 9 + flr(turns * 2) % 2, 2, 2, faces_left)
end

return page
