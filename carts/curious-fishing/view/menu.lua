-- A column of choices, worked with buttons or the pointer.

local input = require("curious-fishing.input")
local sprites = require("curious-fishing.view.sprites")
local ui = require("curious-fishing.view.ui")

---@class MenuItem
---@field label string
---@field choose fun()?

---@class Menu
---@field items MenuItem[]
---@field top integer
---@field spacing integer
---@field width integer of the area that the pointer can use
---@field selected integer
local Menu = {}
Menu.__index = Menu

---@param items MenuItem[]
---@param top integer
---@param spacing integer
---@param width integer
---@return Menu
function Menu.new(items, top, spacing, width)
  local menu = { items = items, top = top, spacing = spacing, width = width, selected = 1 }
  return setmetatable(menu, Menu)
end

---@param index integer
---@return integer
function Menu:y_of(index)
  return self.top + (index - 1) * self.spacing
end

function Menu:update()
  local _, down = input.nudge()
  local wanted, clicked = (self.selected + down - 1) % #self.items + 1, false
  for index = 1, #self.items do
    if input.is_over(64 - self.width // 2, self:y_of(index) - 2, self.width, self.spacing) then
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

---@param left integer? the labels are centred unless this is given
function Menu:draw(left)
  for index, item in ipairs(self.items) do
    local x, y = left or (64 - ui.width(item.label) // 2), self:y_of(index)
    ui.text(item.label, x, y, index == self.selected and 10 or 7)
    if index == self.selected then
      sprites.creature("fish", 1, x - 11 + sin(time()) * 1.2, y - 1, sprites.frame(), "R")
    end
  end
end

return Menu
