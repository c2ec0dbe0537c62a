-- Volumes, the angler and the boat. Locked choices can be looked at, but are not kept.

local Menu = require("curious-fishing.view.menu")
local app = require("curious-fishing.app")
local backdrop = require("curious-fishing.view.backdrop")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local progress = require("curious-fishing.progress")
local sound = require("curious-fishing.sound")
local sprites = require("curious-fishing.view.sprites")
local strings = require("curious-fishing.strings")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

local settings = {}

local ROWS = { "music", "effects", "angler", "boat" }
local CHOICES = { angler = strings.anglers, boat = strings.boats }
local VALUE_LEFT, VALUE_WIDTH, NOTCH_WIDTH = 64, 40, 4

---@type table<string, integer>
local shown = {}
---@type Level? the level to go back to, when opened from the pause menu
local paused

local function leave()
  app.go(paused and "play" or "title", paused)
end

local menu = Menu.new({
  { label = strings.music },
  { label = strings.effects },
  { label = strings.angler },
  { label = strings.boat },
  { label = strings.back, choose = leave },
}, 56, 11, 112)

---@param name string?
---@return string? condition for unlocking the choice shown in that row; nil if it is open
local function lock_on(name)
  local boss = name == "angler" and campaign.boss_for_angler(shown.angler)
  local pars = name == "boat" and campaign.pars_for_boat(shown.boat) or 0
  if boss then
    return strings.beat_boss:format(boss.number)
  elseif pars > 0 then
    return pars == 1 and strings.earn_one_par or strings.earn_pars:format(pars)
  end
end

---@param level Level
---@param from_pause boolean?
function settings.enter(level, from_pause)
  paused, menu.selected = from_pause and level or nil, 1
  for _, name in ipairs(ROWS) do
    shown[name] = progress.settings[name]
  end
end

---@param name string
---@return integer value that the player asks for in the selected row
local function asked_value(name)
  local y, across = menu:y_of(menu.selected) - 2, input.nudge()
  if input.clicked(VALUE_LEFT - 10, y, 9, 11) then
    across = -1
  elseif input.clicked(VALUE_LEFT + VALUE_WIDTH, y, 12, 11) then
    across = 1
  elseif CHOICES[name] and (input.tapped(input.O) or input.clicked(0, y, 128, 11)) then
    across = 1
  elseif not CHOICES[name] and pointer.down() and input.is_over(VALUE_LEFT, y, VALUE_WIDTH, 11) then
    return (pointer.position() - VALUE_LEFT) // NOTCH_WIDTH + 1
  end
  local value = shown[name] + across
  return CHOICES[name] and (value - 1) % #CHOICES[name] + 1 or mid(0, value, 10)
end

function settings.update()
  if input.cancelled() then
    return leave()
  end
  menu:update()
  local name = ROWS[menu.selected]
  for _, other in ipairs(ROWS) do
    shown[other] = other == name and shown[other] or progress.settings[other]
  end
  local value = name and asked_value(name)
  if name and value ~= shown[name] then
    shown[name] = value
    if not lock_on(name) then
      progress.change_setting(name, value)
      sound.apply_volumes()
    end
    sfx("menu_move")
  end
end

---@param name string
---@param y integer
local function draw_value(name, y)
  if CHOICES[name] then
    local colour = lock_on(name) and theme.SHALLOWS or 12
    ui.centred(CHOICES[name][shown[name]], y, colour, VALUE_LEFT + VALUE_WIDTH // 2 - 1)
    return
  end
  for notch = 1, 10 do
    local x = VALUE_LEFT + (notch - 1) * NOTCH_WIDTH
    rectfill(x, y + 4 - notch // 2, x + 2, y + 4, notch <= shown[name] and 12 or theme.WATER)
  end
  print(shown[name], VALUE_LEFT + VALUE_WIDTH + 7, y, 12)
end

function settings.draw()
  theme.use(paused and paused.chapter or 1)
  backdrop.draw(38, 50, { angler = shown.angler, paint = shown.boat })
  ui.panel(26, 4, 76, 11)
  ui.centred("\6w" .. strings.settings, 7, 7, 65)
  ui.panel(6, 49, 116, 63)
  menu:draw(22)
  for index, name in ipairs(ROWS) do
    local y = menu:y_of(index)
    draw_value(name, y)
    if index == menu.selected then
      spr(sprites.POINT_LEFT, VALUE_LEFT - 7, y - 1)
      spr(sprites.POINT_LEFT, VALUE_LEFT + VALUE_WIDTH - 2, y - 1, 1, 1, true)
    end
  end
  local condition = lock_on(ROWS[menu.selected])
  if condition then
    sprites.outlined(sprites.LOCK, 76, 22)
    ui.centred(condition, 117, 14)
  end
end

return settings
