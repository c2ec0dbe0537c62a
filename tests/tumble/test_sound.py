"""What Tumble asks of the mixer, and what comes out."""

import array
import math
import unittest
import wave

from support import SpratTest
from tumble import LEVELS, cart_with

# `wait` plays the sound of a hero who is in the given zones.
OUTING = """
local outing, sound = require("tumble.outing"), require("tumble.sound")
local follow = require("tumble.view.follow")
require("tumble.progress").load()
function _update60() end
local function wait(frames, zones)
  for _ = 1, frames do
    zones.secret = zones.secret or false
    sound.update(outing.world, zones)
    flip()
  end
end
"""


def loudness(samples):
    return math.sqrt(sum(sample * sample for sample in samples) / len(samples))


def brightness(samples):
    return loudness([b - a for a, b in zip(samples, samples[1:])]) / loudness(samples)


class Sound(SpratTest):
    def play(self, code):
        return self.sprat("run", cart_with(OUTING + code, self.folder), "--headless", "--frames",
                          2000, "--wav", "heard.wav", "--force").stdout.split()

    def heard(self, code, start, end, side=0):
        self.play(code)
        with wave.open(str(self.folder / "heard.wav")) as file:
            samples = array.array("h", file.readframes(file.getnframes()))
        return samples[side::2][round(start * 44100):round(end * 44100)]

    def test_the_arrangements_change_in_step(self):
        for number, level in enumerate(LEVELS, 1):
            with self.subTest(level):
                words = self.play(f"""
                    outing.begin({number})
                    for mood in all({{ false, {{ name = "danger" }}, {{ name = "calm" }} }}) do
                      wait(120, {{ mood = mood }})
                      printh(audio.song() .. " " .. audio.position())
                    end
                    stop()""")
                self.assertEqual(words[::2], [level, f"{level}-danger", f"{level}-calm"])
                first, second, third = map(float, words[1::2])
                self.assertAlmostEqual(second, 2 * first, delta=1)
                self.assertAlmostEqual(third, 3 * first, delta=1)

    def test_a_hidden_room_muffles_the_music(self):
        outside, inside = (brightness(self.heard(
            f'outing.begin(1) audio.volume("sfx", 0) wait(420, {{ secret = {secret} }}) stop()',
            5, 7)) for secret in ("false", "{}"))
        self.assertLess(inside, outside / 2)

    def test_a_cave_rings_on_after_a_sound(self):
        code = """
            outing.begin(2) audio.volume("music", 0) wait(60, zones)
            sfx("jump") wait(60, zones) stop()"""
        dry, wet = (loudness(self.heard(f"local zones = {zones}{code}", 1.5, 1.9))
                    for zones in ("{}", "{ echo = {} }"))
        self.assertGreater(wet, 4 * dry + 5)

    def test_a_blast_is_heard_from_its_side(self):
        left, right = (loudness(self.heard("""
            outing.begin(1) audio.volume("music", 0) wait(30, {})
            sound.answer({ name = "boom", x = follow.x + 140, y = follow.y + 64 })
            wait(30, {}) stop()""", 0.5, 1, side)) for side in (0, 1))
        self.assertGreater(right, 2 * left)

    def test_the_rolling_loop_fades_when_the_roll_ends(self):
        samples = self.heard("""
            outing.begin(1) audio.volume("music", 0)
            outing.world.hero.is_ball, outing.world.hero.speed_x = true, 2
            wait(120, {})
            outing.world.hero.is_ball = false
            wait(60, {}) stop()""", 0, 3)
        rolling, fading, after = (loudness(samples[round(at * 44100):][:2205])
                                  for at in (1.9, 2.08, 2.9))
        self.assertGreater(rolling, fading)
        self.assertGreater(fading, after + 5)

    def test_every_factory_lamp_is_lit_by_each_arrangement(self):
        for mood in ("false", '{ name = "calm" }', '{ name = "danger" }'):
            with self.subTest(mood):
                count, lit, at_first = map(int, self.play(f"""
                    outing.begin(3)
                    local lamps, lit, at_first = require("tumble.view.lamps"), {{}}, 0
                    for frame = 1, 600 do
                      wait(1, {{ mood = {mood} }})
                      lamps.update()
                      for i, lamp in ipairs(lamps.all) do
                        if lamp.frames_lit > 0 then lit[i] = 1 end
                      end
                      if frame == 30 then for _ in pairs(lit) do at_first = at_first + 1 end end
                    end
                    printh(#lamps.all .. " " .. count(lit, 1) .. " " .. at_first)
                    stop()"""))
                self.assertEqual(lit, count)
                self.assertLess(at_first, count)


if __name__ == "__main__":
    unittest.main()
