-- A column of choices, worked with buttons or the pointer.

local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local sprites = require("curious-fishing.view.sprites")
local ui = require("curious-fishing.view.ui")

---@class MenuItem
---@field label string a key
---@field choose fun()?

---@class Menu
---@field items MenuItem[]
---@field bottom integer
---@field field Field of the labels
---@field spacing integer? between rows; by default, one more than the language's line height
---@field width integer of the area that the pointer can use
---@field selected integer
local Menu = {}
Menu.__index = Menu

---@param items MenuItem[]
---@param bottom integer
---@param field Field
---@param width integer
---@param spacing integer?
---@return Menu
function Menu.new(items, bottom, field, width, spacing)
  local menu = { items = items, bottom = bottom, field = field, width = width, spacing = spacing }
  menu.selected = 1
  return setmetatable(menu, Menu)
end

---@param index integer
---@return integer top
---@return integer height
function Menu:row(index)
  local spacing = self.spacing or text.line_height() + 1
  return self.bottom - (#self.items - index + 1) * spacing, spacing
end

function Menu:update()
  local _, down = input.nudge()
  local wanted, clicked = (self.selected + down - 1) % #self.items + 1, false
  for index = 1, #self.items do
    local top, height = self:row(index)
    if input.is_over(64 - self.width // 2, top, self.width, height) then
      wanted, clicked = index, pointer.pressed()
    end
  end
  if wanted ~= self.selected then
    self.selected = wanted
    sfx("menu_move")
  end
  local choose = self.items[wanted].choose
  if choose and (clicked or input.tapped(input.O)) then
    sfx("menu_select")
    choose()
  end
end

function Menu:draw()
  local field = self.field
  for index, item in ipairs(self.items) do
    local top, height = self:row(index)
    local y = top - (ui.ROW - height) // 2
    local width = ui.write(field, y, index == self.selected and 10 or 7, item.label)
    if index == self.selected then
      local indent = field.style.align == "centre" and (field.style.width - width) // 2 or 0
      local x = language.mirror(field.x + indent - 11 + sin(time()) * 1.2, 8)
      local heading = language.forward() > 0 and "R" or "L"
      sprites.creature("fish", 1, x, y + 2, sprites.frame(), heading)
    end
  end
end

return Menu
