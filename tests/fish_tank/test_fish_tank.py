"""Fish Tank's simulation, its tools and its save."""

import unittest

from fish_tank import CART, cart_with
from support import FROZEN, SpratTest

SUMMARY = """
local world = store.load("tank")
say(#world.fish, #world.things, world.light.mode, world.change.share, tostr(world.rules.hunger),
    flr(world.sand[65]), world.things[#world.things].kind, world.things[#world.things].size)"""


class TankTest(SpratTest):
    def trial(self, code, *arguments):
        return self.sprat("run", cart_with(code, self.folder), "--headless", "--frames", 1,
                          "--timeout", 200, "--save-dir", "saves", *arguments).stdout.split()


class Simulation(TankTest):
    def test_a_starter_tank_lives_thirty_days_on_daily_feeding_alone(self):
        lost, trouble, least_health, least_vigour = self.trial("""
            local world, health, vigour = worlds.starter(1), 1, 1
            assert(deli(world.things).kind == "feeder")
            for _ = 1, 30 do
              local wanted = 0
              for _, fish in ipairs(world.fish) do
                wanted = wanted + fish.hunger * worlds.mass(fish)
              end
              for _ = 1, wanted / 8 + 0.85 do worlds.feed(world, "flakes", 64) end
              pass(world, 1)
              for _, fish in ipairs(world.fish) do health = min(health, fish.health) end
              for _, thing in ipairs(world.things) do vigour = min(vigour, thing.vigour) end
            end
            local adults = 0
            for _, fish in ipairs(world.fish) do adults = adults + (fish.days > 30 and 1 or 0) end
            say(11 - adults, needs.verdict(world) or "none", health, vigour)""")
        self.assertEqual((lost, trouble), ("0", "none"))
        self.assertGreater(min(float(least_health), float(least_vigour)), 0.8)

    def decline(self, setup, daily=""):
        """What the panel said before the first death, and what that fish died of."""
        return self.trial(f"""
            local world, trouble, source = worlds.starter(2), nil, nil
            {setup}
            for _ = 1, 12 do
              {daily}
              pass(world, 1, function()
                if world.loss.species == "" then trouble, _, source = needs.verdict(world) end
              end)
              if world.loss.species ~= "" then break end
            end
            say(trouble or "none", source or "none", world.loss.cause)""")

    def test_a_tank_declines_for_the_reason_that_its_panel_gives(self):
        crowd = "for i = 1, 20 do worlds.add_fish(world, 'rainbow', i * 5, 40, 1) end "
        air = "worlds.add_thing(world, 'airstone', 50, 3) "
        self.assertEqual(self.decline(crowd), ["oxygen", "fish", "oxygen"])
        self.assertEqual(self.decline(crowd + air), ["waste", "fish", "waste"])
        self.assertEqual(self.decline(crowd + air + "worlds.add_thing(world, 'filter', 9, 3)"),
                         ["none", "none"])
        feast = "for i = 1, 7 do worlds.feed(world, 'flakes', 15 * i) end"
        self.assertEqual(self.decline("", feast), ["waste", "rot", "waste"])

    def test_a_change_of_water_removes_its_share_and_a_big_one_upsets_the_delicate(self):
        words = self.trial("""
            for _, share in ipairs({ 0.1, 0.25, 0.5, 0.75, 0.9 }) do
              local world, lowest = worlds.starter(1), 0
              world.water.waste = 30
              clock.change_water(world, share)
              repeat
                clock.step(world, 0, {})
                lowest = max(lowest, worlds.surface(world))
              until world.change.done == 1
              say(world.water.waste, lowest, world.fish[1].stress, world.fish[7].stress)
            end""")
        for i, share in enumerate((0.1, 0.25, 0.5, 0.75, 0.9)):
            waste, lowest, neon, guppy = map(float, words[4 * i:4 * i + 4])
            self.assertAlmostEqual(waste, 30 * (1 - share))
            self.assertAlmostEqual(lowest, 14 + 86 * share, delta=0.5)
            self.assertEqual((neon > 0, guppy > 0), (share > 0.5, False))

    def test_plants_make_oxygen_in_the_light_and_use_it_in_the_dark(self):
        lit, dark = map(float, self.trial("""
            for _, mode in ipairs({ "on", "off" }) do
              local world = worlds.starter(1)
              world.fish, world.light.mode = {}, mode
              pass(world, 0.5)
              say(world.water.oxygen)
            end"""))
        self.assertTrue(lit > 8.5 and dark < 7.8, (lit, dark))

    def test_no_fish_stays_stuck_in_random_layouts(self):
        least_travel, buried = map(float, self.trial("""
            local least, buried = 999, 0
            for seed = 1, 12 do
              srand(seed)
              local world, spans = worlds.empty(), {}
              world.rules.death, world.rules.hunger, world.light.mode = false, false, "on"
              for _ = 1, 300 do worlds.sculpt(world, rnd(128) // 32 * 32 + 9, rnd({ 70, 120 })) end
              for _, species in ipairs(kinds.SPECIES) do
                worlds.add_fish(world, species.name, rnd(128), rnd(128), 1)
              end
              for _ = 1, 9 do
                local kind = rnd({ "crag", "slab", "boulder" })
                worlds.add_thing(world, kind, rnd(128), rnd({ 1, 2, 3 }))
              end
              for frame = 1, 3600 do
                clock.step(world, 0, {})
                for i, fish in ipairs(frame > 600 and world.fish or {}) do
                  local span = spans[i] or { fish.x, fish.x, fish.y, fish.y }
                  spans[i] = { min(span[1], fish.x), max(span[2], fish.x), min(span[3], fish.y),
                               max(span[4], fish.y) }
                  if fish.y > worlds.height_at(world.floor, fish.x) then buried = buried + 1 end
                end
              end
              for _, span in ipairs(spans) do
                least = min(least, span[2] - span[1] + span[4] - span[3])
              end
            end
            say(least, buried)"""))
        self.assertEqual(buried, 0)
        self.assertGreater(least_travel, 20)

    def test_who_is_eaten(self):
        def survivors(hunter, hunger, prey_size, has_food=False):
            return self.trial(f"""
                local world = worlds.empty()
                local hunter = worlds.add_fish(world, "{hunter}", 60, 50, 1)
                for i = 1, 5 do worlds.add_fish(world, "neon", 50 + 4 * i, 50, {prey_size}) end
                for _ = 1, 3000 do
                  hunter.hunger = {hunger}
                  if {str(has_food).lower()} then worlds.feed(world, "pellets", 120) end
                  clock.step(world, 0, {{}})
                end
                say(#world.fish - 1)""") == ["5"]
        self.assertEqual([survivors("oscar", 0.4, 1), survivors("gourami", 0.9, 1),
                          survivors("gourami", 0.6, 0.3), survivors("gourami", 0.45, 0.3),
                          survivors("gourami", 0.6, 0.3, has_food=True)],
                         [False, True, False, True, True])

    def test_the_switches_keep_a_hopeless_tank_alive(self):
        self.assertEqual(self.trial("""
            for _, off in ipairs({ "", "death", "hunger,stress", "hunger,chemistry" }) do
              local world = worlds.empty()
              for i = 1, 12 do worlds.add_fish(world, "discus", i * 9, 40, 1) end
              for _, rule in ipairs(split(off)) do world.rules[rule] = false end
              pass(world, 6)
              say(#world.fish)
            end"""), ["0", "12", "12", "12"])

    def test_a_saved_tank_goes_on_exactly_as_an_unsaved_one(self):
        go_on = """
            pass(world, 2)
            for _, fish in ipairs(world.fish) do say(("%a %a"):format(fish.x, fish.hunger)) end
            say(("%a"):format(world.water.oxygen), world.luck)"""
        unsaved = self.trial("""
            local world = worlds.starter(5)
            pass(world, 1.01)
            clock.change_water(world, 0.5)
            require("fish-tank.save").keep(world)""" + go_on)
        self.assertGreater(len(unsaved), 20)
        saved = self.trial('local world = require("fish-tank.save").load()' + go_on)
        self.assertEqual(saved, unsaved)


class Game(TankTest):
    def play(self, frames, *arguments):
        self.sprat("run", CART, "--headless", "--frames", frames, "--save-dir", "saves",
                   "--check-text", *arguments)

    def test_it_is_clean(self):
        self.assertEqual(self.sprat("check", CART).stderr, "")

    def assert_built(self):
        fish, things, light, share, hunger, sand, last, size = self.trial(SUMMARY)
        self.assertEqual([fish, things, light, share, hunger, last, size],
                         ["12", "12", "on", "0.25", "false", "grass", "3"])
        self.assertLess(int(sand), 101)

    def test_every_tool_by_pad_alone(self):
        steps = ("o right o o o x right o o down*70 o x right right o o*30 x right o o right o "
                 "right o x right right o down o x")
        holds, frame = [], 2
        for step in steps.split():
            button, _, frames = step.partition("*")
            holds.append(f"{frame}-{frame + int(frames or 1) - 1}:{button}")
            frame += int(frames or 1) + 2
        self.play(frame + 300, "--press", ",".join(holds))
        self.assert_built()

    def test_every_tool_by_pointer_alone(self):
        taps = ("90x122 21x122 20x122 60x40 119x122 35x122 20x122 70x60 7x122 119x122 63x122 "
                + "64x80 " * 9 + "119x122 77x122 20x122 91x122 60x66 119x122 119x122 30x80")
        self.play(200, "--point", ",".join(f"{3 * i + 2}:{tap}+left"
                                           for i, tap in enumerate(taps.split())))
        self.assert_built()

    def test_all_words_fit_whatever_is_wrong(self):
        self.trial("""
            require("fish-tank.main")
            local state = require("fish-tank.state")
            local widgets, world = require("fish-tank.view.widgets"), state.world
            for _, species in ipairs(kinds.SPECIES) do
              worlds.add_fish(world, species.name, 9, 40, 1)
            end
            pass(world, 1)
            local function show(...)
              state.go(...)
              for _, button in ipairs(state.screen.buttons()) do
                if button.on_focus then button.on_focus() end
                if button.hint then widgets.say(button.hint) end
                _draw()
              end
            end
            for name in all(split("feed,sand,water,light,sandbox,census,catalogue,arrange")) do
              show(name)
            end
            show("catalogue", "fish")
            for place = 1, 7 do show("quantity", place) end
            for key in all(split("welcome,damaged,too_many,sure")) do show("question", key) end
            for trouble in all(split("oxygen,waste,warmth,salt,co2,hunger,shock,lonely,afraid")) do
              for _, fish in ipairs(world.fish) do fish.trouble = trouble end
              world.loss = { species = "rainbow", cause = trouble, ticks = world.ticks }
              widgets.say(require("fish-tank.view.words").alarm(world))
              show("overview")
              show("fish", world.fish[1])
            end""", "--check-text")

    def test_the_frozen_save_opens_whole(self):
        self.write("saves/fish-tank.store", (FROZEN / "v1-fish-tank.store").read_text())
        self.assertEqual(self.trial("""
            local world, was_damaged = require("fish-tank.save").load()
            say(tostr(was_damaged), #world.fish, #world.things, #world.history)"""),
                         ["false", "11", "11", "2"])

    def test_a_damaged_save_starts_afresh_with_a_notice(self):
        for damage in ('world.fish[2].species = "shark"', "world.sand[90] = nil", "world = 7",
                       "world.water.oxygen = 0 / 0", "world.things[1].size = {}",
                       "world.flows.salt = 1", "world.version = 2"):
            with self.subTest(damage):
                self.assertEqual(self.trial(f"""
                    local world = worlds.starter(1)
                    {damage}
                    store.save("set_aside_tank", nil)
                    store.save("tank", world)
                    require("fish-tank.main")
                    say(tostr(require("fish-tank.state").was_damaged),
                        tostr(store.load("set_aside_tank") ~= nil))"""), ["true", "true"])

    def test_the_monkey(self):
        self.play(5000, "--monkey")


if __name__ == "__main__":
    unittest.main()
