-- The levels in order, and what solving them has earned.

local levels = require("curious-fishing.levels")
local progress = require("curious-fishing.progress")
local state = require("curious-fishing.state")

---@class Level
---@field number integer its place in the game
---@field chapter integer a boss ends each; bonus levels have their own
---@field knows_claws boolean whether it or an earlier level teaches them

---@class Unlock
---@field kind "angler"|"boat"|"boss"|"page"
---@field value any the angler's or boat's number, the boss's level or the kind of creature

---@class fishing.campaign
local campaign = {
  levels = levels.read("curious-fishing/levels.txt"),
  BONUS_CHAPTER = 4,
  ---Kinds that are never counted, and so are met and not caught.
  ONLY_MET = { jellyfish = true, sponge = true },
  ---The kinds of creature in the field guide, in its order.
  KINDS = split("fish,crab,puffer,big fish,jellyfish,patrol,big crab,squid,sponge,big squid"),
}

local SOLVED_TO_MEET_BOSS = 6
local FREE_ANGLERS = 2
---How many pars each boat colour asks for.
local PARS_FOR_BOAT = { 0, 0, 5, 12, 20, 30 }

do
  local chapter, knows_claws = 1, false
  for number, level in ipairs(campaign.levels) do
    knows_claws = knows_claws or level.teaches == "claws"
    level.knows_claws = knows_claws
    level.number, level.chapter = number, level.bonus and campaign.BONUS_CHAPTER or chapter
    chapter = min(chapter + (level.boss and 1 or 0), campaign.BONUS_CHAPTER - 1)
  end
end

---@param test fun(level: Level): any
---@return integer
local function count_levels(test)
  local total = 0
  for _, level in ipairs(campaign.levels) do
    total = total + (test(level) and 1 or 0)
  end
  return total
end

---Whether a test holds for the level's present board or for an earlier one.
---@param level Level
---@param test fun(edition: Level|Edition): any
---@return boolean
local function in_any_edition(level, test)
  for _, edition in ipairs(level.former) do
    if test(edition) then
      return true
    end
  end
  return test(level) and true or false
end

---@param level Level
---@return boolean
function campaign.is_solved(level)
  return in_any_edition(level, progress.record)
end

---@param edition Level|Edition
---@return boolean
function campaign.has_par(edition)
  local record = progress.record(edition)
  return record ~= nil and record.hauls <= edition.par
end

---A par on a board that has since been rebuilt still counts, so that no boat is taken away.
---@return integer solved
---@return integer pars
function campaign.totals()
  local pars = count_levels(function(level)
    return in_any_edition(level, campaign.has_par)
  end)
  return count_levels(campaign.is_solved), pars
end

---@param level Level
---@return integer count how many more levels of its chapter must be solved to open it
function campaign.still_to_solve(level)
  if not level.boss or campaign.is_solved(level) then
    return 0
  end
  return max(0, SOLVED_TO_MEET_BOSS - count_levels(function(other)
    return other.chapter == level.chapter and campaign.is_solved(other)
  end))
end

---@param level Level
---@return Level? next the first after it that is open and unsolved
function campaign.after(level)
  for number = level.number + 1, #campaign.levels do
    local other = campaign.levels[number]
    if not campaign.is_solved(other) and campaign.still_to_solve(other) == 0 then
      return other
    end
  end
end

---@param level Level
---@return boolean
function campaign.is_finale(level)
  return level.boss ~= nil and level.chapter == campaign.BONUS_CHAPTER - 1
end

---@return Level level the one to carry on with
function campaign.current()
  for _, level in ipairs(campaign.levels) do
    if level.name == progress.last_level() and campaign.still_to_solve(level) == 0 then
      local finished = campaign.is_solved(level) and progress.log(level) == ""
      return finished and campaign.after(level) or level
    end
  end
  return campaign.levels[1]
end

---@param angler integer
---@return Level? boss the unbeaten boss that keeps this angler locked
function campaign.boss_for_angler(angler)
  for _, level in ipairs(campaign.levels) do
    if level.boss and level.chapter == angler - FREE_ANGLERS and not campaign.is_solved(level) then
      return level
    end
  end
end

---@param boat integer
---@return integer count how many more pars it asks for
function campaign.pars_for_boat(boat)
  local _, pars = campaign.totals()
  return max(0, PARS_FOR_BOAT[boat] - pars)
end

---What the solved levels have yielded. Sponges and jellyfish are only met, and count once a level.
---@return table<string, integer> counts by kind; kinds not yet found are missing
function campaign.catch()
  local counts = {}
  local function gain(kind, number)
    counts[kind] = number > 0 and (counts[kind] or 0) + number or counts[kind]
  end
  for _, level in ipairs(campaign.levels) do
    if campaign.is_solved(level) then
      local start, large = state.new(level), {}
      for _, creature in ipairs(level.creatures) do
        local species = creature.species
        if creature.size == 2 and level.goals[species] == state.count(start, species) then
          large[species] = (large[species] or 0) + 1
          gain(level.boss and "big " .. species or "puffer", 1)
        end
      end
      for _, species in ipairs(state.COUNTED) do
        gain(species, level.goals[species] - (large[species] or 0))
      end
      gain("jellyfish", min(1, #level.jellyfish))
      gain("sponge", min(1, state.count(start, "sponge")))
    end
    for _, edition in ipairs(level.former) do
      for _, kind in ipairs(progress.record(edition) and edition.kinds or {}) do
        gain(kind, 1)
      end
    end
  end
  return counts
end

---@return Unlock[] unlocks all that is open to the player
local function list_unlocks()
  local unlocks, catch = {}, campaign.catch()
  local function note(kind, value, is_open)
    unlocks[#unlocks + 1] = is_open and { kind = kind, value = value } or nil
  end
  for angler = 1, progress.RANGES.angler[2] do
    note("angler", angler, not campaign.boss_for_angler(angler))
  end
  for boat in ipairs(PARS_FOR_BOAT) do
    note("boat", boat, campaign.pars_for_boat(boat) == 0)
  end
  for _, level in ipairs(campaign.levels) do
    note("boss", level, level.boss and campaign.still_to_solve(level) == 0)
  end
  for _, kind in ipairs(campaign.KINDS) do
    note("page", kind, catch[kind])
  end
  return unlocks
end

---Saves a win.
---@param won State
---@return Unlock[] unlocks that it has brought
function campaign.note_win(won)
  local had, gained = { angler = {}, boat = {}, boss = {}, page = {} }, {}
  for _, unlock in ipairs(list_unlocks()) do
    had[unlock.kind][unlock.value] = true
  end
  progress.note_win(won)
  for _, unlock in ipairs(list_unlocks()) do
    gained[#gained + 1] = not had[unlock.kind][unlock.value] and unlock or nil
  end
  return gained
end

return campaign
