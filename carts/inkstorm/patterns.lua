-- What the squid fires, and when. All times are in frames, and fall on the music's beat.

local sphere = require("inkstorm.sphere")

---@class Patterns
local patterns = {}

patterns.BEAT = 24
patterns.WAVE_FRAMES = 32 * patterns.BEAT

local TURN = sphere.TURN
local BEAT, ROUND_THE_GLOBE = patterns.BEAT, TURN / 4

---@class Pattern
---@field name string its key in the string table, and its sound
---@field every integer between volleys
---@field lap integer for a shot to come back
---@field life integer
---@field arms integer before a new shot can hurt
---@field radius number of its orbit
---@field marks boolean? whether the place where a volley will close is shown
---@field aim fun(heading: number, volley: integer): number[] the headings of a volley's shots

---@param count integer
---@param middle number
---@param gap number
---@return number[]
local function fan(count, middle, gap)
  local headings = {}
  for i = 1, count do headings[i] = middle + (i - (count + 1) / 2) * gap end
  return headings
end

---@type Pattern[]
patterns.ALL = {
  { -- It snakes, so that neither a straight line nor a circle is safe from it.
    name = "wake", every = 6, lap = 12 * BEAT, life = 15 * BEAT, arms = 16,
    radius = ROUND_THE_GLOBE,
    aim = function(heading, volley)
      return { heading + TURN / 2 + 0.9 * math.sin(volley * 0.35) }
    end,
  },
  { -- Two walls that cross the path that was swum, so the player must leave it.
    name = "wings", every = 12, lap = 14 * BEAT, life = 17 * BEAT, arms = 20,
    radius = ROUND_THE_GLOBE,
    aim = function(heading) return fan(2, heading, TURN / 2) end,
  },
  { -- A ring has gaps only where it is wide, far from where it opened and from the far side.
    name = "bloom", every = 4 * BEAT, lap = 16 * BEAT, life = 16 * BEAT + 30, arms = 24,
    radius = ROUND_THE_GLOBE, marks = true,
    aim = function(heading) return fan(16, heading, TURN / 16) end,
  },
  { -- Fast, and back before the player has gone far: it asks for a sidestep on the beat.
    name = "darts", every = BEAT, lap = 7 * BEAT, life = 11 * BEAT, arms = 10,
    radius = ROUND_THE_GLOBE,
    aim = function(heading) return fan(5, heading, TURN / 40) end,
  },
  { -- They stay where they are laid, so the player must plan where there will be room.
    name = "eddies", every = 12, lap = 6 * BEAT, life = 32 * BEAT, arms = 2 * BEAT,
    radius = TURN / 30,
    aim = function(heading, volley)
      return { heading + TURN * (volley % 2 == 0 and 0.3 or 0.45) }
    end,
  },
  { -- Slow and everywhere: only creeping between them works.
    name = "spiral", every = 6, lap = 22 * BEAT, life = 26 * BEAT, arms = 30,
    radius = ROUND_THE_GLOBE,
    aim = function(_, volley) return fan(2, volley * TURN / 19, TURN / 2) end,
  },
}

local OVERLAPS = {
  { 1, 3 }, { 2, 4 }, { 5, 3 }, { 6, 1 }, { 4, 5, 1 }, { 3, 6 }, { 2, 3, 4 }, { 6, 5, 2 },
  { 1, 3, 4, 6 }, { 2, 3, 4, 5, 6 }, { 1, 2, 3, 4, 5, 6 },
}

---@param frame number
---@return integer
function patterns.wave_at(frame)
  return math.floor(frame / patterns.WAVE_FRAMES) + 1
end

---The places in ALL of the patterns that fire in a wave.
---@param wave integer
---@return integer[]
function patterns.of_wave(wave)
  return OVERLAPS[math.min(wave - #patterns.ALL, #OVERLAPS)] or { wave }
end

---Every shot of a pattern is at this angle of its own orbit, so a frame needs one sine for each
---pattern, and none for each shot.
---@param pattern Pattern
---@param frame number
---@return number
function patterns.angle(pattern, frame)
  return frame % pattern.lap / pattern.lap * TURN
end

return patterns
