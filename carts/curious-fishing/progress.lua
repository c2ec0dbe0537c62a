-- Everything that is saved. docs/curious-fishing.md gives the layout, which must stay readable for
-- ever. A value of the wrong kind reads as its default, and unknown keys are kept.

---@class Record
---@field hauls integer the fewest in any win
---@field moves integer likewise

---@class Settings
---@field music integer
---@field effects integer
---@field angler integer
---@field boat integer
---@field language string? a code, once the player has chosen one

---@class fishing.progress
local progress = {
  ---@type Settings
  settings = { music = 7, effects = 8, angler = 1, boat = 1 },
  ---@type table<string, integer[]>
  RANGES = { music = { 0, 10 }, effects = { 0, 10 }, angler = { 1, 5 }, boat = { 1, 6 } },
  ---Lets every level keep a log within the console's 1 MiB of save data.
  LOG_BYTES_MAX = 20000,
}

local records, attempts = {}, {}

---@param name string
---@param default any
---@return any
local function load_like(name, default)
  local value = store.load(name)
  return type(value) == type(default) and value or default
end

function progress.load()
  records, attempts = load_like("records", {}), load_like("attempts", {})
  local saved = load_like("settings", {})
  for name, range in pairs(progress.RANGES) do
    local value = saved[name]
    if math.type(value) ~= "integer" or value < range[1] or value > range[2] then
      saved[name] = progress.settings[name]
    end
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

---@param level Level
---@return Record? record nil until the level is solved
function progress.record(level)
  local record = records[level.name]
  if type(record) == "table" and math.type(record.hauls) and math.type(record.moves) then
    return record
  end
end

---@param won State
function progress.note_win(won)
  local record = progress.record(won.level) or { hauls = won.hauls, moves = won.moves }
  record.hauls, record.moves = min(record.hauls, won.hauls), min(record.moves, won.moves)
  records[won.level.name] = record
  store.save("records", records)
end

---@param level Level
---@return string log of the unfinished attempt, or ""
function progress.log(level)
  local log = attempts[level.name]
  return type(log) == "string" and log or ""
end

---@param level Level
---@param log string? nil leaves the last one
function progress.keep_log(level, log)
  if log then
    attempts[level.name] = log ~= "" and log or nil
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
