-- Turns the solver's plan into advice on the next haul: its idea, its creature and its route.

local grid = require("curious-fishing.grid")
local reach = require("curious-fishing.reach")
local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")

---@class Advice
---@field idea string the key of the words for it
---@field creature_id integer
---@field line Tile[] as it will lie when the creature is hooked
---@field press Press what to press next

---@class fishing.hint
local hint = {}

---What a haul is for, from the most telling thing that happens in it to the least.
local IDEAS =
  split("eat,sting,cut,absorb,snip,break,drift,grip,fetch,drop,ink,wide,patrol,flow,detour")
local EVENT_IDEAS = {
  cut_stingers = "cut",
  sponge_absorb = "absorb",
  crab_snip = "snip",
  break_debris = "break",
  squid_ink = "ink",
}
local DETOUR_TILES = 2

---@param s State
---@param line Tile[]
---@return Press press the next one towards laying that line and hauling on it
local function press_towards(s, line)
  local shared = 1
  while shared < #s.line and s.line[shared + 1] == line[shared + 1] do
    shared = shared + 1
  end
  if shared < #s.line then
    return shared == 1 and "=" or "-"
  end
  return shared == #line and "*" or grid.direction(line[shared], line[shared + 1]) --[[@as Press]]
end

---Among small fish alone, one that is in the way can be landed. So a drop is to bring one nearer.
---@param s State
---@return boolean
local function has_only_small_fish(s)
  for _, creature in ipairs(s.creatures) do
    if creature.species ~= "fish" or creature.size == 2 then
      return false
    end
  end
  return true
end

---@param hooked State just before the haul
---@param catch Creature
---@param beats Beat[] of the haul and the presses before it
---@return string
local function name_idea(hooked, catch, beats)
  local level, found = hooked.level, { wide = catch.size == 2, patrol = catch.heading }
  for _, beat in ipairs(beats) do
    for _, event in ipairs(beat.events) do
      if event.name == "kill_fish" then
        found[event.by and "eat" or "sting"] = true
      elseif event.name == "drop_fish" then
        found[catch.size == 2 and "grip" or "drop"] = true
        found.fetch = has_only_small_fish(hooked)
        found.drift = level.flows[event.creature.tile]
      elseif EVENT_IDEAS[event.name] then
        found[EVENT_IDEAS[event.name]] = true
      end
    end
  end
  for _, tile in ipairs(hooked.line) do
    found.flow = found.flow or level.flows[tile]
  end
  local wound_in = state.copy(hooked)
  wound_in.line = { level.home }
  local shortest = reach.of_hook(wound_in)[state.hook(hooked)] or 0
  found.detour = #hooked.line - 1 > shortest + DETOUR_TILES
  for _, idea in ipairs(IDEAS) do
    if found[idea] then
      return "idea_" .. idea
    end
  end
  return "idea_land"
end

---@param now State not yet won
---@param plan Plan for that position
---@return Advice
function hint.advise(now, plan)
  local s, beats, first = state.copy(now), {}, nil
  while not state.catch(s) do
    local press = plan.move
    if type(press) == "table" then
      press = press_towards(s, press)
    else
      plan = plan.rest
    end
    first = first or press
    assert(rules.play(s, press --[[@as Press]], beats), "the solver's plan breaks the rules")
  end
  local hooked = state.copy(s)
  local catch = assert(state.catch(hooked))
  rules.play(s, "*", beats)
  local idea = name_idea(hooked, catch, beats)
  return { idea = idea, creature_id = catch.id, line = hooked.line, press = first or "*" }
end

return hint
