-- What a run sounds like. The game tells the music where it is, and never the other way round.

local patterns = require("inkstorm.patterns")

---@class InkSound
local sound = {}

---The wave in which each channel of the song comes in.
local LAYERS = { { "drums", 2 }, { "chords", 3 }, { "lead", 4 } }
local VOLLEYS = { "bloom", "darts" } -- the others fire too often to be heard each time

function sound.start_run()
  audio.lowpass("music", nil, 0.1)
  music(nil) -- so that the song starts from its top, in step with the run
  music("storm")
  for _, layer in ipairs(LAYERS) do audio.layer(layer[1], 0) end
  sfx("start")
end

function sound.play_title()
  audio.lowpass("music", nil, 0.5)
  music("drift", { fade = 0.6 })
end

---@param wave integer
local function start_wave(wave)
  sfx("wave")
  for _, layer in ipairs(LAYERS) do
    if wave == layer[2] then audio.layer(layer[1], 1, 0.1) end
  end
  if wave == #patterns.ALL + 1 then music("tempest", { sync = true, fade = 0.2 }) end
end

---Each graze of a chain is a step higher, up the song's own scale.
local CHAIN_PITCHES = { 0, 3, 5, 7, 10, 12, 15, 17, 19 }

---@param run Run
function sound.follow(run)
  local events = run.events
  if run.frame % patterns.WAVE_FRAMES == 0 then start_wave(patterns.wave_at(run.frame)) end
  for _, name in ipairs(VOLLEYS) do
    if events[name] then sfx(name) end
  end
  if events.graze then sfx("graze", { pitch = CHAIN_PITCHES[run.chain] }) end
  if events.charged then sfx("charged") end
  if events.jet then sfx("jet") end
  if events.hit then
    sfx("hit")
    audio.lowpass("music", 250, 0.3)
    music(nil, { fade = 1.2 })
  end
end

return sound
