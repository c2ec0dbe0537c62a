-- The handheld case that the web page draws round the game on a touch screen.

local progress = require("curious-fishing.progress")
local theme = require("curious-fishing.view.theme")

---@class fishing.view.case
local case = {}

---In the order of case_1 to case_6 in strings.csv. `like` is the nearest colour on the screen.
local CASES = {
  { body = "#1b87a0", buttons = 9, trim = 1, like = 12 },
  { body = "#d8404f", buttons = 10, trim = 1, like = 8 },
  { body = "#e6c08c", buttons = 8, trim = 4, like = 15 },
  { body = "#1f8a54", buttons = 10, trim = 1, like = 3 },
  { body = "#7b4cc2", buttons = 14, trim = 1, like = theme.INK },
  { body = "#1d2b53", buttons = 12, trim = 0, like = theme.WATER },
}

function case.apply()
  local chosen = CASES[progress.settings.case]
  gfx.case_colours(chosen.body, chosen.buttons, chosen.trim)
end

---A small picture of it, since most screens have no case to show the change on.
---@param number integer
---@param x integer
---@param y integer
function case.draw(number, x, y)
  local buttons, body = CASES[number].buttons, CASES[number].like
  rrectfill(x - 1, y, 33, 19, 4, theme.DEEP)
  rrectfill(x, y + 1, 31, 17, 3, body)
  rectfill(x + 9, y + 3, x + 21, y + 15, theme.DEEP)
  rectfill(x + 10, y + 4, x + 20, y + 7, 12)
  rectfill(x + 10, y + 8, x + 20, y + 14, theme.SHALLOWS)
  line(x + 13, y + 7, x + 17, y + 7, 8)
  line(x + 2, y + 10, x + 6, y + 10, buttons)
  line(x + 4, y + 8, x + 4, y + 12, buttons)
  circfill(x + 24, y + 12, 1, buttons)
  circfill(x + 28, y + 8, 1, buttons)
end

return case
