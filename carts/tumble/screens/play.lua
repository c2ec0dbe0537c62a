-- Playing a level.

local colours = require("tumble.colours")
local follow = require("tumble.view.follow")
local hero = require("tumble.rules.hero")
local outing = require("tumble.outing")
local progress = require("tumble.progress")
local scene = require("tumble.view.scene")
local screens = require("tumble.screens")
local sprites = require("tumble.view.sprites")
local ui = require("tumble.view.ui")
local world = require("tumble.rules.world")

---@class TumblePlayScreen: TumbleScreen
local play = {}

play.VICTORY_FRAMES = 100
local NAME_FRAMES, IRIS_FRAMES, SLIDE_FRAMES, LINGER_FRAMES, PAUSE_CORNER = 110, 12, 8, 50, 112
local READING_FRAMES = 60

local frames_won, frames_alive, name_frames, pointer_frames = 0, 0, 0, 0
local speech, speech_frames, shown_frames = "", 0, 0

---@param number integer? a level; without one, play goes on after fishing
function play.enter(number)
  if number then
    outing.begin(number)
    frames_won, frames_alive, name_frames = 0, 0, NAME_FRAMES
  end
  speech_frames, shown_frames = 0, 0
  outing.world.hero.held = hero.JUMP | hero.ROLL -- the press that led here is no jump
  menuitem(1, text.get("retry"), function() outing.world.hero.is_hurt = true end)
  menuitem(2, text.get("restart"), function()
    progress.now.places[outing.level.name] = nil
    screens.go("play", outing.number)
  end)
  menuitem(3, text.get("leave"), function()
    progress.save()
    screens.go("title")
  end)
end

---A refused roll is explained. Advice about a battery stops once it has been taken.
---@return string?
local function advice()
  local talk, level = outing.zones.talk, outing.world
  for _, event in ipairs(level.events) do
    if event.name == "hands_full" then return "full" end
  end
  if not talk then return nil end
  local battery = level.by_id[talk.properties.battery]
  if battery and (battery.is_spent or level.hero.battery == battery) then return nil end
  return talk.name
end

---Words stay a while after their place is left, so that a runner can finish reading them.
local function update_speech()
  local key = outing.zones.pond and "pond" or advice()
  speech_frames = max(speech_frames - 1, 0)
  if key and speech_frames <= LINGER_FRAMES then
    speech, speech_frames = key, LINGER_FRAMES + (key == "full" and READING_FRAMES or 0)
  end
  shown_frames = mid(0, shown_frames + (speech_frames > 0 and 1 or -1), SLIDE_FRAMES)
end

---A pointer gets a pause button, and can fish by a tap.
---@return boolean tapped anywhere else
local function update_pointer()
  local x, y = pointer.position()
  pointer_frames = (pointer.moved() or pointer.pressed()) and 180 or max(pointer_frames - 1, 0)
  if not (x and pointer.pressed()) then return false end
  if x < PAUSE_CORNER or y < PAUSE_CORNER then return true end
  extcmd("pause")
  return false
end

function play.update()
  local player, is_won = outing.world.hero, outing.world.is_won
  outing.step(is_won and 0 or btn() --[[@as integer]])
  frames_alive = player.is_live and frames_alive + 1 or 0
  frames_won = is_won and frames_won + 1 or 0
  name_frames = max(name_frames - 1, 0)
  update_speech()
  -- Up alone, since a thumb on a pad often strays onto a diagonal.
  local wants_to_fish = update_pointer() or btnp(2) and not btn(0) and not btn(1)
  if frames_won == play.VICTORY_FRAMES then
    screens.go("cleared", outing.number, outing.place)
  elseif wants_to_fish and outing.zones.pond and player.is_grounded then
    screens.go("fishing", outing.zones.pond)
  end
end

---@return number
local function openness()
  if not outing.world.hero.is_live then
    return outing.world.frames_to_retry / (world.RETRY_FRAMES - 8)
  end
  return min(0.25 + frames_alive / IRIS_FRAMES, (play.VICTORY_FRAMES - frames_won) / 30)
end

function play.draw()
  local player = outing.world.hero
  scene.draw()
  ui.iris(player.x + 4 - follow.x, player.y + 4 - follow.y, openness())
  if name_frames > 0 then
    ui.label(text.get(outing.level.name), 64, 100, colours.GOLD)
  end
  sprites.sheet:spr(sprites.SHELL, -2, 114)
  ui.label(text.get("of", outing.shells, outing.shells_total), 13, 117,
    outing.shells == outing.shells_total and colours.GOLD or colours.CREAM, "left")
  if pointer_frames > 0 then
    ui.panel(114, 114, 13, 12)
    rectfill(118, 117, 119, 122, colours.CREAM)
    rectfill(121, 117, 122, 122, colours.CREAM)
  end
  if shown_frames > 0 then ui.speech(speech, shown_frames / SLIDE_FRAMES) end
end

return play
