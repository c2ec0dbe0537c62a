-- A run as its moves, one for each frame, so that it plays again exactly on any display.
-- docs/inkstorm.md has the text's grammar.

local storm = require("inkstorm.storm")

---@class Recording
local recording = {}

local SIZE_MAX = 400000

---@param words string
---@return integer
local function checksum(words)
  local sum = 0
  for i = 1, #words do sum = (sum * 31 + words:byte(i)) % 1000003 end
  return sum
end

---Returns nil for a run too long to keep.
---@param moves Move[]
---@param score integer
---@return string?
function recording.write(moves, score)
  local parts, first = { storm.RULES_VERSION, score }, 1
  for i, move in ipairs(moves) do
    if move ~= moves[i + 1] then
      add(parts, move .. "x" .. i + 1 - first)
      first = i + 1
    end
  end
  local body = table.concat(parts, " ")
  return #body <= SIZE_MAX and checksum(body) .. " " .. body or nil
end

---Returns nil if it is damaged, or was played by other rules.
---@param stored any
---@return (fun(): Move?)? next_move
---@return integer? score
function recording.read(stored)
  if type(stored) ~= "string" then return nil end
  local sum, body, version, score = stored:match("^(%d+) ((%d+) (%d+) [%dx ]+)$")
  if not sum or tonumber(sum) ~= checksum(body) or tonumber(version) ~= storm.RULES_VERSION then
    return nil
  end
  local next_hold, move, left = body:gmatch("(%d%d?%d?)x(%d+)"), nil, 0
  return function()
    if left <= 0 then
      local held, count = next_hold()
      move, left = math.tointeger(held), math.tointeger(count) or 0
    end
    left = left - 1
    return move
  end, math.tointeger(score)
end

return recording
