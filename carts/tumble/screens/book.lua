-- The book of fish: a row for each level, and the chosen one's page below.

local colours = require("tumble.colours")
local levels = require("tumble.levels")
local menu = require("tumble.view.menu")
local progress = require("tumble.progress")
local screens = require("tumble.screens")
local sprites = require("tumble.view.sprites")
local ui = require("tumble.view.ui")

---@class TumbleBookScreen: TumbleScreen
local book = {}

local NAME = { colour = colours.RUST, width = 116, height = 10, align = "centre" }
local ABOUT = { colour = colours.NAVY, width = 112, height = 20, align = "centre" }
local TALLY = { colour = colours.SLATE, width = 116, height = 10, align = "centre" }
local SHADOW = {}
for colour = 0, 15 do SHADOW[colour] = colours.STEEL end
local KINDS = 3

local choices ---@type TumbleMenu
local page = 0 -- the fish last chosen, from 0
local leave ---@type fun()

---@param on_leaving fun()? by default, it goes back to the title
function book.enter(on_leaving)
  leave = on_leaving or function() screens.go("title", 3) end
  choices = { choices = {}, chosen = page + 1, back = leave }
  for i = 0, #levels * KINDS - 1 do
    add(choices.choices,
      { x = 10 + i % KINDS * 36, y = 6 + i // KINDS * 20, width = 36, height = 20 })
  end
  add(choices.choices, menu.button("back", 40, 113, 48, leave))
end

function book.update()
  menu.update(choices)
  if choices.chosen < #choices.choices then page = choices.chosen - 1 end
end

---@param number integer from 0
---@return string name
---@return TumbleLevel
local function fish_at(number)
  local level = levels[number // KINDS + 1]
  return level.fish[number % KINDS + 1], level
end

local function draw_page()
  local name, level = fish_at(page)
  local caught = progress.now.fish[name]
  line(10, 68, 117, 68, colours.GOLD)
  text.draw(caught and name or "unknown", 6, 70, NAME)
  if caught then
    text.draw(name .. "_about", 8, 80, ABOUT)
    text.draw("tally", 6, 100, TALLY, caught)
  else
    text.draw(name == level.fish[KINDS] and "seek_rare" or "seek_common", 8, 80, ABOUT,
      text.get(level.name))
  end
end

function book.draw()
  cls(colours.TEAL)
  ui.panel(1, 1, 126, 114, colours.RUST)
  rrectfill(4, 3, 120, 109, 2, colours.CREAM)
  for i = 0, #levels * KINDS - 1 do
    local box, is_chosen = choices.choices[i + 1], choices.chosen == i + 1
    if is_chosen then rrectfill(box.x, box.y, box.width, box.height, 4, colours.AQUA) end
    if i % KINDS == KINDS - 1 then print("★", box.x + 28, box.y + 1, colours.ORANGE) end
    if not progress.now.fish[fish_at(i)] then pal(SHADOW) end
    sprites.fish:spr(i, box.x + 6, box.y + 2 + (is_chosen and 0.5 + sin(time()) or 0))
    pal(0)
  end
  draw_page()
  menu.draw(choices)
end

return book
