-- What each event looks like.

local actor = require("tumble.view.actor")
local colours = require("tumble.colours")
local follow = require("tumble.view.follow")
local particles = require("tumble.view.particles")

---@class TumbleEffects
local effects = {}

local PALE, WARM = { colours.CREAM, colours.STEEL }, { colours.CREAM, colours.GOLD, colours.ORANGE }
local FIRE = { colours.CREAM, colours.GOLD, colours.ORANGE, colours.PINK, colours.SLATE }
local DUST = { colours = PALE, count = 4, speed = 0.7, frames = 16, radius = 1.8, gravity = -0.02 }
local SPARKS = { colours = WARM, count = 7, speed = 1.4, frames = 18, radius = 1 }
local BURST = { colours = WARM, count = 14, speed = 2.4, frames = 28, radius = 2.5 }
local BLAST = { colours = FIRE, count = 9, speed = 1.2, frames = 24, radius = 4, gravity = -0.03 }
local RING = { colours = PALE, count = 1, speed = 0, frames = 14, radius = 13, is_ring = true }
local PETALS = {
  colours = { colours.CREAM, colours.PINK }, count = 8, speed = 1.6, frames = 30, radius = 1,
  gravity = 0.04,
}
local SPLASH = {
  colours = { colours.CREAM, colours.AQUA }, count = 10, speed = 1.6, frames = 22, radius = 1.5,
  gravity = 0.08,
}

---@class TumbleLook
---@field [integer] TumbleSpray
---@field at_feet boolean?
---@field squash number? of the hero
---@field shake number?

---@type table<string, TumbleLook>
local LOOKS = {
  jump = { DUST, at_feet = true, squash = -0.3 },
  kick = { DUST, squash = -0.25 },
  land = { DUST, at_feet = true, squash = 0.35 },
  plop = { SPLASH, at_feet = true },
  launch = { SPARKS },
  spin = { RING },
  hands_full = { squash = 0.2 },
  ouch = { BURST, RING, shake = 3 },
  retry = { RING, squash = -0.4 },
  shell = { SPARKS },
  bounce = { SPARKS, RING, squash = -0.3, shake = 1 },
  bloom = { PETALS },
  checkpoint = { SPARKS, RING },
  fire = { DUST, SPARKS },
  boom = { BLAST, RING },
  thud = { DUST, at_feet = true, shake = 1 },
  lift = { SPARKS, squash = 0.3 },
  power = { BURST, RING },
  door = { DUST, at_feet = true, shake = 2 },
  goal = { BURST, PETALS, RING, shake = 2 },
}

---@param event TumbleEvent
function effects.answer(event)
  local look = LOOKS[event.name]
  if not look then return end
  if look.squash then actor.squash(look.squash) end
  if event.name ~= "retry" and not follow.sees(event.x, event.y, 12) then return end
  local y = look.at_feet and event.y + event.source.height / 2 or event.y
  for i = 1, #look do particles.spray(look[i], event.x, y) end
  if look.shake then follow.shake(look.shake) end
end

return effects
