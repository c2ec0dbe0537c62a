-- All of a level's sound: its events in their places, the loops, the room and the music's mood.

local follow = require("tumble.view.follow")

---@class TumbleSound
local sound = {}

local MOOD_FADE_SECONDS, EARSHOT = 1.2, 96
local SCALE = { 0, 2, 4, 7, 9, 12 } -- shells that are taken in a row climb it
local STREAK_FRAMES = 60

local song = "" ---@type string
local rolling, rumbles = nil, {} ---@type integer?, table<TumbleBomb, integer?>
local streak, streak_frames = 0, 0
local is_hidden = false

---@param zones table<string, MapObject|false>
---@return string
local function arrangement(zones)
  return zones.mood and song .. "-" .. zones.mood.name or song
end

---Leaves the level's loops, room and filter behind, and plays a song if one is named.
---@param name string?
function sound.leave(name)
  audio.stop(rolling)
  for _, handle in pairs(rumbles) do audio.stop(handle) end
  rolling, rumbles, is_hidden = nil, {}, false
  audio.reverb("sfx", 0, 0.5)
  audio.lowpass("music", nil, 0.5)
  audio.listener(0, 0)
  music(name, { fade = 0.6 })
end

---@param level TumbleLevel
---@param zones table<string, MapObject|false>
function sound.begin(level, zones)
  song = level.name
  sound.leave(arrangement(zones))
end

---Each event has a sound of its own name.
---@param event TumbleEvent
function sound.answer(event)
  local pitch = 0
  if event.name == "shell" then
    streak = streak_frames > 0 and min(streak + 1, #SCALE) or 1
    pitch, streak_frames = SCALE[streak], STREAK_FRAMES
  elseif event.name == "goal" then
    music(nil, { fade = 0.4 })
  end
  sfx(event.name, { x = event.x, y = event.y, pitch = pitch })
end

---@param hero TumbleHero
local function update_rolling(hero)
  if hero.is_ball and hero.is_grounded and hero.is_live then
    rolling = rolling or sfx("rolling", { fade = 0.05 })
    audio.set(rolling, { x = hero.x, y = hero.y, pitch = abs(hero.speed_x) * 5 - 10, fade = 0.05 })
  elseif rolling then
    audio.stop(rolling) -- over the file's release_ms
    rolling = nil
  end
end

---@param bombs TumbleBomb[]
---@param hero TumbleHero
local function update_rumbles(bombs, hero)
  for _, bomb in ipairs(bombs) do
    if bomb.is_live and abs(bomb.x - hero.x) < 64 + 2 * EARSHOT then
      rumbles[bomb] = rumbles[bomb] or sfx("rumble", { x = bomb.x, y = bomb.y })
      audio.set(rumbles[bomb], { x = bomb.x, y = bomb.y })
    elseif rumbles[bomb] then
      audio.stop(rumbles[bomb])
      rumbles[bomb] = nil
    end
  end
end

---@param world TumbleWorld
---@param zones table<string, MapObject|false>
function sound.update(world, zones)
  streak_frames = max(streak_frames - 1, 0)
  audio.listener(follow.x, follow.y, 128, 128, EARSHOT)
  update_rolling(world.hero)
  update_rumbles(world.bombs, world.hero)
  audio.reverb("sfx", zones.echo and 0.45 or 0, 0.6, 2.4)
  if is_hidden ~= (zones.secret ~= false) then
    is_hidden = not is_hidden
    audio.lowpass("music", is_hidden and 450 or nil, 0.4)
    if is_hidden then sfx("secret") end
  end
  if not world.is_won then music(arrangement(zones), { fade = MOOD_FADE_SECONDS, sync = true }) end
end

return sound
