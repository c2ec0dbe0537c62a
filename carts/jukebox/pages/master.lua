-- A recording that stands in for its source. sounds/music_box.ogg plays in place of
-- music_box.sfx, with that file's settings; music_box_draft.sfx has the same rows and no recording.

local controls = require("jukebox.controls")
local paint = require("jukebox.paint")

local NAMES = { "music_box_draft", "music_box" }

---@type integer?
local handle
local turns, scroll = 0, 0
---@type Control
local version

local function play()
  audio.stop(handle, 0.05)
  handle = sfx(NAMES[version.value])
end

version = controls.choice(
  { label = "version", help = "an .ogg of the same name", code = 'sfx("music_box")' },
  { "draft", "master" }, play)

---@class jukebox.pages.master: Page
local page = {
  title = "master",
  about = "back from the mixing desk",
  controls = {
    version,
    controls.button(
      { label = "from the top", help = "a pickup, then it loops", code = "loop_to: 4" },
      "play", play),
    controls.button(
      { label = "silence", help = "the .sfx sets the release", code = "release_ms: 900" },
      "stop", function() audio.stop(handle) end),
  },
  enter = play,
}

function page.update()
  if audio.playing(handle) then
    scroll = scroll + (version.value == 1 and 0.5 or 0)
    turns = turns + (version.value == 2 and 0.006 or 0)
  end
end

function page.point(x)
  if pointer.pressed() then
    version.value = x < paint.WIDTH // 2 - 8 and 1 or 2
    play()
  end
end

local function draw_tracker(x, y, lit)
  rrectfill(x, y, 32, 29, 2, lit and 6 or 5)
  rectfill(x + 2, y + 2, x + 29, y + 24, 0)
  rectfill(x + 2, y + 12, x + 29, y + 14, lit and 3 or 1)
  for row = 0, 6 do
    local index = row + flr(scroll / 6)
    for column = 0, 2 do
      local left, top = x + 4 + column * 9, y + 4 + row * 3
      line(left, top, left + (index * (column + 2) % 3 == 0 and 5 or 0), top, lit and 11 or 5)
    end
  end
  pset(x + 28, y + 26, lit and 8 or 0)
end

local function draw_reel(x, y, lit)
  circfill(x, y, 9, lit and 7 or 6)
  for spoke = 0, 2 do
    circfill(x + 0.5 + cos(turns + spoke / 3) * 5, y + 0.5 + sin(turns + spoke / 3) * 5, 2, 4)
  end
  circfill(x, y, 1, 5)
end

local function draw_tape_deck(x, y, lit)
  rrectfill(x, y + 4, 44, 25, 2, lit and 13 or 5)
  line(x + 4, y + 14, x + 14, y + 24, 4)
  line(x + 29, y + 24)
  line(x + 39, y + 14)
  rectfill(x + 18, y + 21, x + 25, y + 26, 0)
  draw_reel(x + 10, y + 9, lit)
  draw_reel(x + 33, y + 9, lit)
  pset(x + 40, y + 26, lit and 8 or 0)
end

function page.draw()
  local shelf = 39
  paint.backdrop({ 0, 1, 1 })
  draw_tracker(9, shelf - 29, version.value == 1)
  draw_tape_deck(59, shelf - 29, version.value == 2)
  line(45, 26, 51, 26, 10)
  paint.arrow(54, 26, 1, 10)
  paint.shelf(shelf)
  paint.plaque(".sfx", 24, version.value == 1)
  paint.plaque(".ogg", 80, version.value == 2)
end

return page
