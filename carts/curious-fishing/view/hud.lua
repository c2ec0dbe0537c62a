-- The counters and the remaining line, and the catch on its way from the boat to its counter.

local Stage = require("curious-fishing.view.stage")
local board = require("curious-fishing.view.board")
local boss = require("curious-fishing.view.boss")
local particles = require("curious-fishing.view.particles")
local reach = require("curious-fishing.reach")
local sprites = require("curious-fishing.view.sprites")
local state = require("curious-fishing.state")
local theme = require("curious-fishing.view.theme")

---@class Hud
---@field level Level
---@field counter_x table<Species, integer> only for the species that the level asks for
---@field counters_right integer
---@field judged State? the position that `hopeless` is for
---@field hopeless table<Species, boolean>
---@field landed Creature? the latest catch
---@field landed_at number
---@field ran_out_at number when a press was last refused for want of line
local Hud = {}
Hud.__index = Hud

local COUNTER_WIDTH, BOSS_COUNTER_WIDTH = 19, 31
local LEAP_SECONDS, BOSS_LEAP_SECONDS, FLASH_SECONDS = 0.45, 1.1, 0.5

---@param level Level
---@return Hud
function Hud.new(level)
  local counter_x, x = {}, 2 + (level.boss and BOSS_COUNTER_WIDTH or 0)
  for _, species in ipairs(state.COUNTED) do
    if level.goals[species] > (level.boss == species and 1 or 0) then
      counter_x[species], x = x, x + COUNTER_WIDTH
    end
  end
  local hud = { level = level, counter_x = counter_x, landed_at = -9, ran_out_at = -9 }
  hud.counters_right = x
  return setmetatable(hud, Hud)
end

---@param creature Creature
function Hud:note_landing(creature)
  self.landed, self.landed_at = creature, time()
  particles.burst(Stage.corner(self.level.home) + 4, Stage.TOP - 2, { 7, 12 }, 10, 1.5)
end

function Hud:note_running_out()
  self.ran_out_at = time()
end

---@param since number
---@return boolean
local function is_flashing(since)
  local age = time() - since
  return age >= 0 and age < FLASH_SECONDS and age * 16 % 2 < 1
end

---@return boolean
function Hud:has_landed_boss()
  return self.landed ~= nil and self.landed.size == 2 and self.level.boss ~= nil
end

---Where no one counter is plainly hopeless, all that are still open share the blame for a loss.
---@param species Species
---@return boolean
function Hud:is_to_blame(species)
  return self.hopeless[species] or not next(self.hopeless)
end

---Once the level is lost no counter may look well, so a tick is dull and a hopeless one is crossed.
---@param x integer
---@param wanted integer
---@param is_hopeless boolean
---@param is_lost boolean
local function draw_count(x, wanted, is_hopeless, is_lost)
  if wanted == 0 then
    pal(11, is_lost and theme.ROCK or 11)
    spr(sprites.TICK, x, 0)
    pal(11, 11)
  elseif is_hopeless and sprites.frame() == 0 then
    spr(sprites.CROSS, x, 1)
  else
    print("\6w" .. wanted, x + 1, 2, 7)
  end
end

---@param s State
---@param is_lost boolean
function Hud:draw_boss_counter(s, is_lost)
  local wanted = s.has_big_catch and 0 or 1
  local is_hopeless = wanted > 0 and is_lost and self:is_to_blame(s.level.boss)
  local flashing = self:has_landed_boss() and is_flashing(self.landed_at + BOSS_LEAP_SECONDS)
  rrectfill(0, 0, BOSS_COUNTER_WIDTH - 1, 20, 2, is_hopeless and 8 or flashing and 12 or theme.DEEP)
  sprites.creature(s.level.boss, 2, 2, 2, wanted * sprites.frame())
  rrect(0, 0, BOSS_COUNTER_WIDTH - 1, 20, 2, 10)
  spr(sprites.CROWN, 20, 2)
  camera(0, -9)
  draw_count(19, wanted, is_hopeless, is_lost)
  camera()
end

---@param s State
---@param species Species
---@param is_lost boolean
function Hud:draw_counter(s, species, is_lost)
  local x, wanted = self.counter_x[species], s.wanted[species]
  wanted = wanted - (s.level.boss == species and not s.has_big_catch and 1 or 0)
  local is_hopeless = wanted > 0 and is_lost and self:is_to_blame(species)
  local arrived = self.landed and self.landed.species == species and not self:has_landed_boss()
  if is_hopeless then
    rrectfill(x - 1, 0, COUNTER_WIDTH - 1, 8, 1, 8)
  elseif arrived and is_flashing(self.landed_at + LEAP_SECONDS) then
    rrectfill(x - 1, 0, COUNTER_WIDTH - 1, 8, 1, 12)
  end
  sprites.creature(species, 1, x, 0, 0)
  draw_count(x + 9, wanted, is_hopeless, is_lost)
  if self.level.teaches == "reeling" and s.wanted[species] > 0 then
    fillp((sprites.frame() == 0 and 0x33cc or 0xcc33) + 0.5)
    rect(x - 2, 0, x + COUNTER_WIDTH - 1, 9, 10)
    fillp()
  end
end

---@param s State
function Hud:draw_spool(s)
  local left, spool = state.line_left(s), self.level.spool
  local colour = board.line_colour(s)
  -- A notch for each unit. Where not all of them fit, the gauge shows the last ones.
  local notches, right = min(spool, (102 - self.counters_right) // 2), 110
  if is_flashing(self.ran_out_at) then
    rrectfill(right - notches * 2 - 11, 0, 128, 8, 1, 8)
    colour = 7
  end
  spr(sprites.SPOOL, right - notches * 2 - 9, 1)
  for i = 1, notches do
    local x = right - (notches - i + 1) * 2
    line(x, i <= left and 2 or 5, x, 6, i <= left and colour or theme.SHALLOWS)
  end
  print(("\6w%2d"):format(left), right + 2, 2, colour)
end

---@return boolean
function Hud:is_leaping()
  return time() - self.landed_at < (self:has_landed_boss() and BOSS_LEAP_SECONDS or LEAP_SECONDS)
end

function Hud:draw_leap()
  local age, catch = time() - self.landed_at, assert(self.landed)
  local x, y = Stage.corner(self.level.home)
  if self:has_landed_boss() then
    boss.draw_leap("big " .. catch.species, x + 4, y + 4, age / BOSS_LEAP_SECONDS)
  else
    local along, counter_x = age / LEAP_SECONDS, self.counter_x[catch.species]
    local to_x, to_y = counter_x or x + 12, counter_x and 0 or y - 8
    x, y = x + (to_x - x) * along, y + (to_y - y) * along + sin(along / 2) * 10
    sprites.creature(sprites.look_of(catch, self.level), catch.size, x, y, flr(along * 8) % 2)
  end
end

---@param s State
---@param is_lost boolean
---@param without_boss boolean while it makes its entrance, which its counter would give away
function Hud:draw(s, is_lost, without_boss)
  if is_lost and self.judged ~= s then
    self.judged, self.hopeless = s, reach.hopeless_counters(s)
  end
  rectfill(0, 0, 127, 7, theme.DEEP)
  if s.level.boss and not without_boss then
    self:draw_boss_counter(s, is_lost)
  end
  for species in pairs(self.counter_x) do
    self:draw_counter(s, species, is_lost)
  end
  self:draw_spool(s)
  if self:is_leaping() then
    self:draw_leap()
  end
end

return Hud
