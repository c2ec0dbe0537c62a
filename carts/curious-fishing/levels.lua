-- Reads levels.txt. docs/curious-fishing.md gives the grammar.

local grid = require("curious-fishing.grid")
local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")

---How a solid tile is drawn.
---@alias Material "rock"|"timber"|"masonry"|"reef"|"bone"|"ice"|"lava"|"iron"

---@class Prop scenery, with no part in the rules
---@field name string
---@field column integer
---@field row integer

---@class Edition an earlier board of a level, which players may have solved
---@field save_key string
---@field par integer
---@field kinds string[] that it added to the guide and the present board does not

---@class Level
---@field name string
---@field save_key string names its record and attempt in the save
---@field former Edition[] oldest first
---@field bonus boolean
---@field boss Species? a large fish in any other level is a pufferfish
---@field teaches string?
---@field home Tile
---@field spool integer
---@field water table<Tile, boolean> where the hook may go, ink apart
---@field jellyfish Tile[]
---@field flows table<Tile, integer> the step that each flow takes
---@field cover table<Tile, Cover>
---@field creatures Creature[]
---@field goals table<Species, integer>
---@field solution string
---@field par integer
---@field material table<Tile, Material> rock where missing
---@field props Prop[]

---@class Draft a level being read
---@field level Level
---@field rows integer how many have been read
---@field letters table<Tile, string>
---@field line_of table<string|integer, integer> where in the file each key and row was

---@class fishing.levels
local levels = {}

local SPOOL_MAX = 30
local STEP = grid.STEP
local COVER = { ["%"] = "debris", ["!"] = "stinger", ["~"] = "ink" }
local FLOWS = { ["^"] = STEP.U, [">"] = STEP.R, v = STEP.D, ["<"] = STEP.L }
local PATROLS = { n = STEP.U, [")"] = STEP.R, u = STEP.D, ["("] = STEP.L }
local SMALL = { f = "fish", c = "crab", s = "squid", g = "sponge" }
local BOSSES = { F = "fish", C = "crab", S = "squid" }
local LARGE = { P = "fish", F = "fish", C = "crab", S = "squid" }
local TILES = "H . # % ~ J ! ^ > v < f c s g n ) u ( P F C S"
local MATERIALS = "rock timber masonry reef bone ice lava iron"
local PROPS = "anchor wheel skeleton amphora kelp coral whirlpool palm lighthouse windmill igloo"
local KINDS = "fish crab jellyfish patrol squid sponge"

---@param line integer
---@param met any
---@param cause string a format for the remaining arguments
local function expect(line, met, cause, ...)
  if not met then
    error({ line = line, cause = cause:format(...) })
  end
end

---@param line integer
---@param word string?
---@param low integer
---@param high integer
---@return integer
local function whole_number(line, word, low, high)
  local number = math.tointeger(tonumber(word or ""))
  local fits = number and number >= low and number <= high
  expect(line, fits, "expected a whole number from %d to %d, not '%s'", low, high, word or "")
  return number --[[@as integer]]
end

---@param line integer
---@param word string
---@param choices string parted by spaces
---@return string
local function one_of(line, word, choices)
  local found = (" " .. choices .. " "):find(" " .. word .. " ", 1, true)
  expect(line, found, "unknown word '%s'; use one of: %s", word, choices)
  return word
end

---@type table<string, fun(level: Level, words: string[], line: integer)>
local KEYS = {
  line = function(level, words, line)
    level.spool = whole_number(line, table.concat(words, " "), 1, SPOOL_MAX)
  end,
  goal = function(level, words, line)
    local species = one_of(line, words[1], table.concat(state.COUNTED, " "))
    level.goals[species] = whole_number(line, words[2], 0, 9)
  end,
  solution = function(level, words, line)
    level.solution = table.concat(words)
    local stray = level.solution:match("[^UDLR*-]")
    expect(line, not stray, "'%s' is not a press; use U D L R * -", stray)
  end,
  teaches = function(level, words)
    level.teaches = words[1]
  end,
  feature = function() end, -- a claim for the solver to prove
  formerly = function(level, words, line)
    local par = whole_number(line, table.remove(words, 1), 1, 99)
    for _, word in ipairs(words) do
      one_of(line, word, KINDS)
    end
    level.former[#level.former + 1] = { save_key = level.save_key, par = par, kinds = words }
    level.save_key = level.name .. "/" .. #level.former + 1
  end,
  paint = function(level, words, line)
    local material = one_of(line, words[1], MATERIALS)
    local left = whole_number(line, words[2], 0, grid.COLUMNS - 1)
    local top = whole_number(line, words[3], 0, grid.ROWS - 1)
    for column = left, whole_number(line, words[4], left, grid.COLUMNS - 1) do
      for row = top, whole_number(line, words[5], top, grid.ROWS - 1) do
        level.material[grid.tile(column, row)] = material
      end
    end
  end,
  prop = function(level, words, line)
    level.props[#level.props + 1] = {
      name = one_of(line, words[1], PROPS),
      column = whole_number(line, words[2], 0, grid.COLUMNS - 1),
      row = whole_number(line, words[3], -1, grid.ROWS - 1),
    }
  end,
}

---@param level Level
---@param tile Tile
---@param letter string
local function add_creature(level, tile, letter)
  for _, creature in ipairs(level.creatures) do
    if state.covers(creature, tile) then
      return
    end
  end
  level.boss = BOSSES[letter] or level.boss
  level.creatures[#level.creatures + 1] = {
    id = #level.creatures + 1,
    species = SMALL[letter] or LARGE[letter] or "patrol",
    size = LARGE[letter] and 2 or 1,
    tile = tile,
    heading = PATROLS[letter],
  }
end

---@param draft Draft
---@param text string
---@param line integer
local function read_row(draft, text, line)
  local level, row = draft.level, draft.rows
  expect(line, row < grid.ROWS, "a board has at most %d rows", grid.ROWS)
  for column = 0, #text - 1 do
    local tile, letter = grid.tile(column, row), text:sub(column + 1, column + 1)
    expect(line, column < grid.COLUMNS, "a row has at most %d tiles", grid.COLUMNS)
    draft.letters[tile] = letter
    level.water[tile] = letter ~= "#" and letter ~= "J" or nil
    level.cover[tile], level.flows[tile] = COVER[letter], FLOWS[letter]
    if SMALL[letter] or LARGE[letter] or PATROLS[letter] then
      add_creature(level, tile, letter)
    elseif letter == "J" then
      level.jellyfish[#level.jellyfish + 1] = tile
    elseif letter == "H" then
      expect(line, not level.home, "a level has only one H")
      level.home = tile
    elseif not COVER[letter] and not FLOWS[letter] then
      local shown = text:match("^.[\128-\191]*", column + 1)
      local known = letter == "#" or letter == "."
      expect(line, known, "unknown tile '%s'; use one of: %s", shown, TILES)
    end
  end
  draft.line_of[row], draft.rows = line, row + 1
end

---@param draft Draft
local function count_creatures(draft)
  local level, counts = draft.level, {}
  for _, creature in ipairs(level.creatures) do
    local _, row = grid.position(creature.tile)
    for _, offset in ipairs(grid.BODY[creature.size]) do
      local whole = draft.letters[creature.tile + offset] == draft.letters[creature.tile]
      expect(draft.line_of[row], whole, "a large creature fills a square of four tiles")
    end
    counts[creature.species] = (counts[creature.species] or 0) + 1
  end
  for _, species in ipairs(state.COUNTED) do
    local present = counts[species] or 0
    level.goals[species] = level.goals[species] or present
    local enough = level.goals[species] <= present
    expect(draft.line_of.goal, enough, "the board has only %d of '%s'", present, species)
  end
end

---Hints and par come from the solution, so one that does not win is a fault in the file.
---@param level Level
---@param line integer
local function play_solution(level, line)
  local s = state.new(level)
  for i = 1, #level.solution do
    expect(line, rules.play(s, level.solution:sub(i, i)), "press %d of the solution is refused", i)
  end
  expect(line, state.is_won(s), "the solution does not win")
  level.par = s.hauls
end

---@param draft Draft
---@param sketch boolean?
---@return Level
local function finish(draft, sketch)
  local level, start = draft.level, draft.line_of.level
  expect(start, level.home and level.home < grid.COLUMNS, "the board needs an H in its top row")
  count_creatures(draft)
  if not sketch then
    expect(start, not state.is_won(state.new(level)), "the level has nothing to catch")
    expect(start, level.solution, "the level needs a 'solution' line")
    play_solution(level, draft.line_of.solution)
  end
  return level
end

---@param name string
---@param bonus boolean
---@param line integer
---@return Draft
local function begin(name, bonus, line)
  local level = { name = name, save_key = name, former = {}, bonus = bonus, spool = SPOOL_MAX }
  level.water, level.jellyfish, level.flows, level.cover = {}, {}, {}, {}
  level.creatures, level.goals, level.material, level.props = {}, {}, {}, {}
  return { level = level, rows = 0, letters = {}, line_of = { level = line } }
end

---@param file string
---@param sketches boolean?
---@return Level[]
local function read(file, sketches)
  local drafts, named = {}, {}
  for text, line in files.lines(file) do
    local words = {}
    for word in text:gsub("%s%-%-.*", ""):gmatch("%S+") do
      words[#words + 1] = word
    end
    local key, draft = table.remove(words, 1), drafts[#drafts]
    if key == "level" or key == "bonus" then
      local name = table.concat(words, " ")
      expect(line, name ~= "" and not named[name], "a level needs a name of its own")
      named[name], drafts[#drafts + 1] = true, begin(name, key == "bonus", line)
    elseif key and key:sub(1, 2) ~= "--" then
      expect(line, draft, "expected 'level NAME', not '%s'", key)
      if #words == 0 then
        expect(line, not KEYS[key], "'%s' needs a value", key)
        read_row(draft, key, line)
      else
        local known = "line goal solution teaches feature formerly paint prop"
        KEYS[one_of(line, key, known)](draft.level, words, line)
        draft.line_of[key] = line
      end
    end
  end
  expect(1, #drafts > 0, "there are no levels; begin one with 'level NAME'")
  local list = {}
  for i, draft in ipairs(drafts) do
    list[i] = finish(draft, sketches)
  end
  return list
end

---Raises `file:line: cause` at the first fault.
---@param file string one of the cart's data files
---@param sketches boolean? accept levels that have no solution, and so no par
---@return Level[]
function levels.read(file, sketches)
  local ok, result = pcall(read, file, sketches)
  if ok then
    return result
  end
  local fault = result --[[@as table|string]]
  error(type(fault) == "table" and ("%s:%d: %s"):format(file, fault.line, fault.cause) or fault, 0)
end

return levels
