-- Boxes to choose from, by pad alone or by pointer alone.

local colours = require("tumble.colours")
local ui = require("tumble.view.ui")

---@class TumbleChoice: TumbleBox
---@field key string? its words; without any, the screen draws it
---@field choose fun()?

---@class TumbleMenu
---@field choices TumbleChoice[]
---@field chosen integer
---@field back fun()? what X does

---@class TumbleMenus
local menu = {}

local ROW_HEIGHT = 13
local DIRECTIONS = { [0] = { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }

---A column of buttons, each given as a string's key and what it does.
---@param x integer
---@param y integer
---@param width integer
---@param rows { [1]: string, [2]: fun() }[]
---@param back fun()?
---@return TumbleMenu
function menu.column(x, y, width, rows, back)
  local choices = {}
  for i, row in ipairs(rows) do
    choices[i] = menu.button(row[1], x, y + (i - 1) * ROW_HEIGHT, width, row[2])
  end
  return { choices = choices, chosen = 1, back = back }
end

---@param key string
---@param x integer
---@param y integer
---@param width integer
---@param choose fun()
---@return TumbleChoice
function menu.button(key, x, y, width, choose)
  return { key = key, x = x, y = y, width = width, height = ROW_HEIGHT, choose = choose }
end

---The nearest choice in a direction. Past the last one, it comes round to the furthest.
---@param it TumbleMenu
---@param dx integer
---@param dy integer
---@return integer
local function neighbour(it, dx, dy)
  local from, best, least = it.choices[it.chosen], it.chosen, math.huge
  for i, choice in ipairs(it.choices) do
    local x = choice.x + choice.width / 2 - from.x - from.width / 2
    local y = choice.y + choice.height / 2 - from.y - from.height / 2
    local ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
    local distance = ahead % 1000 + 2 * aside
    if ahead ~= 0 and distance < least then best, least = i, distance end
  end
  return best
end

---@param it TumbleMenu
---@return integer?
local function pointed_at(it)
  local x, y = pointer.position()
  for i, box in ipairs(it.choices) do
    if x and x >= box.x and x < box.x + box.width and y >= box.y and y < box.y + box.height then
      return i
    end
  end
  return nil
end

---@param it TumbleMenu
function menu.update(it)
  local before, pointed = it.chosen, pointed_at(it)
  for button = 0, 3 do
    if btnp(button) then it.chosen = neighbour(it, unpack(DIRECTIONS[button])) end
  end
  if pointed and (pointer.moved() or pointer.pressed()) then it.chosen = pointed end
  if it.chosen ~= before then sfx("move") end
  local act = (btnp(4) or pointed and pointer.pressed()) and it.choices[it.chosen].choose
    or btnp(5) and it.back
  if act then
    sfx("choose")
    act()
  end
end

---@param it TumbleMenu
function menu.draw(it)
  for i, box in ipairs(it.choices) do
    if box.key then
      local is_chosen = i == it.chosen
      ui.panel(box.x, box.y, box.width, box.height, is_chosen and colours.GOLD or colours.NAVY)
      text.draw(box.key, box.x + 1, box.y + 2, {
        colour = is_chosen and colours.INK or colours.CREAM, width = box.width - 2, height = 10,
        align = "centre",
      })
    end
  end
end

return menu
