-- Crossfades. Each record is as far out of its sleeve as its song is loud.

local controls = require("jukebox.controls")
local Glide = require("jukebox.glide")
local paint = require("jukebox.paint")

local RECORDS = {
  { word = "menu", sprite = paint.BOAT, sleeve = 12, shade = 13 },
  { word = "game1", sprite = paint.FISH, sleeve = 3, shade = 5 },
  { word = "game2", sprite = paint.CRAB, sleeve = 15, shade = 4 },
  { word = "boss", sprite = paint.OCTOPUS, sleeve = 2, shade = 0 },
  { word = "credits", sprite = paint.GULL, sleeve = 13, shade = 5 },
  { word = "night", sprite = paint.WHALE, sleeve = 0, shade = 5 },
}
local SECONDS_A_STEP = 0.4
local LEFT, SPACING, SHELF = 2, 18, 45

local words = {}
for place, record in ipairs(RECORDS) do
  words[place], record.level = record.word, Glide.new(0)
end

---@type Control
local fade

---@param name string
---@return Code
local function fading(name)
  return function()
    return string.format("music(%s, {fade = %g})", name, fade.value * SECONDS_A_STEP)
  end
end

fade = controls.slider(
  { label = "fade time", help = "from a cut to four seconds", code = fading("name") },
  10, 3, function() end)

---@param place integer? none stops the music
local function play(place)
  local seconds = fade.value * SECONDS_A_STEP
  music(place and "music_" .. words[place], { fade = seconds })
  for index, record in ipairs(RECORDS) do
    record.level:go(index == place and 1 or 0, seconds)
  end
end

local song = controls.choice(
  { label = "song", help = "change again in mid-fade", code = fading("name") },
  words, play)
song.value = 2

---@class jukebox.pages.songs: Page
local page = {
  title = "songs",
  about = "a song fades into the next",
  controls = {
    song,
    fade,
    controls.button(
      { label = "same song", help = "if it is on, it carries on", code = "music(name)" },
      "play", function() play(song.value) end),
    controls.button(
      { label = "silence", help = "the song fades away", code = fading("nil") },
      "stop", play),
  },
}

function page.enter()
  for _, record in ipairs(RECORDS) do
    record.level = Glide.new(0)
  end
  play(song.value)
end

function page.update()
  for _, record in ipairs(RECORDS) do
    record.level:update()
  end
end

function page.point(x)
  if pointer.pressed() then
    song.value = math.max(1, math.min((x - LEFT) // SPACING + 1, #RECORDS))
    play(song.value)
  end
end

local function draw_disc(x, y, label)
  circfill(x, y, 8, 0)
  circ(x, y, 8, 5)
  for _, side in ipairs({ 0, 0.5 }) do
    for glint = 0, 4 do
      local turns = side - time() * 0.55 + glint * 0.022
      pset(x + 0.5 + cos(turns) * 6, y + 0.5 + sin(turns) * 6, 6)
      pset(x + 0.5 + cos(turns) * 4.5, y + 0.5 + sin(turns) * 4.5, 13)
    end
  end
  circfill(x, y, 3, label)
  pset(x, y, 0)
end

function page.draw()
  paint.backdrop({ 13, 1, 1 })
  paint.sparkle(22, 6)
  for place, record in ipairs(RECORDS) do
    local x, top = LEFT + (place - 1) * SPACING, SHELF - 19
    draw_disc(x + 8, top + 9 - flr(record.level.value * 17), record.sleeve)
    rectfill(x, top, x + 17, SHELF - 1, record.shade)
    rectfill(x, top, x + 16, SHELF - 2, record.sleeve)
    spr(record.sprite, x + 1, top + 1, 2, 2)
  end
  paint.shelf(SHELF)
end

return page
