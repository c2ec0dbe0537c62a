"""Inkstorm's rules, its screens and its save."""

import re
import statistics
import unittest
from pathlib import Path

from inkstorm import CART, WAVE_FRAMES, cart_with, presses
from PIL import Image
from support import FROZEN, SpratTest

# A stored run, which the bot played through all six patterns and into their overlaps.
ROUTE = (Path(__file__).parent / "route.txt").read_text().split()
PLAY = """
local function seconds_of(player)
  local run = storm.new()
  while not run.killer and run.frame < 6000 do storm.step(run, player(run)) end
  flip()
  return run.frame / 60
end
"""


class InkstormTest(SpratTest):
    def trial(self, code, *arguments):
        return self.sprat("run", cart_with(code, self.folder), "--headless", "--frames", 2000,
                          "--timeout", 200, *arguments).stdout.split()

    def play(self, frames, press, *arguments):
        self.sprat("run", CART, "--headless", "--frames", frames, "--save-dir", "saves",
                   "--check-text", "--screenshot", "last.png", "--timeout", 200,
                   *(["--press", press] if press else []), *arguments)
        return Image.open(self.folder / "last.png").convert("RGB").tobytes()

    def saved(self):
        return (self.folder / "saves/inkstorm.store").read_text()


class Rules(InkstormTest):
    def test_every_shot_comes_back_to_where_it_was_fired(self):
        depths = self.trial("""
            for kind, pattern in ipairs(patterns.ALL) do
              local run = storm.new()
              storm.step(run, 3)
              storm.fire(run, kind)
              local shot = run.shots[kind][1]
              for _, laps in ipairs({ 0.5, 1 }) do
                local angle = patterns.angle(pattern, run.frame + pattern.lap * laps)
                printh(select(3, sphere.project(run.pose.view, sphere.point(shot, angle))))
              end
            end""")
        self.assertEqual([float(depth) > 0.999999 for depth in depths], [False, True] * 6)

    def test_looking_ahead_lasts_several_times_as_long_as_any_habit(self):
        still, straight, *times = map(float, self.trial(PLAY + """
            printh(seconds_of(function() return 0 end))
            printh(seconds_of(function() return 1 end))
            for _, frames in ipairs({ 2, 3, 5, 8, 12, 20, 30 }) do
              printh(seconds_of(function(run) return run.frame // frames % 32 + 1 end))
            end
            for seed = 1, 2 do printh(seconds_of(bot.new(seed))) end"""))
        circles, bots = times[:-2], times[-2:]
        self.assertLess(max(still, straight, *circles), 10)
        self.assertGreater(min(bots), 50)

    def test_a_jet_saves_once_and_then_is_spent(self):
        frames = self.trial("""
            for _, jets in ipairs({ {}, { [285] = true }, { [285] = true, [335] = true } }) do
              local run = storm.new()
              while not run.killer do storm.step(run, jets[run.frame] and storm.JET or 0) end
              printh(run.frame)
            end""")
        self.assertGreater(int(frames[1]), int(frames[0]) + 20)
        self.assertEqual(frames[1], frames[2])

    def test_the_musics_cue_falls_on_each_change_of_wave(self):
        frames = self.trial("""
            local frame = 0
            require("inkstorm.sound").start_run()
            function _update60()
              frame = frame + 1
              if audio.cue("wave") then printh(frame) end
            end""")
        self.assertEqual(len(frames), 3)
        for wave, frame in enumerate(frames):
            self.assertAlmostEqual(int(frame), wave * WAVE_FRAMES, delta=2)


class Game(InkstormTest):
    def test_it_is_clean(self):
        self.assertEqual(self.sprat("check", CART).stderr, "")

    def test_a_run_through_every_pattern_is_kept_signed_and_watched_again(self):
        press, end = presses(" ".join(ROUTE[3:]), 3)
        self.assertGreater(end, 7 * WAVE_FRAMES)
        death = self.play(end + 100, "2:o," + press)
        self.assertIn(" ".join(ROUTE), self.saved())
        self.assertRegex(self.saved(), rf"score\W+{ROUTE[2]}\b")
        before = self.saved()
        again = self.play(end + 106, "2:down,4:o,6:down,8:o")
        self.assertEqual(self.saved(), before)
        # Between the lines of words, both show the same moment of the same death.
        middle = slice(30 * 128 * 3, 98 * 128 * 3)
        self.assertEqual(again[middle], death[middle])

    def test_one_press_starts_the_next_run(self):
        self.play(800, "2:o,340:o")
        self.assertRegex(self.saved(), r"runs\W+2\b")

    def test_a_name_is_picked_by_pad_and_by_touch(self):
        self.play(400, "2:o,340:x,342:right,344:o,346:up,348:o,350:x,352:down,354:left,"
                  "356:left,358:o")
        self.assertRegex(self.saved(), r'name: "?B"?\n')
        self.play(400, "", "--point", "2:64x85+left,340:64x120+left,344:10x68+left,"
                  "348:118x92+left")
        self.assertRegex(self.saved(), r'name: "?BK"?\n')

    def test_every_screen_fits_in_every_language(self):
        tour = ("2:down,4:down,6:o,8:o,10:down,12:o,14:down,16:o,18:down,20:o,22:x,24:down,26:down,"
                "28:o,30:o,32:x,34:up,36:o,390:x,394:up,398:left,402:o,410:x")
        words = """
            require("inkstorm.main")
            function _draw()
              local run = storm.new()
              for wave = 0, 7 do
                run.frame = wave * patterns.WAVE_FRAMES
                require("inkstorm.view.hud").draw(run, 0, false)
              end
              for key in all(split("again_touch,sign_touch,back_touch,pick_touch,type")) do
                require("inkstorm.view.ui").line(text.get(key), 50, 7)
              end
              require("inkstorm.records").notice = t() < 0.1 and "bad_save" or "bad_run"
              require("inkstorm.screens").now.draw()
            end"""
        for language in ("en", "fr", "de", "ru"):
            with self.subTest(language):
                self.play(420, tour, "--lang", language)
                self.play(12, "", "--lang", language, "--point", "2:64x107+left")
                self.trial(words, "--lang", language, "--check-text", "--frames", 12)

    def test_flashing_and_shaking_can_be_turned_off(self):
        def brightness():
            return statistics.mean(self.play(295, "2:o"))
        lit = brightness()
        self.play(20, "2:up,4:o,6:down,8:o,10:down,12:o")
        self.assertRegex(self.saved(), r"(?s)flashes\W+false.*shakes\W+false")
        self.assertLess(brightness(), lit / 2)

    def test_the_frozen_save_opens_whole(self):
        self.write("saves/inkstorm.store", (FROZEN / "v1-inkstorm.store").read_text())
        self.assertEqual(self.trial("""
            local records = require("inkstorm.records")
            printh(tostr(records.notice) .. " " .. records.scores[1].name .. " "
              .. records.totals.runs .. " " .. tostr(records.options.shakes))""",
                                    "--save-dir", "saves"), ["[nil]", "B", "1", "false"])

    def test_what_is_damaged_is_set_aside_with_a_notice(self):
        clean = self.play(10, "")
        for name, value in (("scores", '{ { name = 3 } }'), ("totals", '{ runs = -1 }'),
                            ("options", '"loud"'), ("name", "{}"),
                            ("best_run", '"' + " ".join(ROUTE[:-1]) + '"')):
            with self.subTest(name):
                self.trial(f'store.save("{name}", {value})', "--save-dir", "saves")
                self.assertNotEqual(self.play(10, ""), clean)
                self.assertTrue(re.search(f"^set_aside_{name}", self.saved(), re.M))
                self.assertEqual(self.play(10, ""), clean)

    def test_the_monkey(self):
        self.sprat("run", CART, "--headless", "--monkey", "--frames", 4000)


if __name__ == "__main__":
    unittest.main()
