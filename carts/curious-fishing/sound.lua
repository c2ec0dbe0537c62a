-- How songs change, and how loud things are. The mixer does the rest: it leaves a song alone that
-- is already playing, plays an effect once a frame, and keeps reel_in.sfx to its cooldown.

local progress = require("curious-fishing.progress")

---@class fishing.sound
local sound = {}

local CROSSFADE_SECONDS = 1.2
local NIGHT_CHAPTER = 3

---@param name string
function sound.music(name)
  music(name, { fade = CROSSFADE_SECONDS })
end

---@param level Level
function sound.music_for(level)
  local ordinary = level.chapter == NIGHT_CHAPTER and "music_night"
    or "music_game" .. 2 - level.number % 2
  sound.music(level.boss and "music_boss" or ordinary)
end

function sound.apply_volumes()
  audio.volume("music", progress.settings.music / 10)
  audio.volume("sfx", progress.settings.effects / 10)
end

return sound
