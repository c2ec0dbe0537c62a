-- The levels in order, and what solving them has earned.

local levels = require("curious-fishing.levels")
local progress = require("curious-fishing.progress")
local state = require("curious-fishing.state")

---@class Level
---@field number integer its place in the game
---@field chapter integer a boss ends each; bonus levels have their own

---@class fishing.campaign
local campaign = {
  levels = levels.read("curious-fishing/levels.txt"),
  BONUS_CHAPTER = 4,
  ---The kinds of creature in the field guide, in its order.
  KINDS = split("fish,crab,big fish,jellyfish,patrol,big crab,squid,sponge,big squid"),
}

local SOLVED_TO_MEET_BOSS = 6
local FREE_ANGLERS = 2
---How many pars each boat colour asks for.
local PARS_FOR_BOAT = { 0, 0, 5, 12, 20, 30 }

do
  local chapter = 1
  for number, level in ipairs(campaign.levels) do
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

---@param level Level
---@return boolean
function campaign.has_par(level)
  local record = progress.record(level)
  return record ~= nil and record.hauls <= level.par
end

---@return integer solved
---@return integer pars
function campaign.totals()
  return count_levels(progress.record), count_levels(campaign.has_par)
end

---@param level Level
---@return integer count how many more levels of its chapter must be solved to open it
function campaign.still_to_solve(level)
  if not level.boss or progress.record(level) then
    return 0
  end
  return max(0, SOLVED_TO_MEET_BOSS - count_levels(function(other)
    return other.chapter == level.chapter and progress.record(other)
  end))
end

---@param level Level
---@return Level? next the first after it that is open and unsolved
function campaign.after(level)
  for number = level.number + 1, #campaign.levels do
    local other = campaign.levels[number]
    if not progress.record(other) and campaign.still_to_solve(other) == 0 then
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
      local finished = progress.record(level) and progress.log(level) == ""
      return finished and campaign.after(level) or level
    end
  end
  return campaign.levels[1]
end

---@param angler integer
---@return Level? boss the unbeaten boss that keeps this angler locked
function campaign.boss_for_angler(angler)
  for _, level in ipairs(campaign.levels) do
    if level.boss and level.chapter == angler - FREE_ANGLERS and not progress.record(level) then
      return level
    end
  end
end

---@param boat integer
---@return integer count how many more pars it asks for
function campaign.pars_for_boat(boat)
  return max(0, PARS_FOR_BOAT[boat] - count_levels(campaign.has_par))
end

---@return integer count of the boat colours that can be chosen
function campaign.boats_open()
  local open = 0
  for boat in ipairs(PARS_FOR_BOAT) do
    open = open + (campaign.pars_for_boat(boat) == 0 and 1 or 0)
  end
  return open
end

---What the solved levels have yielded. Sponges and jellyfish are only met, and count once a level.
---@return table<string, integer> counts by kind; kinds not yet found are missing
function campaign.catch()
  local counts = {}
  local function gain(kind, number)
    counts[kind] = number > 0 and (counts[kind] or 0) + number or counts[kind]
  end
  for _, level in ipairs(campaign.levels) do
    if progress.record(level) then
      for _, species in ipairs(state.COUNTED) do
        local bosses = level.boss == species and 1 or 0
        gain(species, level.goals[species] - bosses)
        gain("big " .. species, bosses)
      end
      gain("jellyfish", min(1, #level.jellyfish))
      gain("sponge", min(1, state.count(state.new(level), "sponge")))
    end
  end
  return counts
end

return campaign
