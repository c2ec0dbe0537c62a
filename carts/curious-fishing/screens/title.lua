-- The logo and the main menu.

local Menu = require("curious-fishing.view.menu")
local app = require("curious-fishing.app")
local backdrop = require("curious-fishing.view.backdrop")
local campaign = require("curious-fishing.campaign")
local lettering = require("curious-fishing.view.lettering")
local progress = require("curious-fishing.progress")
local sound = require("curious-fishing.sound")
local strings = require("curious-fishing.strings")
local theme = require("curious-fishing.view.theme")

local title = {}

---@param label string
---@param screen string
---@return MenuItem
local function link(label, screen)
  return {
    label = label,
    choose = function()
      app.go(screen, campaign.current())
    end,
  }
end

local menu = Menu.new({
  link(strings.play, "play"),
  link(strings.levels, "select"),
  link(strings.aquarium, "aquarium"),
  link(strings.settings, "settings"),
  link(strings.about, "about"),
}, 78, 9, 56)

function title.enter()
  menu.items[1].label = progress.last_level() == "" and strings.play or strings.continue
  sound.music("music_menu")
end

function title.update()
  menu:update()
end

function title.draw()
  theme.use(1)
  backdrop.draw(66, 10)
  lettering.draw_logo()
  menu:draw()
end

return title
