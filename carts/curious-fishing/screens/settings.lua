-- Volumes, the angler, the boat, the case and the language. Locked choices can be looked at, but
-- are not kept.

local Menu = require("curious-fishing.view.menu")
local app = require("curious-fishing.app")
local backdrop = require("curious-fishing.view.backdrop")
local campaign = require("curious-fishing.campaign")
local case = require("curious-fishing.view.case")
local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local progress = require("curious-fishing.progress")
local sound = require("curious-fishing.sound")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.settings
local settings = {}

local ROWS = { "music", "effects", "angler", "boat", "case", "language" }
---How many choices the rows have that are not volumes.
local CHOICES = {
  angler = progress.RANGES.angler[2],
  boat = progress.RANGES.boat[2],
  case = progress.RANGES.case[2],
  language = #language.ALL,
}
local VALUE_LEFT, VALUE_WIDTH, NOTCH_WIDTH = 60, 60, 4
local NOTCHES_LEFT = 66
local VALUE = ui.field(VALUE_LEFT, VALUE_WIDTH, "centre")
local OWN_NAME = ui.field(VALUE_LEFT, VALUE_WIDTH, "centre").style

---@type table<string, integer>
local shown = {}
---@type Level? the level to go back to, when opened from the pause menu
local paused

local function leave()
  app.go(paused and "play" or "title", paused, true)
end

local menu = Menu.new({
  { label = "music" },
  { label = "effects" },
  { label = "angler" },
  { label = "boat" },
  { label = "case" },
  { label = "language" },
  { label = "back", choose = leave },
}, 127, ui.field(14, 42, "start"), 124, ui.PITCH)

---@param name string?
---@return string? condition the key of what unlocks the choice shown in that row; nil if it is open
---@return integer? number for that string
local function lock_on(name)
  local boss = name == "angler" and campaign.boss_for_angler(shown.angler)
  local pars = name == "boat" and campaign.pars_for_boat(shown.boat) or 0
  if boss then
    return "beat_boss", boss.number
  elseif pars > 0 then
    return "earn_pars", pars
  end
end

---@param name string
---@return integer
local function kept_value(name)
  return name == "language" and language.current() or progress.settings[name]
end

---@param level Level
---@param from_pause boolean?
function settings.enter(level, from_pause)
  paused, menu.selected = from_pause and level or nil, 1
  for _, name in ipairs(ROWS) do
    shown[name] = kept_value(name)
  end
end

---@param along number where the selected row was clicked, before mirroring
---@return integer arrow -1 for the one before the value, 1 for the one after it, and otherwise 0
local function arrow_at(along)
  if along >= VALUE_LEFT + VALUE_WIDTH - 4 then
    return 1
  end
  return along >= VALUE_LEFT - 8 and along < NOTCHES_LEFT and -1 or 0
end

---@param volume integer
---@param along number? where the pointer is held on its row
---@return integer
local function asked_volume(volume, along)
  local notch = along and flr((along - NOTCHES_LEFT) / NOTCH_WIDTH) + 1
  if notch and notch >= 1 and notch <= 10 then
    return notch
  end
  local step = along and pointer.pressed() and arrow_at(along) or input.nudge() * language.forward()
  return mid(0, volume + step, 10)
end

---@param name string
---@param along number?
---@return integer
local function asked_choice(name, along)
  local clicked = along and pointer.pressed()
  local step = along and clicked and arrow_at(along) or input.nudge() * language.forward()
  -- Were this row mirrored too, one arrow would only swap Arabic with the language before it.
  if name == "language" then
    step = step * language.forward()
  end
  if step == 0 and (clicked or input.tapped(input.O)) then
    step = 1
  end
  return (shown[name] + step - 1) % CHOICES[name] + 1
end

---@param name string
---@return integer value that the player asks for in the selected row
local function asked_value(name)
  local is_held = pointer.down() and input.is_over(0, (menu:row(menu.selected)), 128, ui.PITCH)
  local x = is_held and pointer.position()
  local along = x and language.mirror(x, 1) or nil
  return CHOICES[name] and asked_choice(name, along) or asked_volume(shown[name], along)
end

function settings.update()
  if input.cancelled() then
    return leave()
  end
  menu:update()
  local name = ROWS[menu.selected]
  for _, other in ipairs(ROWS) do
    shown[other] = other == name and shown[other] or kept_value(other)
  end
  local value = name and asked_value(name)
  if name and value ~= shown[name] then
    shown[name] = value
    if name == "language" then
      language.choose(value)
    elseif not lock_on(name) then
      progress.change_setting(name, value)
      sound.apply_volumes()
      case.apply()
    end
    sfx("menu_move")
  end
end

---@param name string
---@param y integer
local function draw_value(name, y)
  if name == "language" then
    OWN_NAME.colour = 12
    local x = language.mirror(VALUE_LEFT, VALUE_WIDTH)
    text.print(language.ALL[shown[name]].name, x, y, OWN_NAME)
  elseif CHOICES[name] then
    ui.write(VALUE, y, lock_on(name) and theme.SHALLOWS or 12, name .. "_" .. shown[name])
  else
    for notch = 1, 10 do
      local x = language.mirror(NOTCHES_LEFT + (notch - 1) * NOTCH_WIDTH, 3)
      rectfill(x, y + 8 - notch // 2, x + 2, y + 8, notch <= shown[name] and 12 or theme.ROCK)
    end
    print(shown[name], language.mirror(110, shown[name] < 10 and 3 or 7), y + 4, 12)
  end
end

---@param y integer
local function draw_arrows(y)
  local left = language.mirror(VALUE_LEFT, VALUE_WIDTH)
  spr(sprites.POINT_LEFT, left - 6, y + 2)
  spr(sprites.POINT_LEFT, left + VALUE_WIDTH - 2, y + 2, 1, 1, true)
end

function settings.draw()
  theme.use(paused and paused.chapter or 1)
  local name = ROWS[menu.selected]
  backdrop.draw(32, 50, { angler = shown.angler, paint = shown.boat })
  ui.panel(0, 35, 128, 93)
  menu:draw()
  for index, row in ipairs(ROWS) do
    draw_value(row, menu:row(index) + 1)
  end
  if name then
    draw_arrows(menu:row(menu.selected) + 1)
  end
  local condition, number = lock_on(name)
  rectfill(0, 0, 127, 14, theme.DEEP)
  if condition then
    sprites.outlined(sprites.LOCK, 76, 18)
    ui.write(ui.CENTRED, 2, 14, condition, number)
  elseif name == "case" then
    case.draw(shown.case, 92, 15)
    ui.write(ui.CENTRED, 2, 12, "case_note")
  else
    ui.write(ui.CENTRED, 2, 7, "settings")
  end
end

return settings
