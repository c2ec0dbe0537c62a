"""Tumble's platforms carry and push at any allowed speed, whatever order things update in."""

import random
import unittest

from rooms import FLOOR, SOLID, RoomTest, flat, thing
from tumble import LEVELS, as_lua, cart_with

SHUFFLE = """
local function shuffle(level)
  for _, name in ipairs({ "things", "platforms", "bodies", "bombs", "flowers" }) do
    local list = level[name]
    for i = #list, 2, -1 do
      local other = 1 + flr(rnd(i))
      list[i], list[other] = list[other], list[i]
    end
  end
end

-- Seed 0 keeps the map's order. Gives a hash of every frame's places, and the falls.
local function trace(name, moves, seed)
  local level, hash, falls = world.open(name), 0, 0
  local bodies = { unpack(level.bodies) }
  srand(seed)
  for frame = 1, #moves do
    if seed > 0 then shuffle(level) end
    world.step(level, moves:byte(frame))
    if level.frames_to_retry == world.RETRY_FRAMES then falls = falls + 1 end
    for _, it in ipairs(bodies) do
      if it.is_live then
        assert(not body.is_blocked(level, it, 0, 0), "inside something in frame " .. frame)
        hash = hash * 31 + it.x * 4096 + it.y
      end
    end
  end
  return hash, falls, level
end
"""
# 300 pixels in a second peaks just under the limit of 8 pixels a frame.
SECONDS = (1, 1.5, 3, 8)


class Platforms(RoomTest):
    def test_a_rider_keeps_their_place_at_every_speed(self):
        for seconds in SECONDS:
            with self.subTest(seconds):
                ferry = thing("mover", 64, 140, 24, 8, dx=300, dy=-120, seconds=seconds)
                drift, travelled = self.numbers("""
                    local ferry, drift, furthest = room.platforms[1], 0, 0
                    hero.place(player, { x = ferry.x, y = ferry.y, width = 24, height = 0 })
                    for _ = 1, 1000 do
                      play(0, 1)
                      drift = max(drift, abs(player.x - ferry.x - 8)
                        + abs(player.y + player.height - ferry.y))
                      furthest = max(furthest, player.x)
                    end
                    printh(drift .. " " .. furthest)""", [ferry])
                self.assertEqual((drift, travelled), (0, 372))

    def test_a_called_lift_waits_for_the_hero_and_then_makes_a_whole_trip(self):
        lift = thing("mover", 200, 120, 24, 8, dy=-80, seconds=1, rest=0.5, call="3")
        heights = self.numbers("""
            local lift = room.platforms[1]
            local function print_highest(frames)
              local highest = lift.y
              for _ = 1, frames do
                play(0, 1)
                highest = min(highest, lift.y)
              end
              printh(highest)
            end
            print_highest(400)
            player.x = 104
            play(0, 40)
            player.x = 36
            print_highest(150)
            print_highest(400)""", [lift, thing("call", 96, FLOOR - 16, 32, 16)])
        self.assertEqual(heights, [120, 40, 120])

    def test_a_ram_one_pixel_thick_pushes_and_never_passes(self):
        for seconds in SECONDS:
            with self.subTest(seconds):
                ram = thing("mover", 8, FLOOR - 24, 1, 24, dx=300, seconds=seconds)
                self.assertEqual(self.numbers("""
                    player.x = 200
                    assert(not play(0, 500).ouch)
                    printh(player.x)""", [ram]), [309])

    def test_a_ram_crushes_against_a_wall(self):
        self.assertEqual(self.words(
            "printh(play(0, 60).ouch)", [thing("mover", 8, FLOOR - 24, 8, 24, dx=300, seconds=1)],
            lambda x, y: flat(x, y) or SOLID * (x == 160)), ["true"])

    def test_a_crowd_of_fast_platforms_plays_the_same_in_any_order(self):
        for seed in range(4):
            pick = random.Random(seed).randint
            things = [thing("mover", pick(60, 200), pick(100, 152), pick(1, 32), pick(1, 24),
                            dx=pick(-50, 150), dy=pick(-40, 10), seconds=pick(5, 20) / 10)
                      for _ in range(8)] + [thing("cannon", 230, FLOOR - 16, seconds=1)]
            with self.subTest(seed):
                hashes = self.words(SHUFFLE + f"""
                    srand({seed})
                    local moves = ""
                    for _ = 1, 100 do
                      moves = moves .. chr(rnd({{ 0, 1, 2, 2, 18, 18, 34 }})):rep(12)
                    end
                    for order = 0, 3 do printh((trace("room", moves, order))) end""", things)
                self.assertEqual(hashes, hashes[:1] * 4)

    def test_two_platforms_that_part_under_a_rider_do_so_the_same_in_any_order(self):
        for seam in (38, 40, 43):
            with self.subTest(seam):
                things = [thing("mover", seam - 24, FLOOR, 24, 8, dx=-12, seconds=0.1),
                          thing("mover", seam, FLOOR, 24, 8, dx=300, seconds=1)]
                hashes = self.words(SHUFFLE + """
                    for order = 0, 7 do printh((trace("room", chr(0):rep(90), order))) end""",
                                    things, lambda x, y: 0)
                self.assertEqual(hashes, hashes[:1] * 8)

    def test_each_level_plays_the_same_in_any_order(self):
        for level in LEVELS:
            with self.subTest(level):
                lines = self.sprat("run", cart_with(SHUFFLE + f"""
                    for seed = 0, 2 do
                      local hash, falls, level = trace("{level}", {as_lua("shells", level)}, seed)
                      printh(("%d %d %s"):format(hash, falls, level.is_won))
                    end""", self.folder), "--headless", "--timeout", 200).stdout.splitlines()
                self.assertEqual(lines, lines[:1] * 3)
                self.assertEqual(lines[0].split()[1:], ["0", "true"])


if __name__ == "__main__":
    unittest.main()
