"""`sprat FOLDER` in a real window, and the pointer that a PICO-8 cart locks."""

import time
import unittest

from desktop import WindowTest, wait_for
from support import FROZEN


class Shelf(WindowTest):
    def setUp(self):
        super().setUp()
        for name, title in (("ant", "Ant"), ("cow", "Moo Moo"), ("more/dog", "Dog")):
            self.write(f"games/{name}.cart", f"sprat cart 1\ntitle: {title}\n__lua__\n"
                       f"printh('playing {name}') function _update() end")
        self.write("games/bad.p8.png", "not a picture")
        self.write("games/.hidden/aaa.cart", "sprat cart 1\n")
        self.marks = self.data / "shelf.txt"

    def press(self, names):
        """Slowly enough that each press has a frame of its own."""
        self.desktop.xdotool("key", "--delay", 160, *names.split())

    def leave_cart(self):
        self.press("Escape Up z")
        wait_for(lambda: self.desktop.xdotool("getactivewindow", "getwindowname") == "Sprat",
                 "the shelf")

    def test_the_buttons_alone_play_star_and_quit(self):
        self.launch("games")
        self.press("Right z Right x z")
        self.wait_for_log("playing cow")
        self.assertIn("bad.p8.png:1: this is not a PICO-8 cart", self.log())
        self.leave_cart()
        self.press("Right z")
        self.wait_for_log("playing more/dog")
        self.leave_cart()
        self.press("Up Up Up Right Down z")
        wait_for(lambda: self.log().count("playing cow") == 2, "the starred cart")
        self.leave_cart()
        self.press("Up Left Left")
        self.finish("z")
        games = self.folder / "games"
        self.assertEqual(self.marks.read_text().splitlines(),
                         ["sprat shelf 1", f"favourite: {games}/cow.cart",
                          f"recent: {games}/cow.cart", f"recent: {games}/more/dog.cart"])

    def test_a_search_finds_a_title_and_keeps_the_marks_of_other_folders(self):
        self.write(self.marks, (FROZEN / "v1.shelf").read_text())
        self.launch("games")
        self.press("slash M o x BackSpace o")
        time.sleep(0.5)
        self.press("Return Return")
        self.wait_for_log("playing cow")
        self.finish()
        lines = (FROZEN / "v1.shelf").read_text().splitlines()
        lines.insert(3, f"recent: {self.folder}/games/cow.cart")
        self.assertEqual(self.marks.read_text().splitlines(), lines)

    def test_carts_are_found_at_any_depth_and_once_despite_a_link_that_leads_back(self):
        self.write("games/a/b/c/d/e/zebra.cart", "sprat cart 1\n__lua__\n"
                   "printh('playing zebra') function _update() end")
        (self.folder / "games/a/b/back").symlink_to(self.folder / "games")
        self.launch("games")
        self.press("Right Right Right Right z")
        self.wait_for_log("playing zebra")
        self.finish()

    def test_keys_turn_pages_and_go_to_either_end(self):
        for number in range(200):
            self.write(f"many/{number:03}.cart", "sprat cart 1\n")
        self.launch("many")
        self.press("End x Home x Next x Next Next Prior x")
        self.finish()
        second_page, first_page, start, end = (
            int(line[-8:-5]) for line in self.marks.read_text().splitlines()[1:])
        self.assertEqual((start, end, second_page), (0, 199, 2 * first_page))
        self.assertGreater(first_page, 1)

    def test_marks_of_a_newer_version_are_left_alone(self):
        self.write(self.marks, "sprat shelf 2\n")
        self.launch("games")
        self.press("x z")
        self.wait_for_log("playing ant")
        self.finish()
        self.assertEqual(self.marks.read_text(), "sprat shelf 2\n")

    def test_a_folder_with_nothing_to_play_or_to_record_says_so(self):
        self.write("empty/notes.txt", "")
        self.assertIn("empty: this folder has no", self.sprat("empty", status=1).stderr)
        self.assertIn("name one cart", self.sprat("games", "--gif", "a.gif", status=1).stderr)


class LockedPointer(WindowTest):
    def test_it_moves_past_the_edge_and_replays(self):
        self.launch(FROZEN / "v1-locked.p8", "--record", "a.replay")
        for _ in range(12):
            self.desktop.xdotool("mousemove_relative", 150, 0)
            time.sleep(0.05)
        self.finish()
        played = self.log()
        self.assertGreater(sum(int(line.split()[0]) for line in played.splitlines()), 1000)
        self.assertEqual(self.sprat("run", FROZEN / "v1-locked.p8", "--headless", "--replay",
                                    "a.replay").stdout, played)

    def test_the_frozen_replay(self):
        self.assertEqual(self.sprat("run", FROZEN / "v1-locked.p8", "--headless", "--replay",
                                    FROZEN / "v1-locked.replay").stdout, "0 0\n300 -2\n0 0\n")


if __name__ == "__main__":
    unittest.main()
