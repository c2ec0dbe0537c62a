"""What a cart is told that its buttons are called."""

import unittest

from support import FROZEN, SpratTest

SAMPLE = FROZEN / "v1-button-names.replay"
ASK = 'function _update60() printh(btn_device() .. "," .. btn_name(4) .. "," .. btn_name(5)) end'
NAMES = ["keyboard,Z,X", "pad,Cross,LB", "keyboard,Left Shift,+", "touch,O,X"]


class ButtonNames(SpratTest):
    def test_the_frozen_replay_gives_its_names_and_they_are_recorded_again(self):
        self.assertEqual(self.printed(ASK, "--replay", SAMPLE, "--record", "again.replay"), NAMES)
        self.assertEqual(self.printed(ASK, "--replay", "again.replay"), NAMES)

    def test_names_that_a_cart_never_asks_for_are_not_recorded(self):
        self.printed("function _update60() end", "--replay", SAMPLE, "--record", "again.replay")
        self.assertNotIn("names=", (self.folder / "again.replay").read_text())

    def test_a_damaged_name_is_reported(self):
        cart = self.cart(ASK)
        for names in ("wheel", "pad" + "+A" * 8, "pad+" + "A" * 16, "pad+%7", "pad+%010", "pad+é"):
            with self.subTest(names):
                self.write("bad.replay", SAMPLE.read_text().replace("touch", names))
                done = self.sprat("run", cart, "--headless", "--replay", "bad.replay", status=1)
                self.assertIn("bad.replay:7", done.stderr)

    def test_only_the_seven_buttons_have_names(self):
        self.assertIn("use 0 to 6", self.error("btn_name(7)"))


if __name__ == "__main__":
    unittest.main()
