"""Writing .p8 and .p8.png."""

import random
import unittest

from p8 import Pico8Test, sfx
from PIL import Image


class Export(Pico8Test):
    def code_of(self, name):
        self.sprat("export", name, "-o", "back.p8")
        return (self.folder / "back.p8").read_text().split("__lua__\n")[1].split("\n__")[0]

    def test_any_code_comes_back_from_a_picture(self):
        chance = random.Random(8)
        words = ["for ", "end\n", "x", "█", "あ", "=1 ", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "Q"]
        for count in (0, 1, 2, 40, 3000):
            for alphabet in (words, [chr(code) for code in range(35, 91)]):
                code = "--[[" + "".join(chance.choices(alphabet, k=count)) + "]]"
                self.p8(code)
                self.sprat("export", "test.p8", "-o", "a.p8.png")
                self.assertEqual(self.code_of("a.p8.png"), code)

    def test_data_and_includes_go_along(self):
        self.write("lib.lua", "function twice(x) return 2*x end\n")
        self.p8("#include lib.lua\nprinth(twice(sget(1,0))..' '..mget(0,0)..' '..@0x3200)",
                "__gfx__\n07\n__map__\n2a\n__sfx__\n" + sfx([(24, 0, 5, 0)]))
        for name in ("out/a.p8", "out/a.p8.png"):
            (self.folder / "out").mkdir(exist_ok=True)
            self.sprat("export", "test.p8", "-o", name)
            self.assertEqual(self.sprat("run", name, "--headless").stdout, "14 42 24\n")
        self.assertEqual(Image.open(self.folder / "out/a.p8.png").size, (160, 205))

    def test_a_limit_that_is_passed_is_named_and_nothing_is_written(self):
        noise = "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz0123456789", k=30000))
        for code, limit in (("x=1 " * 2800, "8400 tokens"), ("--" + "x" * 70000, "characters"),
                            ("--" + noise, "compressed.*15616")):
            self.p8(code)
            self.assertRegex(self.sprat("export", "test.p8", "-o", "a.p8.png", status=1).stderr,
                             limit)
            self.assertFalse((self.folder / "a.p8.png").exists())
        self.assertRegex(self.sprat("check", "test.p8").stderr, r"compresses to \d+ bytes")

    def test_a_native_cart_is_refused(self):
        self.write("a.cart", "sprat cart 1\n__lua__\n")
        self.assertIn("native", self.sprat("export", "a.cart", "-o", "a.p8", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
