-- Everything that is saved. docs/tumble.md lists the fields.

local levels = require("tumble.levels")

---@class TumblePlace how far a level has been played
---@field checkpoint integer an object's id, or 0 for the start
---@field powered integer[] the ids of sockets
---@field frames integer
---@field falls integer

---@class TumbleSave
---@field cleared integer how many levels
---@field shells table<string, integer[]> by level: the ids of those taken
---@field best table<string, integer> by level: the fewest frames
---@field fish table<string, { count: integer, cm: integer }>
---@field falls integer
---@field shakes boolean
---@field level integer the one that Continue opens
---@field places table<string, TumblePlace> by level

---@class TumbleProgress
---@field now TumbleSave
---@field was_damaged boolean
local progress = {}

---@param value any
---@return boolean
local function is_count(value)
  return math.type(value) == "integer" and value >= 0 and value < 1 << 40
end

---@param value any
---@param key_type string
---@param is_sound fun(item: any): boolean
---@return boolean
local function is_table_of(value, key_type, is_sound)
  if type(value) ~= "table" then return false end
  for key, item in pairs(value) do
    if type(key) ~= key_type or not is_sound(item) then return false end
  end
  return true
end

---@param value any
---@return boolean
local function is_ids(value)
  return is_table_of(value, "number", is_count)
end

---@param value any
---@return boolean
local function is_catch(value)
  return type(value) == "table" and is_count(value.count) and is_count(value.cm)
end

---@param place any
---@return boolean
local function is_place(place)
  return type(place) == "table" and is_count(place.checkpoint) and is_ids(place.powered)
    and is_count(place.frames) and is_count(place.falls)
end

---@param save any
---@return boolean
local function is_save(save)
  return type(save) == "table" and is_count(save.cleared) and save.cleared <= #levels
    and is_table_of(save.shells, "string", is_ids) and is_table_of(save.best, "string", is_count)
    and is_table_of(save.fish, "string", is_catch) and is_count(save.falls)
    and type(save.shakes) == "boolean" and is_table_of(save.places, "string", is_place)
    and is_count(save.level) and levels[save.level] ~= nil
end

function progress.save()
  store.save("progress", progress.now)
end

---@return TumbleSave
local function fresh()
  return {
    cleared = 0, level = 1, places = {}, shells = {}, best = {}, fish = {}, falls = 0,
    shakes = true,
  }
end

---A save that cannot be used is kept under another name, in case the player can mend it.
function progress.load()
  local save = store.load("progress", fresh())
  progress.was_damaged = not is_save(save)
  progress.now = progress.was_damaged and fresh() or save
  if progress.was_damaged then
    local number = 1
    while store.load("set_aside_" .. number) ~= nil do number = number + 1 end
    store.save("progress", nil)
    store.save("set_aside_" .. number, save)
  end
end

function progress.erase()
  local shakes = progress.now.shakes
  progress.now = fresh()
  progress.now.shakes = shakes
  progress.save()
end

---Each level keeps its own place, so going back for a shell costs no checkpoint elsewhere.
---@param number integer
---@return TumblePlace
function progress.visit(number)
  local save, name = progress.now, levels[number].name
  save.level = number
  save.places[name] = save.places[name] or { checkpoint = 0, powered = {}, frames = 0, falls = 0 }
  progress.save()
  return save.places[name]
end

---@param level TumbleLevel
---@param id integer
---@return boolean
function progress.has_shell(level, id)
  return count(progress.now.shells[level.name], id) > 0
end

---@param level TumbleLevel
---@param id integer
function progress.take_shell(level, id)
  if progress.has_shell(level, id) then return end
  local shells = progress.now.shells
  shells[level.name] = shells[level.name] or {}
  add(shells[level.name], id)
  progress.save()
end

local shell_ids = {} ---@type table<string, integer[]>

---Counts against the map, so that a shell that has been edited out of it is forgotten.
---@param level TumbleLevel
---@return integer taken
---@return integer total
function progress.shells_in(level)
  if not shell_ids[level.name] then
    shell_ids[level.name] = {}
    for shell in all(tilemap.open(level.name):objects("shell")) do
      add(shell_ids[level.name], shell.id)
    end
  end
  local taken = 0
  for _, id in ipairs(shell_ids[level.name]) do
    if progress.has_shell(level, id) then taken = taken + 1 end
  end
  return taken, #shell_ids[level.name]
end

---@param level TumbleLevel
---@return integer kinds
---@return integer total
function progress.fish_in(level)
  local kinds = 0
  for _, name in ipairs(level.fish) do
    if progress.now.fish[name] then kinds = kinds + 1 end
  end
  return kinds, #level.fish
end

---@param name string
---@param cm integer
---@return "new_fish"|"longest"|nil news
function progress.land_fish(name, cm)
  local before = progress.now.fish[name]
  progress.now.fish[name] = {
    count = before and before.count + 1 or 1, cm = max(cm, before and before.cm or 0),
  }
  progress.save()
  return not before and "new_fish" or cm > before.cm and "longest" or nil
end

---@param number integer
function progress.clear_level(number)
  local save, name = progress.now, levels[number].name
  local frames = save.places[name].frames
  save.cleared, save.level = max(save.cleared, number), number % #levels + 1
  save.best[name], save.places[name] = min(frames, save.best[name] or frames), nil
  progress.save()
end

return progress
