-- The logo and the main menu.

local Menu = require("curious-fishing.view.menu")
local app = require("curious-fishing.app")
local backdrop = require("curious-fishing.view.backdrop")
local campaign = require("curious-fishing.campaign")
local logo = require("curious-fishing.view.logo")
local progress = require("curious-fishing.progress")
local sound = require("curious-fishing.sound")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.title
local title = {}

---@param label string
---@param screen string
---@return MenuItem
local function link(label, screen)
  return {
    label = label,
    choose = function()
      progress.found_damage = false
      app.go(screen, campaign.current())
    end,
  }
end

local menu = Menu.new({
  link("play", "play"),
  link("levels", "select"),
  link("aquarium", "aquarium"),
  link("settings", "settings"),
  link("about", "about"),
}, 127, ui.field(16, 96, "centre"), 72)
local LINE_X = 10
local DAMAGE = ui.field(6, 116, "centre", { height = 3 * ui.ROW })

function title.enter()
  menu.items[1].label = progress.last_level() == "" and "play" or "continue"
  sound.music("music_menu")
end

function title.update()
  menu:update()
end

function title.draw()
  theme.use(1)
  local surface = text.line_height() > 10 and 60 or 66
  backdrop.draw(surface, LINE_X)
  backdrop.draw_creatures(surface, LINE_X)
  logo.draw()
  if progress.found_damage then
    ui.panel(2, 20, 124, 40)
    ui.write(DAMAGE, 22, 15, "save_damaged")
  end
  menu:draw()
end

return title
