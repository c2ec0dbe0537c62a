-- Everything that is saved. docs/inkstorm.md lists the names and their fields.

local patterns = require("inkstorm.patterns")
local recording = require("inkstorm.recording")

---@class HighScore
---@field name string
---@field score integer
---@field wave integer

---@class Records
---@field notice string? the key of a message about what was set aside
local records = {}

records.SCORES_MAX, records.NAME_MAX = 6, 8

---@param value any
---@return boolean
local function is_count(value)
  return math.type(value) == "integer" and value >= 0
end

---@param value any
---@return boolean
local function is_name(value)
  return type(value) == "string" and (utf8.len(value) or math.huge) <= records.NAME_MAX
end

---@param list any
---@return boolean
local function are_scores(list)
  if type(list) ~= "table" or #list > records.SCORES_MAX then return false end
  for i = 1, #list do
    local entry = list[i]
    if type(entry) ~= "table" or not is_name(entry.name) then return false end
    if not is_count(entry.score) or not is_count(entry.wave) then return false end
  end
  return true
end

---Keeps what cannot be used under another name, in case the player can mend it.
---@param name string
---@param notice string
function records.set_aside(name, notice)
  local value = store.load(name)
  store.save(name, nil)
  store.save("set_aside_" .. name, value)
  records.notice = notice
end

---@generic T
---@param name string
---@param default T
---@param is_sound fun(value: any): boolean
---@return T
local function load_checked(name, default, is_sound)
  local value = store.load(name)
  if value == nil then return default end
  if is_sound(value) then return value end
  records.set_aside(name, name == "best_run" and "bad_run" or "bad_save")
  return default
end

---Loads a table that must have the default's fields, with values of the same kinds.
---@generic T
---@param name string
---@param default T
---@return T
local function load_like(name, default)
  return load_checked(name, default, function(value)
    for key, model in pairs(default) do
      if type(value) ~= "table" or type(value[key]) ~= type(model) then return false end
      if type(model) == "number" and not is_count(value[key]) then return false end
    end
    return true
  end)
end

records.scores = load_checked("scores", {}, are_scores) ---@type HighScore[]
records.name = load_checked("name", "", is_name)
records.totals = load_like("totals", { runs = 0, frames = 0, grazes = 0, fired = 0, jets = 0 })
records.options = load_like("options", { flashes = true, shakes = true, language = "" })
records.best_run = load_checked("best_run", nil, function(value) ---@type string?
  return recording.read(value) ~= nil
end)

function records.save_options()
  store.save("options", records.options)
end

---@return integer
function records.best_score()
  return records.scores[1] and records.scores[1].score or 0
end

---Takes in a finished run under the last name given, so that nothing delays the next one.
---@param run Run
---@param moves Move[]
---@return integer? place in the table of scores
function records.add(run, moves)
  local totals, scores = records.totals, records.scores
  totals.runs, totals.frames = totals.runs + 1, totals.frames + run.frame
  totals.grazes, totals.fired = totals.grazes + run.grazes, totals.fired + run.fired
  totals.jets = totals.jets + run.jets_used
  store.save("totals", totals)
  local place = #scores + 1
  while place > 1 and scores[place - 1].score < run.score do place = place - 1 end
  if place > records.SCORES_MAX then return nil end
  add(scores, { name = records.name, score = run.score, wave = patterns.wave_at(run.frame) }, place)
  scores[records.SCORES_MAX + 1] = nil
  store.save("scores", scores)
  if place == 1 then
    records.best_run = recording.write(moves, run.score)
    store.save("best_run", records.best_run)
  end
  return place
end

---@param place integer
---@param name string
function records.rename(place, name)
  records.scores[place].name, records.name = name, name
  store.save("scores", records.scores)
  store.save("name", name)
end

return records
