-- Each population: its number, what it uses and makes in a day, and whether all of it is well.

local c = require("fish-tank.view.colours")
local kinds = require("fish-tank.sim.kinds")
local life = require("fish-tank.sim.life")
local state = require("fish-tank.state")
local water = require("fish-tank.sim.water")
local widgets = require("fish-tank.view.widgets")
local worlds = require("fish-tank.sim.world")

---@class CensusScreen: TankScreen
local screen = { is_panel = true }

function screen.enter() end

function screen.back()
  state.go("overview", #water.QUANTITIES + 1)
end

function screen.buttons()
  return { widgets.tool(9, "back", screen.back) }
end

---@param y integer
---@param colour integer
---@param cells string[]
local function write_cells(y, colour, cells)
  for i, cell in ipairs(cells) do widgets.write(cell, ({ 74, 98, 124 })[i], y, colour, "right") end
end

---@param rate number
---@return string
local function signed(rate)
  return (abs(rate) < 9.9 and "%+.1f" or "%+.0f"):format(rate)
end

function screen.draw()
  local world, y = state.world, 29
  widgets.panel(10, text.get("who"))
  write_cells(21, c.GREY,
    { text.get("column_food"), text.get("column_oxygen"), text.get("column_waste") })
  for _, species in ipairs(kinds.SPECIES) do
    local count, mass, is_well = 0, 0, true
    for _, fish in ipairs(world.fish) do
      if fish.species == species.name then
        count, mass, is_well = count + 1, mass + worlds.mass(fish), is_well and fish.trouble == ""
      end
    end
    if count > 0 then
      widgets.verdict(count .. " " .. text.get("short_" .. species.name), y, is_well)
      write_cells(y, c.WHITE, { signed(-life.HUNGER_RATE * mass), signed(-water.FISH_OXYGEN * mass),
        signed(water.FISH_WASTE * mass) })
      y = y + 6
    end
  end
  for _, source in ipairs({ "plants", "algae", "bacteria" }) do
    local function rate(quantity)
      return world.flows[quantity] and world.flows[quantity][source] or 0
    end
    widgets.write(text.get("source_" .. source), 13, y + 1, c.FOAM)
    write_cells(y + 1, c.WHITE, { "", signed(rate("oxygen")), signed(rate("waste")) })
    y = y + 6
  end
  widgets.write(text.get("about_census"), 5, 104, c.GREY, "left", 120, 12)
end

return screen
