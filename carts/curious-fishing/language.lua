-- The language in use, and what follows from its direction. The words are in strings.csv.

local progress = require("curious-fishing.progress")

---@class fishing.language
local language = { ALL = text.languages() }

---The player's choice wins over the system's language, but not over `--lang`.
function language.restore()
  local _, asked = text.language()
  if not asked then
    text.language(progress.language())
  end
end

---@return integer place in ALL
function language.current()
  for place, other in ipairs(language.ALL) do
    if other.code == text.language() then
      return place
    end
  end
  return 1
end

---@param place integer
function language.choose(place)
  progress.keep_language((text.language(language.ALL[place].code)))
end

---@return integer sign 1 where reading runs to the right, and -1 where it runs to the left
function language.forward()
  return text.direction() == "rtl" and -1 or 1
end

---Screens are laid out from left to right, and this mirrors them for Arabic.
---@param x number
---@param width number
---@return number left
function language.mirror(x, width)
  return language.forward() < 0 and 128 - x - width or x
end

---A level's name in levels.txt is also its key. One that is not translated is shown as it is.
---@param level Level
---@return integer number
---@return string name
function language.level_title(level)
  return level.number, text.has(level.name) and text.get(level.name) or level.name
end

return language
