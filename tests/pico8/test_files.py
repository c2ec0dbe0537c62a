"""Reading .p8 and .p8.png, `#include`, and `import`."""

import io
import shutil
import unittest

from p8 import HEADER, Pico8Test, pack_old, pack_pxa, picture
from PIL import Image
from support import FROZEN, as_people_save, without_checksum

FROZEN_OUTPUT = ["3 1 ★⬅️", "12 129 255 18", "2657 8 16 0x4443.4280 65"]
CODE = (b'-- a picture\nprinth("\x92Q" .. sget(1,0) .. @0x42ff)\n' + b"x=1 " * 12
        + b'\nprinth("a picture" .. #"\x01\xff")\n-- a picture')


class Text(Pico8Test):
    def setUp(self):
        super().setUp()
        shutil.copytree(FROZEN / "v1-pico8", self.folder / "v1-pico8")

    def assert_runs_whole(self, name):
        done = self.sprat("run", name, "--headless")
        self.assertEqual((done.stdout.splitlines(), done.stderr), (FROZEN_OUTPUT, ""))

    def test_the_frozen_carts_open_whole_however_they_were_saved(self):
        for name in ("v1.p8", "v1-pico8.cart"):
            clean = (FROZEN / name).read_text("utf-8")
            for form, text in {"clean": clean, **as_people_save(clean)}.items():
                with self.subTest(name=name, form=form):
                    self.assert_runs_whole(self.write(name, text))

    def test_an_import_runs_alone_and_keeps_the_text(self):
        shutil.copy(FROZEN / "v1.p8", self.folder)
        (self.folder / "out").mkdir()
        self.assertIn("v1-pico8/tabs.p8", self.sprat("import", "v1.p8", "-o", "out/a.cart").stdout)
        shutil.rmtree(self.folder / "v1-pico8")
        self.assert_runs_whole("out/a.cart")
        text = without_checksum(self.folder / "out/a.cart")
        self.assertTrue(text.startswith((FROZEN / "v1-pico8.cart").read_bytes()))

    def test_an_import_replaces_nothing_unasked(self):
        self.p8("x=1")
        mine = self.write("a.cart", "mine")
        self.assertIn("--force", self.sprat("import", "test.p8", "-o", mine, status=1).stderr)
        self.sprat("import", "test.p8", "-o", "b.p8", status=2)
        self.assertEqual(mine.read_text(), "mine")

    def test_old_files_spell_glyphs_as_bytes_or_latin_1(self):
        for glyph in (b"\x92", b"\xc2\x92"):
            self.write("old.p8", HEADER.encode() + b'__lua__\nprinth("' + glyph + b'")')
            self.sprat("import", "old.p8", "-o", "old.cart", "--force")
            for name in ("old.p8", "old.cart"):
                self.assertEqual(self.sprat("run", name, "--headless").stdout, "★\n")

    def test_an_error_in_an_include_names_that_file(self):
        self.write("lib.lua", "\nfunction f() return nil+1 end")
        self.p8("x=1\n-->8\n\nfunction g() f() end", name="other.p8")
        self.assertIn("lib.lua:2: in f()\n  other.p8:7: in g()\n  test.p8:6: at the top level",
                      self.error("#include lib.lua\n #include .\\other.p8:1\ng()"))

    def test_a_tab_counts_against_the_limit_as_its_whole_file(self):
        self.p8("x=1\n-->8\n--" + "." * (1 << 20), name="other.p8")
        self.assertRegex(self.error("#include other.p8:0\n" * 70), "^test.p8:67: .*64 MiB")

    def test_data_that_does_not_fit_gets_a_warning_and_is_kept(self):
        sections = "__gfx__\n" + "7" * 130 + "\n" + "1\n" * 140
        done = self.run_lua("printh(sget(127,0)..sget(1,1))", sections=sections)
        self.assertEqual(done.stdout, "70\n")
        self.assertRegex(self.sprat("check", "test.p8").stderr, "(?s):6: .*long.*:134: .*too many")
        self.sprat("import", "test.p8", "-o", "a.cart")
        self.assertTrue((self.folder / "a.cart").read_text().endswith(sections))

    def test_faults_are_named(self):
        self.write("secret.txt", "x=1")
        for text, expected in {
            HEADER + "__lua__\n#include gone.lua": "a.p8:4: cannot include 'gone.lua'",
            HEADER + "__lua__\n#include ../secret.txt": "a.p8:4: '../secret.txt' lies outside",
            HEADER + "__lua__\n#include ../v1-pico8/tabs.p8:3": "has no tab 3",
            HEADER + "__gfx__\n00z0": "a.p8:4: 'z' in column 3",
            "print(1)": "a.p8:1: this is not a PICO-8 cart",
            "": "a.p8:1: this is not a PICO-8 cart",
            "sprat cart 1\ndialect: basic": "a.p8:2: there is no dialect 'basic'",
        }.items():
            with self.subTest(expected):
                self.write("game/a.p8", text)
                self.assertIn(expected, self.sprat("check", "game/a.p8", status=1).stderr)


class Pictures(Pico8Test):
    def test_each_compression_runs_and_imports(self):
        shim = b"if(_update60)_update=function()_update60()_update_buttons()_update60()end"
        rom = b"\xc0".ljust(0x42ff, b"\0") + b"\x09"
        for name, stored in {"plain": CODE, "old": pack_old(CODE + shim),
                             "pxa": pack_pxa(CODE)}.items():
            with self.subTest(name):
                self.write(f"{name}.p8.png", picture(stored, rom))
                self.sprat("import", f"{name}.p8.png", "-o", f"{name}.cart")
                self.p8(f"#include {name}.p8.png")
                for cart in (f"{name}.p8.png", f"{name}.cart"):
                    self.assertEqual(self.sprat("run", cart, "--headless").stdout,
                                     "★Q129\na picture2\n")
                self.assertIn("a picture2", self.sprat("run", "test.p8", "--headless").stdout)
                self.assertIn("-- a picture\n__gfx__\n0c", text := self.read(f"{name}.cart"))
                self.assertIn("__label__\n" + "8" * 128, text)

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def test_a_damaged_picture_is_named(self):
        whole = picture(pack_pxa(CODE))

        def saved(image):
            image.save(out := io.BytesIO(), "PNG")
            return out.getvalue()

        image = Image.open(io.BytesIO(whole))
        for data, expected in (
            (whole[:len(whole) // 2], "this PNG is damaged"),
            (whole[:60] + b"??" + whole[62:], "this PNG is damaged"),
            (saved(image.resize((320, 410))), "this picture is 320x410"),
            (saved(image.convert("RGB")), "lost its alpha"),
            (saved(image.convert("RGB").convert("RGBA")), "holds no cart"),
            (picture(b"\0pxa\x10\0\0\x20\0\xff"), "the code in this cart is damaged"),
            (picture(b":c:\0\x10\0\0\0\xff\xff"), "the code in this cart is damaged"),
        ):
            with self.subTest(expected):
                self.write("a.p8.png", data)
                self.assertRegex(self.sprat("info", "a.p8.png", status=1).stderr,
                                 f"^a.p8.png: .*{expected}")


if __name__ == "__main__":
    unittest.main()
