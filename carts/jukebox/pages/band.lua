-- One song: its intro, its cues, its channels as layers, and a second arrangement in step.

local controls = require("jukebox.controls")
local Glide = require("jukebox.glide")
local paint = require("jukebox.paint")

local ARRANGEMENTS = { "day", "night" }
local PLAYERS = {
  { channel = "lead", sprite = paint.GULL },
  { channel = "harp", sprite = paint.OCTOPUS },
  { channel = "bass", sprite = paint.WHALE },
  { channel = "drums", sprite = paint.CRAB },
}
local FADE_SECONDS, BEAM_FRAMES = 0.8, 30
local INTRO_BEATS, SONG_BEATS = 4, 20
local LEFT, SPACING, SEA = 7, 20, 35

local dusk, beam_frames = Glide.new(0), 0

---@param seconds number
local function set_layers(seconds)
  for _, player in ipairs(PLAYERS) do
    local volume = player.switch.value == 1 and 1 or 0
    audio.layer(player.channel, volume, seconds)
    player.level:go(volume, seconds)
  end
end

local arrangement = controls.choice(
  { label = "arrangement", help = "it keeps the same row", code = "music(name, {sync = true})" },
  ARRANGEMENTS,
  function(place)
    music("harbour_" .. ARRANGEMENTS[place], { fade = FADE_SECONDS, sync = true })
    set_layers(0) -- a song starts with all its layers up
    dusk:go(place - 1, FADE_SECONDS)
  end)

---@class jukebox.pages.band: Page
local page = { title = "band", about = "a cue flashes the light", controls = { arrangement } }

for place, player in ipairs(PLAYERS) do
  player.level = Glide.new(1)
  local function code()
    return string.format('audio.layer("%s", %d)', player.channel, 2 - player.switch.value)
  end
  player.switch = controls.choice(
    { label = player.channel, help = "silent, it stays in step", code = code },
    { "on", "off" }, function() set_layers(FADE_SECONDS) end)
  page.controls[place + 1] = player.switch
end

function page.enter()
  music("harbour_" .. ARRANGEMENTS[arrangement.value])
  set_layers(0)
end

function page.update()
  beam_frames = audio.cue("beam") and BEAM_FRAMES or math.max(beam_frames - 1, 0)
  dusk:update()
  for _, player in ipairs(PLAYERS) do
    player.level:update()
  end
end

function page.point(x, y)
  local player = y >= SEA - 16 and PLAYERS[(x - LEFT + 2) // SPACING + 1]
  if pointer.pressed() then
    local control = player and player.switch or arrangement
    control:press()
  end
end

local function draw_sky()
  local skies = { { 12 }, { 13, 14, 15 }, { 2, 8, 9 }, { 1, 2, 13 }, { 0, 0, 1 } }
  paint.backdrop(skies[1 + flr(dusk.value * (#skies - 1) + 0.5)], SEA + 6)
  if dusk.value > 0.7 then
    paint.sparkle(20, 7)
  end
  circfill(24, 9 + dusk.value * 40, 4, 10)
  for cloud = 0, dusk.value < 0.5 and 2 or -1 do
    local x, y = (time() * 2 + cloud * 47) % 140 - 14, 7 + cloud * 4
    rrectfill(x - 9, y, 19, 4, 2, 7)
    circfill(x - 2, y - 1, 3, 7)
    circfill(x + 3, y, 2, 7)
  end
  local moon_y = 49 - dusk.value * 40
  circfill(64, moon_y, 4, 7)
  circfill(63, moon_y - 1, 1, 6)
  pset(66, moon_y + 2, 6)
end

local function draw_lighthouse()
  local x, lamp = 98, 12
  if beam_frames > 0 then
    fillp(beam_frames > BEAM_FRAMES // 2 and 0 or 0x5a5a + 0.5)
    for across = -x, paint.WIDTH - x do
      local spread = math.abs(across) * beam_frames // 400
      line(x + across, lamp - spread, x + across, lamp + spread, 10)
    end
    fillp()
  end
  for y = lamp + 3, SEA do
    local half = 2 + (y - lamp) // 8
    line(x - half, y, x + half, y, y // 4 % 2 == 0 and 8 or 7)
    pset(x + half, y, y // 4 % 2 == 0 and 2 or 6)
  end
  rectfill(x - 2, lamp - 1, x + 2, lamp + 1, beam_frames > 0 and 7 or 5)
  line(x - 3, lamp + 2, x + 3, lamp + 2, 2)
  for up = 0, 2 do
    line(x - 3 + up, lamp - 2 - up, x + 3 - up, lamp - 2 - up, 8)
  end
  ovalfill(x - 9, SEA - 3, x + 12, SEA + 6, 5)
end

local function draw_timeline(beat)
  local left, scale, y = 6, 5, paint.HEIGHT - 7
  local loop, playhead = left + INTRO_BEATS * scale + 2, left + beat * scale
  rrectfill(left - 1, y - 1, SONG_BEATS * scale + 2, 7, 1, 0)
  local in_intro = beat < INTRO_BEATS
  rectfill(in_intro and left or loop, y, playhead + 1, y + 4, in_intro and 2 or 3)
  print("intro", left + 1, y, in_intro and 7 or 5)
  line(loop - 1, y - 1, loop - 1, y + 5, 13)
  paint.centred("loop", (loop + left + SONG_BEATS * scale) // 2, y, in_intro and 5 or 7)
end

function page.draw()
  local beat = audio.position() or 0
  draw_sky()
  draw_lighthouse()
  for place, player in ipairs(PLAYERS) do
    local hop = (flr(beat) + place) % 2 == 0 and (1 - beat % 1) * 3 or 0
    local top = SEA - 5 - (9 + hop) * player.level.value
    spr(player.sprite, LEFT + (place - 1) * SPACING, top, 2, 2)
  end
  for x = 0, paint.WIDTH do
    local crest = SEA + 0.5 + sin(x / 20 + time() / 2)
    line(x, crest, x, paint.HEIGHT, 1)
    pset(x, crest, dusk.value < 0.5 and 7 or 13)
  end
  draw_timeline(beat)
end

return page
