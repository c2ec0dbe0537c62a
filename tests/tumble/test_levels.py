"""Tumble's levels are fair: every stretch can be passed and seen, and none passes itself."""

import unittest

from support import SpratTest
from tumble import LEVELS, WEAKEN, as_lua, cart_with, route_path

# Each test prints what is wrong, and then how much it looked at.
LEVEL = """
local follow, stretches = require("tumble.view.follow"), require("tumble.stretches")
local terrain = require("tumble.rules.terrain")
local name, checked = "%s", 0
local level = world.open(name)
"""


class Levels(SpratTest):
    def check(self, code, least, levels=LEVELS):
        for level in levels:
            with self.subTest(level):
                trial = code(level) if callable(code) else code
                cart = cart_with(f"{LEVEL % level}{trial} printh(checked)", self.folder)
                done = self.sprat("run", cart, "--headless", "--timeout", 200)
                *faults, checked = done.stdout.splitlines()
                self.assertEqual(faults, [])
                self.assertGreaterEqual(int(checked), least)

    def test_after_a_fall_a_weaker_hero_who_is_forgiven_nothing_can_take_every_shell(self):
        self.check(lambda level: WEAKEN + f"""
            local lines = split([[{route_path("clumsy", level).read_text()}]], "\\n")
            for i, stretch in ipairs(stretches.of(level)) do
              local part = stretches.afresh(name, stretch)
              for move, frames in lines[i]:gmatch("(%d+)x(%d+)") do
                for _ = 1, tonumber(frames) do world.step(part, tonumber(move)) end
              end
              if not stretches.is_passed(part, stretch) then printh(stretch.name) end
              for _, it in ipairs(part.things) do
                if it.is_taken == false then printh("shell " .. it.id) end
              end
              checked = checked + 1
            end""", 10)

    def test_no_stretch_is_passed_by_holding_one_way_and_jumping_in_a_rhythm(self):
        self.check("""
            local RHYTHMS = { { 1, 0 }, { 12, 6 }, { 30, 10 }, { 32, 26 }, { 46, 40 } }
            for _, stretch in ipairs(stretches.of(level)) do
              local part = stretches.afresh(name, stretch, function(it)
                return it.class ~= "shell"
              end)
              local keep, restore = stretches.keeper(part)
              local start = keep()
              for _, steer in ipairs({ hero.LEFT, hero.RIGHT }) do
                for _, rhythm in ipairs(RHYTHMS) do
                  for wait = 0, 140, 70 do
                    restore(start)
                    for frame = -wait, 400 do
                      local jump = frame % rhythm[1] < rhythm[2] and hero.JUMP or 0
                      world.step(part, frame < 0 and 0 or steer | jump)
                      if not part.hero.is_live then break end
                    end
                    if stretches.is_passed(part, stretch) then
                      printh(stretch.name .. " " .. rhythm[1] .. " " .. wait)
                    end
                    checked = checked + 1
                  end
                end
              end
            end""", 300)

    def test_it_is_safe_to_wait_at_every_lantern(self):
        self.check("""
            for _, stretch in ipairs(stretches.of(level)) do
              level = world.open(name, stretch.from)
              for _ = 1, 700 do world.step(level, 0) end
              if level.clock < 700 or not level.hero.is_live then printh(stretch.name) end
              checked = checked + 1
            end""", 10)

    def test_a_mover_that_takes_8_seconds_to_come_back_waits_for_the_hero(self):
        self.check("""
            for _, it in ipairs(level.platforms) do
              if it.trip and it.trip.frames + it.trip.rest >= 240 and not it.call then
                printh(it.id)
              end
              checked = checked + 1
            end""", 10, ["factory"])

    def test_after_a_fall_the_hero_faces_on_and_the_camera_shows_the_trail(self):
        self.check("""
            for _, stretch in ipairs(stretches.of(level)) do
              local part = stretches.afresh(name, stretch)
              local first = stretches.aims(part, stretch, true)[1]
              follow.snap(part)
              if (first.x - part.hero.x) * part.hero.facing < 0
                or not follow.sees(first.x + 8, first.y + 8, 0) then
                printh(stretch.name)
              end
              checked = checked + 1
            end""", 10)

    def test_every_landing_is_on_the_screen_a_third_of_a_second_before_it(self):
        self.check(lambda level: f"""
            local moves, cameras, player = {as_lua("ending", level)}, {{}}, level.hero
            follow.snap(level)
            for frame = 1, #moves do
              world.step(level, moves:byte(frame))
              follow.update(level)
              cameras[frame] = {{ x = follow.x, y = follow.y }}
              local before = cameras[max(frame - 20, 1)]
              for _, event in ipairs(level.events) do
                if event.name == "land" or event.name == "bounce" or event.name == "kick" then
                  local x, y = player.x + 4 - before.x, player.y + player.height - before.y
                  if min(x, y) < 0 or max(x, y) > 127 then printh(player.x .. ", " .. player.y) end
                  checked = checked + 1
                end
              end
            end""", 30)

    def test_no_floor_traps_the_hero(self):
        """From each floor that air joins to the start, chance reaches a lantern or a fall."""
        self.check("""
            local part = stretches.part(level, function(it) return it.class == "checkpoint" end)
            local function has(shapes, x, y)
              return terrain.touches(level.terrain[shapes], x, y, 8, 8)
            end
            local function is_floor(x, y)
              return not has("solid", x, y) and not has("spikes", x, y)
                and (has("solid", x, y + 8) or has("ledges", x, y + 8))
            end
            local function escapes(x, y)
              local player, move = part.hero, 0
              hero.place(player, { x = x, y = y, width = 8, height = 8 })
              player.is_ball, player.height, player.y, part.checkpoint = true, 7, y + 1, false
              for frame = 0, 20000 do
                if frame % 12 == 0 then
                  move = (rnd() < 0.2 and rnd({ 1, 2 }) or move & 3) | rnd({ 0, 16, 16, 32 })
                end
                world.step(part, move)
                if part.checkpoint or not player.is_live then return true end
              end
            end
            local cells, seen = { { level.hero.x // 8 * 8, level.hero.y // 8 * 8 } }, {}
            for _, cell in ipairs(cells) do
              local x, y = cell[1], cell[2]
              if is_floor(x, y) and not is_floor(x - 8, y) then
                if not escapes(x, y) then printh(x .. ", " .. y) end
                checked = checked + 1
              end
              for _, step in ipairs({ { 8, 0 }, { -8, 0 }, { 0, 8 }, { 0, -8 } }) do
                local to_x, to_y = x + step[1], y + step[2]
                if not seen[to_x * 4096 + to_y] and min(to_x, to_y) >= 0
                  and to_x < level.terrain.width and not has("solid", to_x, to_y) then
                  seen[to_x * 4096 + to_y] = add(cells, { to_x, to_y })
                end
              end
            end""", 20)


if __name__ == "__main__":
    unittest.main()
