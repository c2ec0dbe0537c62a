"""`sprat export`, as far as it needs no player: cartridges, refusals, and the new settings."""

import random
import unittest

from PIL import Image

from support import FROZEN, SpratTest, as_people_save

CODE = 'printh(require("lib.fish"))'


class Cartridge(SpratTest):
    def setUp(self):
        super().setUp()
        self.write("lib/fish.lua", 'return "sprat"')
        self.cart(CODE, "title: Pond\nid: pond\ninclude: lib/*.lua\n", "__label__\n8\n")
        self.sprat("export", "test.cart", "-o", "pond.cart.png")

    def picture(self, name="pond.cart.png"):
        with Image.open(self.folder / name) as picture:
            return picture.copy()

    def fault(self, name):
        return self.sprat("check", name, status=1).stderr

    def test_every_command_opens_it(self):
        self.assertEqual(self.sprat("pond.cart.png", "--headless").stdout, "sprat\n")
        self.assertEqual(self.sprat("check", "pond.cart.png").stdout, "pond.cart.png: ok\n")
        self.assertIn("lib/fish.lua", self.sprat("info", "pond.cart.png").stdout)
        self.assertIn("has no saves", self.sprat("saves", "pond.cart.png", status=1).stderr)
        self.sprat("export", "pond.cart.png", "-o", "again.cart.png")
        for source, out in ("pond.cart.png", "a.cart"), ("test.cart", "b.cart"):
            self.sprat("pack", source, "-o", out)
        self.assertEqual((self.folder / "a.cart").read_bytes(),
                         (self.folder / "b.cart").read_bytes())

    def test_a_wildcard_passes_over_it(self):
        self.cart("", "include: *\n")
        self.assertNotIn("pond.cart.png", self.sprat("info", "test.cart").stdout)

    def test_a_pico8_cart_is_titled_by_its_first_comment_or_else_its_name(self):
        def look_of(name, code):
            self.write(name, f"pico-8 cartridge\n__lua__\n{code}\n")
            self.sprat("export", name, "-o", "out.cart.png")
            return bytes(byte >> 2 for byte in self.picture("out.cart.png").tobytes())

        self.assertTrue(look_of("a.p8", "-- frog --") == look_of("frog.p8", "x=1"))
        self.assertFalse(look_of("a.p8", "x=1") == look_of("frog.p8", "x=1"))

    def test_it_shows_the_label(self):
        for seen, wanted in zip(self.picture().getpixel((65, 113)), (255, 0, 77, 255)):
            self.assertAlmostEqual(seen, wanted, delta=3)

    def test_it_outlasts_a_site_that_keeps_only_the_pixels(self):
        self.picture().convert("RGB").save(self.folder / "download.png", optimize=True)
        self.assertEqual(self.sprat("download.png", "--headless").stdout, "sprat\n")

    def test_one_that_was_recompressed_says_so(self):
        picture = self.picture().convert("RGB")
        picture.save(self.folder / "jpeg.cart.png", "JPEG")
        self.picture("jpeg.cart.png").save(self.folder / "back.cart.png")
        picture.resize((320, 400)).save(self.folder / "small.cart.png")
        picture.resize((1280, 1600)).save(self.folder / "large.cart.png")
        picture.quantize(64).save(self.folder / "few.cart.png")
        picture.putpixel((70, 96), (1, 2, 3))
        picture.save(self.folder / "dot.cart.png")
        for name in "jpeg", "back", "small", "large", "few", "dot":
            self.assertRegex(self.fault(f"{name}.cart.png"), f"^{name}.cart.png: .*recompressed")
        self.write("cut.cart.png", (self.folder / "pond.cart.png").read_bytes()[:5000])
        self.assertIn("cut short", self.fault("cut.cart.png"))

    def test_a_cart_too_large_for_the_pixels_is_whole_too(self):
        noise = random.Random(1).randbytes(400_000)
        self.write("noise.bin", noise)
        self.cart('printh(files.read("noise.bin"):byte(-1))', "include: noise.bin\n")
        self.sprat("export", "test.cart", "-o", "big.cart.png")
        self.assertEqual(self.sprat("big.cart.png", "--headless").stdout, f"{noise[-1]}\n")
        self.picture("big.cart.png").save(self.folder / "bare.cart.png")
        self.assertIn("part of the cart in this picture is lost", self.fault("bare.cart.png"))

    def test_the_frozen_sample_opens(self):
        done = self.sprat(FROZEN / "v1.cart.png", "--headless")
        self.assertEqual(done.stdout, "from a picture\n")

    def test_the_case_setting_colours_the_shell_however_the_file_was_saved(self):
        for name, text in as_people_save("sprat cart 1\nCase: #E02, 12 -- red\n").items():
            self.write("red.cart", text)
            self.assertEqual(self.sprat("export", "red.cart", "-o", "red.cart.png").stderr, "")
            red, green, _, _ = self.picture("red.cart.png").getpixel((24, 400))
            self.assertGreater(red, green + 180, name)


class Refusals(SpratTest):
    def refusal(self, *arguments, status=1):
        before = set(self.folder.iterdir())
        message = self.sprat("export", *arguments, status=status).stderr
        self.assertEqual(set(self.folder.iterdir()), before)
        return message

    def test_a_faulty_cart_is_refused_with_its_errors(self):
        self.cart("x = = 1")
        for out in "a.html", "a.zip", "a.cart.png":
            self.assertIn("test.cart:3:", self.refusal("test.cart", "-o", out))

    def test_an_unknown_ending_or_system_lists_the_choices(self):
        self.cart("")
        for arguments in ["-o", "a.png"], ["-o", "a.html", "--for", "amiga"]:
            self.assertIn("game.cart.png", self.refusal("test.cart", *arguments, status=2))

    def test_a_song_is_no_cartridge(self):
        self.write("a.song", "sprat song 1\nC-4 saw\n")
        self.assertIn(".html", self.refusal("a.song", "-o", "a.cart.png"))

    def test_it_replaces_neither_your_file_nor_its_input(self):
        self.cart("")
        self.write("a.cart.png", "mine")
        self.assertIn("--force", self.refusal("test.cart", "-o", "a.cart.png"))
        self.sprat("export", "test.cart", "-o", "a.cart.png", "--force")
        self.sprat("export", "test.cart", "-o", "a.cart.png")
        self.assertIn("made from this file",
                      self.refusal("a.cart.png", "-o", "a.cart.png", "--force"))

    def test_files_from_outside_the_folder_are_named(self):
        self.write("lib.lua", "")
        self.cart("", "include: ../lib.lua\n", name="game/a.cart")
        self.assertIn("from outside the cart's folder: ../lib.lua",
                      self.sprat("export", "game/a.cart", "-o", "a.cart.png").stdout)


class Settings(SpratTest):
    def test_what_an_older_cart_had_under_these_keys_stops_nothing(self):
        header = "author: Ann\nauthor: Bo\nversion: 1\nversion: 2\ncase: of the lost fish\n"
        done = self.run_lua("printh(1)", header=header)
        self.assertEqual(done.stdout, "1\n")
        self.assertRegex(self.sprat("check", "test.cart").stderr, "test.cart:6: warning: .*'of'")

    def test_a_bad_colour_is_an_error_at_its_line(self):
        for colour in "16", '"red"', '"#12"':
            self.assertRegex(self.error(f"gfx.case_colours(1, {colour})"), "test.cart:3: .*#ffa300")


if __name__ == "__main__":
    unittest.main()
