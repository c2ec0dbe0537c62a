"""The group settings that a cart saves: in the game, and in exports."""

import unittest

import numpy as np

from listening import LEVEL, RATE, SoundTest, cut, level, loop_points, peak, read, rms
from support import ROOT

FROZEN = ROOT / "tests/frozen/v1-groups.cart"
ROOM = """include: *.song
group: music reverb 0.6 lowpass 3000 volume 0.7
group: master reverb 0.1
"""


class SavedGroups(SoundTest):
    def played(self, code, header, seconds):
        self.run_lua(code + " function _update60() end", "--frames", 60 * seconds,
                     "--wav", "heard.wav", header=header)
        return read(self.folder / "heard.wav")

    def grouped(self):
        self.cart("", header=ROOM)
        return read(self.export("test.cart", "--song", "test", "--groups", "--bits", 32))

    def test_the_frozen_cart_plays_and_exports_as_it_says(self):
        self.assertIn(": ok", self.sprat("check", FROZEN).stdout)
        self.sprat("run", FROZEN, "--headless", "--frames", 60, "--wav", "heard.wav")
        heard = cut(read(self.folder / "heard.wav")[:, 0], 0.03, 0.12)
        for hz in 440, 1760:
            lowpass = 1 / np.sqrt(1 + (hz / 400) ** 4)
            self.assert_near(level(heard, hz) / LEVEL / lowpass, 0.5 * 0.8, 0.02)
        dry = self.render(FROZEN, "--sound", "ding")
        wet = self.render(FROZEN, "--sound", "ding", "--groups")
        self.assertLess(len(dry), 0.2 * RATE)
        self.assertGreater(rms(cut(wet, 0.3, 0.5)), 0.002)
        self.assertLess(peak(wet[-100:]), 1e-4)

    def test_the_carts_calls_work_on_top_of_them(self):
        self.song("bpm: 10; A-4")
        header = "include: *.song\ngroup: music volume 0.5 lowpass 440\n"
        code = "music('test') audio.volume('music', 0.5) audio.lowpass('music')"
        heard = self.played(code, header, 1)
        self.assert_near(level(cut(heard[:, 0], 0.3, 0.9), 440) / LEVEL, 0.25 / np.sqrt(2), 0.005)

    def test_an_export_is_what_the_game_plays(self):
        self.song("loop_to: none; channel_pan: -0.7 0.5; A-4 saw | C-3 square; .;"
                  "E-5 | . . . pan:-1; .")
        heard, exported = self.played("music('test')", ROOM, 2), self.grouped()
        self.assertGreater(rms(cut(exported, 1, 1.2)), 0.001)
        self.assertLess(peak(heard[:RATE] - exported[:RATE]), 0.001)

    def test_stems_add_up_and_a_loop_has_no_seam(self):
        for intro in "", "loop_to: 2; pattern intro; C-6 | C-7; .;":
            self.song(f"{intro} pattern a; A-4 | off; off; E-5; off; off; .; off | C-3; . | off")
            self.cart("", header=ROOM)
            self.sprat("render", "test.cart", "--song", "test", "--groups", "--stems", "--loop",
                       "--bits", 32, "-o", "stems", "--force")
            mix = read(self.folder / "stems/test.wav")
            stems = sum(read(self.folder / f"stems/test.{n}.wav") for n in range(1, 5))
            self.assertLess(peak(mix - stems), 1e-5)
            start = loop_points(self.folder / "stems/test.wav")[0]
            self.assertGreater(rms(mix[-500:]), 0.003)
            seam = np.concatenate([mix[-50:, 0], mix[start:start + 50, 0]])
            self.assertLess(peak(np.diff(seam, 4)), 1e-3)

    def test_such_an_export_does_not_stand_in_for_its_song(self):
        self.song("bpm: 10; A-4")
        self.cart("", header=ROOM)
        self.sprat("render", "test.cart", "--song", "test", "--groups", "-o", "test.wav")
        heard = self.played("music('test')", "include: test.song\ninclude: test.wav\n", 1)
        self.assert_near(level(cut(heard[:, 0], 0.3, 0.9), 440) / LEVEL, 1, 0.01)

    def test_a_faulty_line_is_named_and_stops_nothing(self):
        for line, cause in [("music volume 3", "use 0 to 1"), ("music loud 1", "no 'loud'"),
                            ("sfx\ngroup: SFX", "line 2 too")]:
            self.cart("", header=f"group: {line}\n")
            self.assertRegex(self.sprat("check", "test.cart").stderr, rf"test.cart:\d: .*{cause}")
        self.song("A-4")
        refused = self.sprat("render", "test.song", "--groups", "-o", "a.wav", status=2)
        self.assertIn("name its cart", refused.stderr)


if __name__ == "__main__":
    unittest.main()
