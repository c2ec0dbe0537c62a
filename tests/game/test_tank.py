"""How the aquarium's animals behave."""

import unittest

from fishing import GameTest

TANK = """
local Tank, bites = require("curious-fishing.tank"), 0
local tank = Tank.new(function() bites = bites + 1 end)
local function run(frames, watch)
  for _ = 1, frames do
    tank:update()
    if watch then foreach(tank.animals, watch) end
  end
end
"""


class Aquarium(GameTest):
    def measure(self, code):
        return [float(word) for word in self.run_modules(TANK + code, None).stdout.split()]

    def test_animals_travel_far_and_never_enter_rock(self):
        buried, farthest = self.measure("""
            for species in all(split("fish,crab,squid,patrol,jellyfish,sponge")) do
              tank:add(species, 1) tank:add(species, 1)
            end
            for species in all(split("fish,crab,squid")) do tank:add(species, 2) end
            local buried, farthest = 0, 0
            run(3000, function(animal)
              if Tank.ground(flr(animal.x / 8), flr((animal.y - Tank.TOP) / 8)) then
                buried = buried + 1
              end
              farthest = max(farthest, animal.x)
            end)
            printh(buried .. " " .. farthest)""")
        self.assertEqual(buried, 0)
        self.assertGreater(farthest, 280)

    def test_fish_kick_and_glide(self):
        fastest, slowest = self.measure("""
            tank:add("fish", 1)
            run(60)
            local fastest, slowest = 0, 9
            run(200, function(fish)
              local speed = sqrt(fish.dx ^ 2 + fish.dy ^ 2)
              fastest, slowest = max(fastest, speed), min(slowest, speed)
            end)
            printh(fastest .. " " .. slowest)""")
        self.assertGreater(fastest, 2.5 * slowest)

    def test_neighbouring_fish_swim_the_same_way(self):
        together, pairs = self.measure("""
            for _ = 1, 16 do tank:add("fish", 1) end
            run(600)
            local together, pairs = 0, 0
            run(1200, function(a)
              for b in all(tank.animals) do
                if a ~= b and abs(a.x - b.x) + abs(a.y - b.y) < 30 then
                  together, pairs = together + (a.dx * b.dx > 0 and 1 or 0), pairs + 1
                end
              end
            end)
            printh(together .. " " .. pairs)""")
        self.assertGreater(together / pairs, 0.75)

    def test_a_curious_fish_follows_the_visitor(self):
        x, = self.measure("""
            tank:add("fish", 1)
            tank.visitor_x = 250
            run(2400)
            printh(tank.animals[1].x)""")
        self.assertAlmostEqual(x, 250, delta=75)

    def test_fish_come_to_food(self):
        bites, = self.measure("""
            tank:add("fish", 1)
            tank.animals[1].x, tank.animals[1].y = 30, 50
            for x = 50, 58, 2 do tank:feed(x, Tank.TOP) end
            run(300)
            printh(bites)""")
        self.assertEqual(bites, 5)


if __name__ == "__main__":
    unittest.main()
