-- The fish, or the things to build with, and whether this tank suits each.

local c = require("fish-tank.view.colours")
local fish_view = require("fish-tank.view.fish")
local kinds = require("fish-tank.sim.kinds")
local needs = require("fish-tank.sim.needs")
local state = require("fish-tank.state")
local things = require("fish-tank.view.things")
local widgets = require("fish-tank.view.widgets")
local words = require("fish-tank.view.words")
local worlds = require("fish-tank.sim.world")

---@class CatalogueScreen: TankScreen
local screen = { back = state.watch, is_panel = true }

local NEEDS_SHOWN, DETAILS_TOP = 6, 47
local has_fish, chosen = true, { [true] = 1, [false] = 1 }

---@param what string? "fish", or else the things
function screen.enter(what)
  has_fish = what == "fish"
  widgets.focus(chosen[has_fish])
end

---@return (FishSpecies|ThingKind)[]
local function entries()
  return has_fish and kinds.SPECIES or kinds.THINGS
end

local function take()
  local name = entries()[chosen[has_fish]].name
  if has_fish then return state.go("release", name) end
  local thing = worlds.add_thing(state.world, name, 64, 2)
  if not thing then return state.go("question", "too_many") end
  sfx("plop")
  state.go("arrange", thing)
end

---@param entry FishSpecies|ThingKind
---@param button TankButton
local function paint_entry(entry, button)
  local x, y = button.x + button.width // 2, button.y + 9
  rrectfill(button.x + 1, button.y + 1, button.width - 2, 16, 1, button.is_on and c.SHALLOW
    or c.WATER)
  if has_fish then
    return fish_view.draw_species(entry.name, x, y, 1, 1, button.is_on and t() * 3 or 0)
  end
  local scale = min(1, min(14 / entry.height, 14 / entry.width))
  clip(button.x + 1, button.y + 1, button.width - 2, 16)
  things.draw(entry.name, x, y - entry.height * scale / 2, scale)
  clip()
end

function screen.buttons()
  local buttons, columns = {}, has_fish and 5 or 7
  local width = 120 // columns
  for i, entry in ipairs(entries()) do
    buttons[i] = {
      x = 4 + (i - 1) % columns * width, y = 11 + (i - 1) // columns * 18, width = width,
        height = 18,
      is_on = i == chosen[has_fish],
      paint = function(button) paint_entry(entry, button) end,
      on_focus = function() chosen[has_fish] = i end,
      -- A finger cannot hover, so its first tap only shows the needs.
      press = function()
        if chosen[has_fish] == i then take() else chosen[has_fish] = i end
      end,
    }
  end
  add(buttons, { x = 2, y = widgets.BAR, width = 56, height = 11, label = text.get("take"),
    press = take })
  add(buttons, widgets.tool(9, "back", state.watch))
  return buttons
end

function screen.draw()
  local entry = entries()[chosen[has_fish]]
  widgets.say(text.get(has_fish and "hint_fish" or "hint_build"))
  rectfill(2, 10, 125, 115, c.BLACK)
  widgets.panel(DETAILS_TOP, text.get(entry.name))
  local list = has_fish and needs.of_newcomer(state.world, entry --[[@as FishSpecies]])
    or entry.group == "plant" and needs.of_plant(state.world, entry --[[@as ThingKind]]) or {}
  widgets.write(text.get("about_" .. entry.name), 5, DETAILS_TOP + 10, c.WHITE, "left", 120,
    #list > 0 and 18 or 54)
  -- What is met gives way to what is not.
  for i = #list, 1, -1 do
    if #list > NEEDS_SHOWN and list[i].is_met then deli(list, i) end
  end
  for i = 1, min(#list, NEEDS_SHOWN) do
    widgets.verdict(words.need(list[i]), DETAILS_TOP + 24 + 6 * i, list[i].is_met)
  end
end

return screen
