-- Shows something that a win has unlocked: an angler, a boat's colour, or the way to a boss.

local Menu = require("curious-fishing.view.menu")
local app = require("curious-fishing.app")
local boat = require("curious-fishing.view.boat")
local input = require("curious-fishing.input")
local particles = require("curious-fishing.view.particles")
local progress = require("curious-fishing.progress")
local spotlight = require("curious-fishing.view.spotlight")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.reward
local reward = {}

local CENTRE_X, CENTRE_Y, REVEAL_FRAME, POP_FRAMES = 64, 50, 50, 12
local CHOICES = ui.field(18, 92, "centre")

---@type Unlock, Menu
local unlock, menu
local frame = 0

local function use()
  progress.change_setting(unlock.kind, unlock.value)
  app.go_on()
end

local function face_boss()
  app.go("play", unlock.value)
end

---@param gained Unlock
function reward.enter(gained)
  unlock, frame = gained, 0
  local take = unlock.kind == "boss" and { label = "face_it", choose = face_boss }
    or { label = "use_it", choose = use }
  menu = Menu.new({ { label = "next", choose = app.go_on }, take }, 126, CHOICES, 104, ui.PITCH)
  particles.reset(0)
end

function reward.update()
  frame = frame + 1
  if frame == REVEAL_FRAME then
    sfx("unlock")
    for colour = 7, 11, 2 do
      particles.firework(CENTRE_X + (colour - 9) * 18, CENTRE_Y - 14, colour)
    end
  end
  particles.update()
  if input.cancelled() then
    app.go_on()
  else
    menu:update()
  end
end

---It trembles in the dark, and then pops into the light. A boss stays dark, and its lock falls.
local function draw_prize()
  local late = frame - REVEAL_FRAME
  local pop = late >= 0 and late < POP_FRAMES and -sin(late / POP_FRAMES / 2) or 0
  local x = CENTRE_X + (late < 0 and frame // 2 % 2 * 2 - 1 or 0)
  local y = CENTRE_Y + (late > POP_FRAMES and sin(late / 90) * 2 or 0)
  if unlock.kind == "boat" and late >= 0 then
    boat.paint(unlock.value)
  elseif late < 0 or unlock.kind == "boss" then
    sprites.silhouette(theme.DEEP)
  end
  if unlock.kind == "angler" then
    sprites.enlarged(sprites.ANGLER + unlock.value - 1, 1, 1.5, x, y, 4 + pop)
  elseif unlock.kind == "boat" then
    sprites.enlarged(sprites.BOAT, 3, 1, x, y + 4, 3 + pop)
  else
    sprites.portrait("big " .. unlock.value.boss, x, y, 3 + pop)
  end
  pal(0)
  if unlock.kind == "boss" and late < 60 then
    local fall = max(0, late)
    sprites.enlarged(sprites.LOCK, 1, 1, x + fall * 0.6, y + fall * (fall - 14) / 18, 2, fall / 50)
  end
end

function reward.draw()
  theme.use(1)
  spotlight(CENTRE_X, CENTRE_Y)
  draw_prize()
  particles.draw()
  rectfill(0, 0, 127, 15, theme.DEEP)
  rectfill(0, 82, 127, 127, theme.DEEP)
  rect(-1, 15, 128, 82, 10)
  ui.write(ui.CENTRED, 2, 7, "new_" .. unlock.kind)
  if unlock.kind == "boss" then
    ui.write(ui.CENTRED, 85, 12, "level_open", unlock.value.number)
  elseif frame >= REVEAL_FRAME then
    ui.write(ui.CENTRED, 85, 12, unlock.kind .. "_" .. unlock.value)
  end
  menu:draw()
end

return reward
