-- The bot's run, which goes on behind the menus.

local bot = require("inkstorm.bot")
local patterns = require("inkstorm.patterns")
local scene = require("inkstorm.view.scene")
local storm = require("inkstorm.storm")

---@class Attract
---@field run Run
local attract = {}

local seed, player = 0, bot.new(0)

---Each run starts at another wave, so that a short wait shows them all.
local function restart()
  seed = seed + 1
  player, attract.run = bot.new(seed), storm.new()
  attract.run.frame = (seed + 6) % 9 * patterns.WAVE_FRAMES
  attract.run.past = { [attract.run.frame] = attract.run.pose }
end

function attract.update()
  if attract.run.killer then restart() end
  storm.step(attract.run, player(attract.run))
end

function attract.draw()
  scene.draw(attract.run, attract.run.frame)
end

restart()

return attract
