-- The curtain call: each kind of creature swims into the light, and bows.

local app = require("curious-fishing.app")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local spotlight = require("curious-fishing.view.spotlight")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.cast
local cast = {}

local TURN_FRAMES, SWIM_FRAMES, BOW_FRAME, BOW_FRAMES = 140, 28, 62, 36
local CENTRE_Y, LINE_UP_Y = 48, 118
---The bosses come last.
local ORDER = split("fish,crab,puffer,jellyfish,patrol,squid,sponge,big fish,big crab,big squid")

local turn, frame, catch = 1, 0, {}

function cast.enter()
  turn, frame, catch = 1, 0, campaign.catch()
end

function cast.update()
  frame = frame + 1
  if frame == BOW_FRAME then
    sfx("grab_fish")
  end
  local is_over = frame == TURN_FRAMES or input.tapped(input.O) or pointer.pressed()
  if input.cancelled() or is_over and turn == #ORDER then
    app.go_on()
  elseif is_over then
    turn, frame = turn + 1, 0
  end
end

---Those who have had their turn wait at the foot of the screen.
local function draw_line_up()
  local x = 3
  for place = 1, turn - (frame < TURN_FRAMES - SWIM_FRAMES and 1 or 0) do
    local species, size = sprites.parse_kind(ORDER[place])
    local left = language.mirror(x, size * 8)
    sprites.creature(species, size, left, LINE_UP_Y + 8 - size * 8, sprites.frame(place / 3))
    x = x + size * 8 + 1
  end
end

function cast.draw()
  local kind = ORDER[turn]
  local _, size = sprites.parse_kind(kind)
  local coming = max(0, 1 - frame / SWIM_FRAMES) ^ 2
  local going = max(0, 1 - (TURN_FRAMES - frame) / SWIM_FRAMES) ^ 2
  local bow = -sin(mid(0, (frame - BOW_FRAME) / BOW_FRAMES, 1) / 2)
  theme.use(1)
  spotlight(64, CENTRE_Y)
  local x = 64 + (coming - going) * 92
  sprites.portrait(kind, x, CENTRE_Y + bow * 4, size == 1 and 5 or 3, bow * 0.07)
  rectfill(0, 0, 127, 15, theme.DEEP)
  rectfill(0, 80, 127, 127, theme.DEEP)
  rect(-1, 15, 128, 80, 10)
  ui.write(ui.CENTRED, 2, 7, "cast")
  ui.write(ui.CENTRED, 83, 10, kind)
  if catch[kind] then
    ui.write(ui.CENTRED, 96, 12, campaign.ONLY_MET[kind] and "met" or "caught", catch[kind])
  end
  draw_line_up()
end

return cast
