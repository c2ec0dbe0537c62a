"""Which of a source, its export and its master a cart plays."""

import unittest

import numpy as np

from listening import SoundTest, cents, note_hz, pitch, read, tool


class Masters(SoundTest):
    def setUp(self):
        super().setUp()
        self.song("A-4; .; .; .", "sounds/theme")
        self.cart("music('theme') function _update60() end", "include: sounds/*\n")

    def hear(self, cart="test.cart"):
        done = self.sprat(cart, "--headless", "--frames", 25, "--wav", "heard.wav")
        self.assertEqual(done.stderr, "")
        return read(self.folder / "heard.wav")[:, 0]

    def assert_plays(self, note, cart="test.cart"):
        self.assert_near(cents(pitch(self.hear(cart)), note_hz(note)), 0, 5)

    def test_an_export_never_hides_a_newer_source(self):
        for ending in "wav", "flac", "ogg", "opus", "mp3":
            self.song("A-4; .; .; .", "sounds/theme")
            self.export("sounds/theme.song", out=f"sounds/theme.{ending}")
            self.assert_plays("A-4")
            self.song("E-5; .; .; .", "sounds/theme")
            self.assert_plays("E-5")
        self.sprat("pack", "test.cart", "-o", "packed.cart")
        self.assert_plays("E-5", "packed.cart")

    def test_an_included_export_is_brought_up_to_date_and_then_plays(self):
        self.sprat("render", "test.cart", "--all", "-o", "sounds")
        song = self.song("E-5; .; .; .", "sounds/theme")
        source_level = self.hear().std()
        self.sprat("render", "test.cart", "--all", "--lufs", -50, "-o", "sounds")
        song.write_bytes(song.read_bytes().replace(b"\n", b" -- a remark\r\n"))
        self.assert_plays("E-5")
        self.assertLess(self.hear().std(), source_level / 4)

    def test_an_export_of_part_of_a_song_never_stands_in_for_it(self):
        song = self.song("loop_after: 1; pattern a; A-4 | E-3; .; pattern b; C-4", "sounds/theme")
        before = self.hear()
        for options in ["--channels", 2], ["--dry"], ["--loop"]:
            self.export(song, "--lufs", -40, *options, out="sounds/theme.wav")
            np.testing.assert_array_equal(self.hear(), before)

    def test_an_export_takes_away_no_variant_and_doubles_no_gain(self):
        self.cart("function _update60() sfx('hit') end", "include: sounds/*\n")
        for text in "gain_db: -9; A-4", "variant; C-5; variant; E-5":
            (self.folder / "sounds/hit.wav").unlink(missing_ok=True)
            source = self.sfx(text, "sounds/hit")
            before = self.hear()
            self.export(source, out="sounds/hit.wav")
            np.testing.assert_array_equal(self.hear(), before)

    def test_an_export_that_was_worked_on_is_a_master_and_plays_before_any_export(self):
        export = self.export("sounds/theme.song", out="sounds/theme.flac")
        # ffmpeg keeps the tags, as a DAW may.
        tool("ffmpeg", "-v", "error", "-i", export, "-af", "volume=0.9",
             self.folder / "sounds/theme.ogg")
        self.assertIn(b"sprat-source=", (self.folder / "sounds/theme.ogg").read_bytes())
        self.song("E-5; .; .; .", "sounds/theme")
        self.export("sounds/theme.song", out="sounds/theme.flac")
        self.assert_plays("A-4")

    def test_check_points_out_a_master_that_is_left_out_and_no_export(self):
        self.cart("", "include: sounds/*.song\n")
        export = self.export("sounds/theme.song", out="sounds/theme.wav")
        self.assertEqual(self.sprat("check", "test.cart").stderr, "")
        tool("sox", export, self.folder / "sounds/theme.FLAC")
        self.assertRegex(self.sprat("check", "test.cart").stderr,
                         "^test.cart:2: warning: .*add 'include: sounds/theme.FLAC'\n$")
        self.cart("", "include: sounds/*.song\ninclude: sounds/theme.FLAC\n")
        self.assertEqual(self.sprat("check", "test.cart").stderr, "")


if __name__ == "__main__":
    unittest.main()
