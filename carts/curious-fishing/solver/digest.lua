-- Boils a board down to numbers, so that the solver can tell when it has met it before.

local state = require("curious-fishing.state")

---@class Digest of a cover. Its array part holds a bit for each tile of ink.
---@field hash integer
---@field inkless_hash integer

---@class fishing.solver.digest
local digest = {}

local CODES = { fish = 1, crab = 2, patrol = 3, squid = 4, sponge = 5 }
CODES.debris, CODES.ink, CODES.stinger = 6, 7, 8

---Folds a number into a 64-bit hash.
---@param hash integer
---@param number integer
---@return integer
local function mix(hash, number)
  hash = (hash + number) * 0x9e3779b97f4a7c15
  return (hash ~ hash >> 29) * 0xbf58476d1ce4e5b9
end
digest.mix = mix

---@param cover table<Tile, Cover>
---@return Digest
function digest.of_cover(cover)
  local result, ink_hash, inkless_hash = { 0, 0, 0, 0, 0, 0, 0 }, 0, 0
  for tile, kind in next, cover do
    if kind == "ink" then
      local word = (tile >> 6) + 1
      result[word] = result[word] | 1 << (tile & 63)
    else
      inkless_hash = inkless_hash + mix(CODES[kind] << 16, tile)
    end
  end
  for word = 1, #result do
    ink_hash = result[word] ~= 0 and mix(mix(ink_hash, word), result[word]) or ink_hash
  end
  result.hash, result.inkless_hash = inkless_hash + ink_hash, inkless_hash
  return result
end

---@param a Digest
---@param b Digest
---@return boolean
function digest.has_no_more_ink(a, b)
  return a[1] & ~b[1] | a[2] & ~b[2] | a[3] & ~b[3] | a[4] & ~b[4] == 0
    and a[5] & ~b[5] | a[6] & ~b[6] | a[7] & ~b[7] == 0
end

---Of the creatures and the counters. A sum leaves the order of the creatures out of it.
---@param s State
---@return integer
function digest.of_creatures(s)
  local hash = 0
  for _, c in ipairs(s.creatures) do
    hash = hash + mix((c.heading or 0) << 32 | c.size << 24 | CODES[c.species] << 16, c.tile)
  end
  for _, species in ipairs(state.COUNTED) do
    hash = mix(hash, s.wanted[species])
  end
  return hash
end

---Ink never stops a small catch, which keeps to the line, so there less of it is never worse. A
---large one may need ink to be dropped against.
---@param level Level
---@return boolean
function digest.is_less_ink_better(level)
  for _, creature in ipairs(level.creatures) do
    if creature.size > 1 then
      return false
    end
  end
  return true
end

return digest
