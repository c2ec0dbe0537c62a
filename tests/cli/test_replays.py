"""Recording a run, and playing it again in another process."""

import unittest

from support import FROZEN, SpratTest, as_people_save, without_checksum

CART = FROZEN / "v1-replayed.cart"


class Replays(SpratTest):
    def setUp(self):
        super().setUp()
        self.clean = (FROZEN / "v1.replay").read_text()

    def replay(self, text, *arguments, cart=CART, status=0):
        self.write("play", text)
        return self.sprat(cart, "--headless", "--replay", "play", *arguments, status=status)

    def test_the_frozen_replay_plays_to_the_same_frames_however_it_was_saved(self):
        for name, text in {"clean": self.clean, **as_people_save(self.clean)}.items():
            with self.subTest(name):
                self.assertEqual(self.replay(text).stderr, "")

    def test_recording_a_replay_gives_the_same_file(self):
        self.replay(self.clean, "--record", "again")
        self.assertEqual(without_checksum(self.folder / "again").decode(), self.clean)

    def test_a_recording_too_long_to_stay_in_memory_is_whole(self):
        cart = self.cart("function _update60() end")
        self.sprat(cart, "--headless", "--frames", 3000, "--record", "quiet")
        keys = "+".join(map(str, range(3, 256)))
        lines = "".join(f"{frame} keys={1 + frame % 2}+{keys}\n" for frame in range(1, 3001))
        quiet = without_checksum(self.folder / "quiet").decode()
        text = quiet.removesuffix("end\n") + lines + "end\n"
        self.assertGreater(len(text), 2 << 20)
        self.replay(text, "--record", "again", cart=cart)
        self.assertTrue(without_checksum(self.folder / "again").decode() == text)

    def test_each_thing_that_it_holds_matters(self):
        for old, new in [("seed: 7", "seed: 8"), ("runs: 4", "runs: 5"), ("x@2", "x"),
                         ("10x20", "11x20"), ("wheel=-2", "wheel=1"), ("cpu=250", "cpu=1"),
                         ("memory=90", "memory=1"), ("menu_buttons=2", "menu_buttons=1"),
                         (" restart=1", "")]:
            with self.subTest(old):
                self.assertIn(old, self.clean)
                self.assertIn("differs", self.replay(self.clean.replace(old, new), status=1).stderr)

    def test_it_neither_reads_nor_writes_saves(self):
        save = self.write("saves/replayed.store", "sprat save 1\nruns: 99\nend\n")
        self.replay(self.clean, "--save-dir", "saves")
        self.assertIn("runs: 99", save.read_text())

    def test_the_first_frame_that_differs_is_named(self):
        code = "n = 0 function _update60() n = n + 1 cls(n >= %d and 8 or 0) end"
        self.run_lua(code % 99, "--frames", 30, "--record", "play")
        self.assertEqual(self.error(code % 17, "--replay", "play"),
                         "play: frame 17 is the first that differs from the recording; "
                         "the cart has changed since then\n")

    def test_one_without_pictures_only_gives_its_input(self):
        self.write("play", "sprat replay 1\nframes: 3\n2 typed=72+105\nend\n")
        code = "function _update60() cls(8) printh('>' .. keyboard.typed()) end"
        self.assertEqual(self.printed(code, "--replay", "play"), [">", ">Hi", ">"])

    def test_a_recorded_error_happens_again(self):
        code = "function _update() assert(not btn(4), 'snag') end"
        first = self.error(code, "--press", "40:o", "--record", "play")
        self.assertEqual(self.error(code, "--replay", "play"), first)

    def test_a_fault_is_named_with_its_line(self):
        for text, message in [("sprat replay 2\n", "play:1: .*newer"),
                              ("sprat replay 1\nframes: 5\n3 buttons=jump\nend", "play:3: .*jump"),
                              ("sprat replay 1\nframes: 5\n3\n2\nend", "play:4: '2'"),
                              ("sprat replay 1\nframes: 5\n3\n", "play:3: .*cut short")]:
            with self.subTest(text):
                self.assertRegex(self.replay(text, status=1).stderr, message)


if __name__ == "__main__":
    unittest.main()
