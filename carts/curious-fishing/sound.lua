-- Every sound and song goes through here.

local progress = require("curious-fishing.progress")

local sound = {}

local CROSSFADE_SECONDS = 1.2
local REEL_COOLDOWN_FRAMES = 12

local frame = 0
---@type table<string, integer>
local silent_until = {}
---@type string?
local song

function sound.update()
  frame = frame + 1
end

---Plays an effect, at most once a frame.
---@param name string
function sound.play(name)
  if frame >= (silent_until[name] or 0) then
    silent_until[name] = frame + (name == "reel_in" and REEL_COOLDOWN_FRAMES or 1)
    sfx(name)
  end
end

---Fades to a song, unless it is already playing.
---@param name string
function sound.music(name)
  if name ~= song then
    song = name
    music(name, { fade = CROSSFADE_SECONDS })
  end
end

function sound.apply_volumes()
  audio.volume("music", progress.settings.music / 10)
  audio.volume("sfx", progress.settings.effects / 10)
end

return sound
