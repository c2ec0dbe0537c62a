-- Everything that is saved. docs/curious-fishing.md gives the layout, which must stay readable for
-- ever. A value of the wrong kind reads as its default, and unknown keys are kept.

---@class Record
---@field hauls integer the fewest in any win
---@field moves integer likewise
---@field guided boolean? whether that few hauls have only been made with a hint's route on show

---@class Settings
---@field music integer
---@field effects integer
---@field angler integer
---@field boat integer
---@field case integer
---@field language string? a code, once the player has chosen one

---@class fishing.progress
local progress = {
  ---@type Settings
  settings = { music = 7, effects = 8, angler = 1, boat = 1, case = 1 },
  ---@type table<string, integer[]>
  RANGES = {
    music = { 0, 10 },
    effects = { 0, 10 },
    angler = { 1, 5 },
    boat = { 1, 6 },
    case = { 1, 6 },
  },
  ---Lets every level keep a log within the console's 1 MiB of save data.
  LOG_BYTES_MAX = 20000,
  ---Whether some saved value could not be read.
  found_damage = false,
}

local records, attempts, guided = {}, {}, {}

---@param value any
---@param is_sound any
---@return any is_sound
local function check(value, is_sound)
  progress.found_damage = progress.found_damage or value ~= nil and not is_sound
  return is_sound
end

---@param name string
---@param default any
---@return any
local function load_like(name, default)
  local value = store.load(name)
  return check(value, type(value) == type(default)) and value or default
end

---@param record any
---@return boolean
local function is_record(record)
  return type(record) == "table"
    and math.type(record.hauls) == "integer"
    and math.type(record.moves) == "integer"
end

function progress.load()
  records, attempts = load_like("records", {}), load_like("attempts", {})
  guided = load_like("guided", {})
  for _, record in pairs(records) do
    check(record, is_record(record))
  end
  for _, log in pairs(attempts) do
    check(log, type(log) == "string")
  end
  local saved = load_like("settings", {})
  for name, range in pairs(progress.RANGES) do
    local value = saved[name]
    local fits = math.type(value) == "integer" and value >= range[1] and value <= range[2]
    saved[name] = check(value, fits) and value or progress.settings[name]
  end
  progress.settings = saved
end

---@param name string
---@param value integer within its range
function progress.change_setting(name, value)
  progress.settings[name] = value
  store.save("settings", progress.settings)
end

---@return string? code
function progress.language()
  return type(progress.settings.language) == "string" and progress.settings.language or nil
end

---@param code string
function progress.keep_language(code)
  progress.settings.language = code
  store.save("settings", progress.settings)
end

---@param edition Level|Edition
---@return Record? record nil until that board is solved
function progress.record(edition)
  local record = records[edition.save_key]
  return is_record(record) and record or nil
end

---@param won State
function progress.note_win(won)
  local level, was_guided = won.level, progress.is_guided(won.level)
  local record = progress.record(level) or { hauls = won.hauls + 1, moves = won.moves }
  if won.hauls < record.hauls or won.hauls == record.hauls and not was_guided then
    record.guided = was_guided or nil
  end
  record.hauls, record.moves = min(record.hauls, won.hauls), min(record.moves, won.moves)
  records[level.save_key] = record
  store.save("records", records)
  progress.set_guided(level, false)
end

---@param level Level
---@return boolean shown whether a hint has shown a route since the level was last won
function progress.is_guided(level)
  return guided[level.save_key] == true
end

---@param level Level
---@param shown boolean
function progress.set_guided(level, shown)
  if shown ~= progress.is_guided(level) then
    guided[level.save_key] = shown or nil
    store.save("guided", guided)
  end
end

---@param level Level
---@return string log of the unfinished attempt, or ""
function progress.log(level)
  local log = attempts[level.save_key]
  return type(log) == "string" and log or ""
end

---@param level Level
---@param log string? nil leaves the last one
function progress.keep_log(level, log)
  if log then
    attempts[level.save_key] = log ~= "" and log or nil
    store.save("attempts", attempts)
  end
end

---@return string name of the level last opened, or ""
function progress.last_level()
  return load_like("level", "")
end

---@param level Level
function progress.note_visit(level)
  store.save("level", level.name)
end

return progress
