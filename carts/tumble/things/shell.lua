-- Shells lie along the way, and stay taken after a fall.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")

---@class TumbleShell: TumbleThing
---@field is_taken boolean

---@class TumbleShellKind: TumbleKind
local shell = {}

---@param it TumbleShell
function shell.init(it)
  it.is_taken = false
end

---@param it TumbleShell
---@param world TumbleWorld
function shell.meet(it, world)
  if not it.is_taken and body.overlaps(world.hero, it.x + 1, it.y + 1, 14, 14)
    and world.hero.is_live then
    it.is_taken = true
    events.tell(world, "shell", it)
  end
end

return shell
