-- The limit on voices, and which sound gives way. Each lamp is a handle that is still playing.

local controls = require("jukebox.controls")
local paint = require("jukebox.paint")

local VOICES, LAMPS_A_ROW = 32, 8
local PENTATONIC = { 0, 2, 4, 7, 9 }
local REPEATS, REPEAT_FRAMES = 8, 6

---@type table<integer, {handle: integer?, colour: integer}>
local lamps = {}
---What has been started and has no lamp yet. One comes free if the mixer steals a voice for it.
local started = {}
local hums, hums_due, repeats_due, frame = 0, 0, 0, 0

local function start(name, colour, options)
  started[#started + 1] = { handle = sfx(name, options), colour = colour }
end

local function start_hum()
  local step = hums // 2 * 3 % 10
  local name = hums % 2 == 0 and "hum_low" or "hum_high"
  start(name, 11, { pitch = PENTATONIC[step % 5 + 1] + step // 5 * 12, pan = hums % 3 / 2 - 0.5 })
  hums = hums + 1
end

---@class jukebox.pages.voices: Page
local page = {
  title = "voices",
  about = VOICES .. " sounds play at once",
  quiet = true,
  controls = {
    controls.button(
      { label = "one hum", help = "when full, the oldest goes", code = "priority: 2" },
      "add", start_hum),
    controls.button(
      { label = "every voice", help = "hums take all " .. VOICES, code = "copies: 16" },
      "fill", function() hums_due = VOICES end),
    controls.button(
      { label = "ship's bell", help = "it takes a hum's voice", code = "priority: 9" },
      "ring", function() start("bell", 10) end),
    controls.button(
      { label = "quick repeats", help = "the bell never stacks up", code = "copies: 1" },
      "ring", function() repeats_due = REPEATS end),
    controls.button(
      { label = "silence", help = "the whole group stops", code = 'audio.stop("sfx")' },
      "stop", function()
        hums_due, repeats_due = 0, 0
        audio.stop("sfx")
      end),
  },
}

function page.leave()
  hums_due, repeats_due = 0, 0
end

local function light_lamps()
  for place = 1, VOICES do
    if lamps[place] and not audio.playing(lamps[place].handle) then
      lamps[place] = nil
    end
    lamps[place] = lamps[place] or table.remove(started, 1)
  end
end

function page.update()
  light_lamps()
  frame = frame + 1
  if hums_due > 0 and frame % 2 == 0 then
    hums_due = hums_due - 1
    start_hum()
  end
  if repeats_due > 0 and frame % REPEAT_FRAMES == 0 then
    repeats_due = repeats_due - 1
    start("bell", 10)
  end
end

local function draw_lamp(x, y, lamp)
  if lamp then
    fillp(0x5a5a + 0.5)
    circfill(x, y + 4, 4, lamp.colour == 10 and 9 or 3)
    fillp()
  end
  line(x, y, x, y + 1, 4)
  circfill(x, y + 4, 2, lamp and lamp.colour or 5)
  pset(x - 1, y + 3, lamp and 7 or 6)
end

function page.draw()
  paint.backdrop({ 0, 0, 1, 1 })
  paint.sparkle(30, 13)
  local function rope_y(x, row)
    return 7.5 + row * 10 - ((x - paint.WIDTH / 2) / 28) ^ 2
  end
  for row = 0, VOICES // LAMPS_A_ROW - 1 do
    for x = 0, paint.WIDTH do
      pset(x, rope_y(x, row), 4)
    end
  end
  for place = 1, VOICES do
    local x = 14 + (place - 1) % LAMPS_A_ROW * 12
    draw_lamp(x, rope_y(x, (place - 1) // LAMPS_A_ROW) + 1, lamps[place])
  end
end

return page
