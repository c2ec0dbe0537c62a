-- What a sound's own file decides. The code here only asks for sounds by name.

local controls = require("jukebox.controls")
local paint = require("jukebox.paint")

local MOUTH_X, MOUTH_Y = 24, 30

---Requests for `name`: `copies` at once, every `interval` frames, `times` over.
---@alias Burst {name: string, times: integer, interval: integer, copies?: integer}

---@type Burst?
local burst
local asked, frame = 0, 0
---Handles that the mixer has yet to accept or refuse, as keys.
local waiting = {}
---One for each request that the mixer played.
local bubbles = {}

---@param caption Caption
---@param plan Burst
local function trial(caption, plan)
  return controls.button(caption, "play", function()
    burst, asked, frame, waiting, bubbles = plan, 0, 0, {}, {}
  end)
end

---@class jukebox.pages.sounds: Page
local page = {
  title = "sounds",
  about = "set in each sound's file",
  controls = {
    trial(
      { label = "random pitch", help = "its volume varies too", code = "random_semitones: 4" },
      { name = "drip", times = 8, interval = 12 }),
    trial(
      { label = "in turn", help = "three variants go round", code = "variants: turn" },
      { name = "hook_move", times = 9, interval = 12 }),
    trial(
      { label = "at random", help = "never the same one twice", code = "variants: random" },
      { name = "knock", times = 8, interval = 12 }),
    trial(
      { label = "cooldown", help = "asked for in every frame", code = "cooldown_ms: 200" },
      { name = "reel_in", times = 60, interval = 1 }),
    trial(
      { label = "five at once", help = "a frame plays it once", code = "sfx(name) sfx(name)" },
      { name = "grab_fish", times = 1, interval = 1, copies = 5 }),
  },
}

function page.leave()
  burst, asked, waiting, bubbles = nil, 0, {}, {}
end

function page.update()
  for handle in pairs(waiting) do
    if audio.playing(handle) then
      bubbles[#bubbles + 1] = time()
    end
  end
  waiting = {}
  if burst and frame < burst.times * burst.interval and frame % burst.interval == 0 then
    for _ = 1, burst.copies or 1 do
      waiting[assert(sfx(burst.name))] = true
      asked = asked + 1
    end
  end
  frame = frame + 1
end

local function draw_weed(x, height, colour)
  for up = 0, height do
    local sway = sin(time() / 3 + up / 14 + x / 9) * up / 7
    local y = paint.HEIGHT - up
    line(x + sway, y, x + sway + (up < height - 3 and 1 or 0), y, colour)
  end
end

function page.draw()
  paint.backdrop({ 12, 1, 1 })
  for index, x in ipairs({ 3, 33, 38, 61, 102, 107 }) do
    draw_weed(x, 10 + index * 7 % 13, index % 2 == 0 and 3 or 11)
  end
  rectfill(0, 46, paint.WIDTH, paint.HEIGHT, 15)
  ovalfill(-20, 44, 60, 56, 15)
  ovalfill(50, 45, 130, 56, 15)
  spr(paint.FISH, MOUTH_X - 16, MOUTH_Y - 8 + sin(time() / 2) * 1.5, 2, 2)
  for index, born in ipairs(bubbles) do
    local age = time() - born
    local x, y = MOUTH_X + 2 + age * 36, MOUTH_Y - age * age * (7 + index % 3 * 4)
    local radius = math.min(1 + age * 4, 2 + index % 2) // 1
    circ(x, y, radius, 6)
    pset(x - radius // 2, y - radius // 2, 7)
  end
  rrectfill(65, 28, 35, 15, 1, 0)
  print(string.format("asked%3d", asked), 67, 30, 6)
  print(string.format("heard%3d", #bubbles), 67, 36, 10)
end

return page
