"""Reading carts, with their includes, as people save them and as they get them wrong."""

import os
import shutil
import unittest

from support import FROZEN, SpratTest, as_people_save

FROZEN_OUTPUT = ["3 embedded", "cod", "sprat", "0,255,10,128", "7,12,15,0", "1,128,255",
                 "1,254,32", "216,122 1,16,2,4", "128,65,66,67"]


class Format(SpratTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FROZEN / "v1-cart", self.folder / "v1-cart")
        self.clean = (FROZEN / "v1.cart").read_text()

    def play(self, text, status=0):
        return self.sprat("run", self.write("a.cart", text).name, "--headless", status=status)

    def test_the_frozen_cart_opens_whole(self):
        done = self.play(self.clean)
        self.assertEqual((done.stdout.splitlines(), done.stderr), (FROZEN_OUTPUT, ""))

    def test_a_cart_as_people_save_it_reads_like_the_clean_one(self):
        forms = as_people_save(self.clean)
        forms["upper case"] = (self.clean.replace("abcdef", "ABCDEF").replace("title:", "Title:")
                               .replace("__gfx__", "__GFX__").replace("sprat cart", "Sprat Cart"))
        forms["backslashes"] = self.clean.replace("include: v1-cart/", "include: .\\v1-cart\\")
        for name, text in forms.items():
            with self.subTest(name):
                done = self.play(text)
                self.assertEqual((done.stdout.splitlines(), done.stderr), (FROZEN_OUTPUT, ""))

    def test_the_first_line_alone_is_a_cart(self):
        self.assertEqual(self.play("sprat cart 1").stderr, "")

    def test_a_fault_is_named_with_its_line(self):
        for text, message in [
            ("", r"a.cart.*sprat cart 1"),
            ("print(1)\n", r"a.cart:1: .*sprat cart 1"),
            ("sprat cart 2\n", r"a.cart:1: .*2.*newer"),
            ("sprat song 1\n", r"a.cart:1: .*song"),
            ("sprat cart 1\nid: No/Good\n", r"a.cart:2: .*cannot be an id"),
            ("sprat cart 1\ntitle: a\ntitle: b\n", r"a.cart:3: .*twice"),
            ("sprat cart 1\nprint(1)\n", r"a.cart:2: .*__lua__"),
            ("sprat cart 1\ninclude: gone.lua\n", r"a.cart:2: .*gone.lua"),
            ("sprat cart 1\n__gfx__\n00\n0g\n", r"a.cart:4: 'g' in column 2"),
            ("sprat cart 1\n__gfx__\n" + "0" * 129, r"a.cart:3: .*too long"),
            ("sprat cart 1\n__gff__\n0\n0\n0\n", r"a.cart:5: .*too many"),
            ("sprat cart 1\n__lua__\n__lua__\n", r"a.cart:3: .*line 2"),
            ("sprat cart 1\n__file a base64__\n!!!!\n", r"a.cart:3: .*not base64"),
            (b"sprat cart 1\ntitle: p\xeache\n", r"a.cart:2: .*UTF-8"),
            ("sprat cart 1\n".encode("utf-16"), r"a.cart:1: .*UTF-8"),
        ]:
            with self.subTest(text):
                self.assertRegex(self.play(text, status=1).stderr, message)

    def test_every_fault_is_reported_in_one_run(self):
        errors = self.play("sprat cart 1\nid: ?\n__map__\nxx\n", status=1).stderr
        self.assertEqual([line[:9] for line in errors.splitlines()], ["a.cart:2:", "a.cart:4:"])

    def test_unknown_keys_and_sections_are_warnings(self):
        done = self.play("sprat cart 1\ncolour: me\n__notes__\nhi\n__lua__\nprinth(1)")
        self.assertEqual(done.stdout, "1\n")
        self.assertRegex(done.stderr, r"a.cart:2: warning: 'colour'.*\na.cart:3: warning: __notes")


class Includes(SpratTest):
    def include(self, pattern, code="", status=0):
        self.cart(code, f"include: {pattern}\n", name="game/a.cart")
        return self.sprat("run", "game/a.cart", "--headless", status=status)

    def test_a_pattern_expands_in_byte_order_without_hidden_files(self):
        for name in ("b.txt", "B.txt", "é.txt", "a b.txt", ".hidden.txt"):
            self.write(f"game/{name}", "")
        self.assertEqual(self.include("*.txt", "foreach(files.list(), printh)").stdout.split("\n"),
                         ["B.txt", "a b.txt", "b.txt", "é.txt", ""])

    def test_a_module_runs_once(self):
        self.write("game/lib/m.lua", "printh('ran') return {}")
        done = self.include("lib/*.lua", "printh(require('lib.m') == require('lib.m'))")
        self.assertEqual(done.stdout, "ran\ntrue\n")

    def test_data_outside_the_folder_is_refused_however_it_is_named(self):
        secret = self.write("secret.txt", "secret")
        (self.folder / "game").mkdir()
        os.symlink(secret, self.folder / "game/link.txt")
        os.symlink(secret, self.folder / "game/link.lua")
        os.symlink(self.folder, self.folder / "game/up")
        for pattern in ("../secret.txt", "../*.txt", "link.txt", "link.lua", "up/secret.txt"):
            with self.subTest(pattern):
                self.assertIn("outside the cart's folder", self.include(pattern, status=1).stderr)
        self.assertIn("absolute", self.include(secret, status=1).stderr)

    def test_code_outside_the_folder_is_never_data(self):
        self.write("lib.lua", "return 1")
        done = self.include("../lib.lua", "printh(#files.list()) files.read('../lib.lua')", 1)
        self.assertEqual(done.stdout, "0\n")

    def test_a_file_that_is_not_included_cannot_be_read(self):
        self.write("game/a.txt", "")
        self.write("game/b.txt", "")
        self.write("game/m.lua", "")
        self.assertIn("b.txt", self.include("a.txt", "files.read('b.txt')", 1).stderr)
        self.assertIn("include", self.include("a.txt", "require('m')", 1).stderr)

    def test_a_pipe_is_refused_rather_than_waited_for(self):
        (self.folder / "game").mkdir()
        os.mkfifo(self.folder / "game/pipe")
        self.assertIn("not a file", self.include("pipe", status=1).stderr)

    def test_the_limits_are_named(self):
        os.truncate(self.write("game/big.bin", ""), 64 << 20)
        self.assertIn("limit of 64 MiB", self.include("big.bin", status=1).stderr)
        for number in range(4096):
            self.write(f"game/many/{number}", "")
        self.include("many/*\ninclude: many/1*")
        self.write("game/many/more", "")
        self.assertIn("limit of 4096 files", self.include("many/*", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
