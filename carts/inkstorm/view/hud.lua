-- The figures in the corners, which the globe leaves free, and the name of each wave.

local colours = require("inkstorm.colours")
local patterns = require("inkstorm.patterns")
local storm = require("inkstorm.storm")

---@class HudView
local hud = {}

hud.JET_CORNER = 104 -- a touch beyond this, each way, fires a jet
local JET_FULL, JET_EMPTY = 6, 7
local BANNER_FRAMES, EARLY_FRAMES = 170, 2 * patterns.BEAT
local NAME = { outline = colours.SPACE, align = "centre" }
local ADVICE = { colour = colours.WHITE, outline = colours.SPACE, align = "centre" }

---@param value any
---@param right integer
---@param y integer
---@param colour integer
local function print_to_the_left(value, right, y, colour)
  print(value, right - 4 * #tostr(value), y, colour)
end

---It comes a little before its wave, and stays clear of the middle.
---@param frame integer
local function announce_wave(frame)
  if frame > BANNER_FRAMES then frame = frame + EARLY_FRAMES end
  if frame % patterns.WAVE_FRAMES > BANNER_FRAMES then return end
  local kinds = patterns.of_wave(patterns.wave_at(frame))
  local name = patterns.ALL[kinds[1]].name
  NAME.colour = #kinds == 1 and colours.OF_PATTERN[kinds[1]] or colours.DANGER
  text.draw(#kinds == 1 and name or "overlap", 64, 11, NAME, #kinds)
  if #kinds == 1 then
    text.draw(name .. "_advice", 64, 100, ADVICE)
    return
  end
  for i, kind in ipairs(kinds) do spr(kind - 1, 56 + 9 * i - 4.5 * #kinds, 23) end
end

---@param run Run
---@param best integer
---@param is_lit boolean for a moment at the music's cue
function hud.draw(run, best, is_lit)
  print(run.score, 2, 2, run.score > best and best > 0 and colours.GOLD or colours.WHITE)
  if run.chain > 1 then print("x" .. run.chain, 2, 9, colours.ICE) end
  if best > 0 then print_to_the_left(best, 127, 2, colours.SEA_PALE) end

  local wave = patterns.wave_at(run.frame)
  print(wave, 2, 117, is_lit and colours.GOLD or colours.WHITE)
  line(2, 124, 20, 124, colours.INK)
  line(2, 124, 2 + 18 * (run.frame / patterns.WAVE_FRAMES % 1), 124,
    colours.OF_PATTERN[patterns.of_wave(wave)[1]])

  for jet = 1, storm.JETS_MAX do
    spr(jet <= run.jets and JET_FULL or JET_EMPTY, 127 - 8 * jet, 115)
  end
  line(107, 124, 125, 124, colours.INK)
  local charge = run.jets == storm.JETS_MAX and 1 or run.charge / storm.GRAZES_PER_JET
  if charge > 0 then line(125 - 18 * charge, 124, 125, 124, colours.ICE) end
  announce_wave(run.frame)
end

return hud
