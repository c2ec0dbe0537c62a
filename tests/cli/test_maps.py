"""Tiled's maps, held to tmxrasterizer, and a cart's own colours."""

import base64
import gzip
import os
import random
import shutil
import struct
import subprocess
import unittest
import zlib

from PIL import Image
from support import FROZEN, SpratTest, as_people_save

GREENS = [(15, 40, 15), (48, 98, 48), (139, 172, 15), (208, 232, 144)]
HEADER = "palette: dusk.hex\ninclude: level1.tmx\n"
TILESETS = """<tileset firstgid="1" source="../tiles.tsx"/>
<tileset firstgid="9" name="tall" tilewidth="6" tileheight="11" margin="1" spacing="2">
<tileoffset x="-2" y="3"/><image source="../tiles.png" trans="306230"/></tileset>"""


def zstd_frame(data):
    """One block that is stored as it is."""
    block = struct.pack("<I", len(data) << 3 | 1)[:3]
    return b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(data)) + block + data


def random_map(dice, order):
    def layer(packing):
        cells = [dice.randrange(1, 13) | dice.randrange(8) << 29 if dice.random() < 0.25 else 0
                 for _ in range(256)]
        packers = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd_frame}
        if packing == "xml":
            data = "<data>" + "".join(f'<tile gid="{cell}"/>' for cell in cells)
        elif packing == "csv":
            data = '<data encoding="csv">' + ",".join(map(str, cells))
        else:
            data = f'<data encoding="base64" compression="{packing}">' + base64.b64encode(
                packers[packing](struct.pack("<256I", *cells))).decode()
        return (f'<layer name="{packing}" width="16" height="16" offsetx="{dice.randrange(5)}" '
                f'visible="{int(dice.random() < 0.9)}">{data}</data></layer>')
    objects = "".join(
        f'<object id="{i + 1}" gid="{dice.randrange(1, 9) | dice.randrange(4) << 30}" '
        f'x="{dice.randrange(128)}" y="{dice.randrange(128)}" width="{8 << i % 2}" height="8" '
        f'rotation="{90 * dice.randrange(4)}"/>' for i in range(12))
    return (f'<map orientation="orthogonal" renderorder="{order}" width="16" height="16" '
            f'tilewidth="8" tileheight="8">{TILESETS}<imagelayer name="sky" offsetx="5">'
            f'<image source="../tiles.png"/></imagelayer>{layer("csv")}{layer("xml")}{layer("")}'
            f'<group name="g" offsety="3">{layer("zlib")}{layer("gzip")}{layer("zstd")}</group>'
            f'<objectgroup name="o">{objects}</objectgroup></map>')


class Maps(SpratTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FROZEN / "v1-maps", self.folder, dirs_exist_ok=True)
        self.level = (self.folder / "level1.tmx").read_text()

    def tiled(self, *command):
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True,
                       env={**os.environ, **self.environment, "QT_QPA_PLATFORM": "offscreen"})

    def shown(self, code, header=HEADER, frames=1):
        self.run_lua(code, "--frames", frames, "--scale", 1, "--screenshot", "a.png", header=header)
        with Image.open(self.folder / "a.png") as picture:
            return picture.convert("RGB")

    @unittest.skipUnless(shutil.which("tmxrasterizer"), "needs Tiled")
    def test_both_formats_are_drawn_as_tmxrasterizer_draws_them(self):
        for seed, order in enumerate(["right-down", "left-up", "right-up"]):
            self.write("levels/a.tmx", random_map(random.Random(seed), order))
            self.tiled("tmxrasterizer", "--no-smoothing", "levels/a.tmx", "theirs.png")
            self.tiled("tiled", "--export-map", "json", "levels/a.tmx", "levels/a.tmj")
            expected = Image.new("RGB", (128, 128), GREENS[1])
            with Image.open(self.folder / "theirs.png") as theirs:
                expected.paste(theirs, mask=theirs)
            for name in "a.tmx", "a.tmj":
                ours = self.shown(f"cls(1) tilemap.open('{name}'):draw()",
                                  "palette: dusk.hex\ninclude: levels/*\n")
                wrong = sum(a != b for a, b in zip(ours.getdata(), expected.getdata()))
                self.assertEqual(wrong, 0, (order, name))

    def test_cells_objects_and_properties_read_the_same_however_the_file_is_saved(self):
        code = """local m = tilemap.open('level1') local g = m:layer('ground')
          g:set(1, 1, 4) g:set(0, 2)
          local n = 0 for _ in g:cells(7.5, 8, 8, 8.5) do n += 1 end
          for v in all{g:get(1, 1), n, select(2, g:at(47, 8)), m:tile(1).properties.solid,
            g:pixel(7, 8) == nil, g:pixel(47, 9), m:object('start').properties.lives,
            m:objects('coin')[1].y, m:object(3).points[2].x,
            (tilemap.open('level1'):layer('ground'):get(0, 2))} do printh(v) end"""
        for form, text in {"clean": self.level, **as_people_save(self.level)}.items():
            self.write("level1.tmx", text)
            self.assertEqual(" ".join(self.printed(code, header=HEADER)),
                             "4 3 true true true 1 3 4 25 1", form)

    def test_parallax_and_animation(self):
        code = "function _draw() cls() camera(%d, 0) tilemap.open('level2'):draw(%d, 0) end"
        self.assertEqual(*(self.shown(code % at, "include: *.tmj\n", 2).tobytes()
                           for at in [(-20, 0), (0, 10)]))
        code = "function _update60() cls() tilemap.open('level1'):draw() end"
        self.assertEqual([self.shown(code, frames=n).getpixel((40, 7)) for n in (6, 7, 21, 22)],
                         [GREENS[i] for i in (2, 3, 3, 2)])

    def test_faults_have_file_line_and_cause(self):
        for old, new, words in [
                ("orthogonal", "isometric", ":2: isometric maps are not supported"),
                ("1,0,0", "1,x,0", ":7: 'x' is not a cell"),
                ("1,0,0", "1,99,0", ":7: this uses tile 98"),
                ("2,2,2,2", "2", ":5: the layer 'ground' has 15 cells"),
                ("</layer>", "</lair>", ":10: this XML is damaged"),
                ('"6" height="3" t', '"9000" height="9000" t', ":2: 1 layers of 9000x9000 pass"),
                ("tiles.tsx", "../outside.tsx", ":3: the cart has no '../outside.tsx'")]:
            self.write("level1.tmx", self.level.replace(old, new))
            self.assertIn("level1.tmx" + words, self.error("tilemap.open('level1')", header=HEADER))
            self.assertIn(words, self.sprat("check", "test.cart", status=1).stderr)

    def test_a_file_named_in_place_of_its_cart_is_called_what_it_is(self):
        for name, kind in {"level1.tmx": "a map", "level2.tmj": "a map", "dusk.hex": "a palette",
                           "tiles.tsx": "part of a map", "../v1.replay": "a replay",
                           "../v1.store": "save data"}.items():
            result = self.sprat("check", FROZEN / "v1-maps" / name, status=1)
            self.assertIn(f"this is not a cart but {kind};", result.stderr)

    def test_a_whole_number_may_end_in_a_zero_fraction(self):
        self.write("a.tmj", '{"orientation":"orthogonal", "width":2.0, "height":1, "tilewidth":8.0,'
                   '"tileheight":8, "layers":[]}')
        code = "local a = tilemap.open('a') printh(a.width * a.tile_width)"
        self.assertEqual(self.printed(code, header="include: a.tmj\n"), ["16"])

    def test_a_tileset_outside_the_folder_is_not_read(self):
        self.write("game/level1.tmx", self.level.replace("tiles.tsx", "../tiles.tsx"))
        self.cart("files.read('../tiles.tsx')", "include: level1.tmx\n", name="game/a.cart")
        done = self.sprat("game/a.cart", "--headless", status=1)
        self.assertIn("lies outside the cart's folder", done.stderr)
        self.assertIn("there is no file", done.stderr)

    def test_a_packed_cart_has_its_tilesets_and_lists_the_same_files(self):
        code = "tilemap.open('level1'):draw() foreach(files.list(), printh)"
        self.assertEqual(self.printed(code, header=HEADER), ["dusk.hex", "level1.tmx"])
        self.sprat("pack", "test.cart", "-o", "packed.cart")
        (self.folder / "tiles.png").unlink()
        self.assertEqual(self.sprat("packed.cart", "--headless").stdout, "dusk.hex\nlevel1.tmx\n")

    def test_the_frozen_packed_cart_looks_as_its_files_do(self):
        for cart, name in ("maps.cart", "a.png"), (FROZEN / "v1-maps-packed.cart", "b.png"):
            self.sprat(cart, "--headless", "--frames", 2, "--screenshot", name)
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("a.png", "b.png")))

    def test_a_cart_may_keep_the_names_and_its_maps_for_itself(self):
        self.write("level1.tmx", "not a map")
        code = "gfx, tilemap = 1, files.read('level1.tmx') printh(gfx .. tilemap)"
        self.assertEqual(self.printed(code, header=HEADER), ["1not a map"])
        self.sprat("check", "test.cart")

    def test_each_kind_of_palette_colours_the_screenshot(self):
        strip = Image.new("RGB", (4, 1))
        strip.putdata(GREENS)
        strip.resize((32, 8), Image.NEAREST).save(self.folder / "dusk.png")
        for name, colour in ("dusk.hex", 1), ("dusk.png", 1), ("dusk.gpl", 3):
            self.assertEqual(self.shown("cls(1)", f"palette: {name}\n").getpixel((0, 0)),
                             GREENS[colour])
        self.write("dusk.hex", "102030\n" * 17)
        self.assertIn("dusk.hex:17: this is more than the 16", self.error("", header=HEADER))

    def test_a_gif_follows_changing_colours(self):
        self.run_lua("function _draw() cls(1) gfx.colour(1, time() > 0.1 and 200 or 9, 0, 0) end",
                     "--frames", 20, "--gif", "a.gif")
        with Image.open(self.folder / "a.gif") as gif:
            first = gif.convert("RGB").getpixel((0, 0))
            gif.seek(gif.n_frames - 1)
            self.assertEqual((first, gif.convert("RGB").getpixel((99, 99))),
                             ((9, 0, 0), (200, 0, 0)))

    def test_an_upright_turned_sprite_is_spr(self):
        noise = "for i = 0, 999 do poke(i, i * 37) end camera(3, -2) pal(5, 9) clip(9, 9, 50, 9)"
        self.assertEqual(self.shown(noise + "gfx.sprite(1, 24, 14, 0, 1, 2, 1, true)").tobytes(),
                         self.shown(noise + "spr(1, 16, 10, 2, 1, true)").tobytes())

    def test_a_polygon_whose_colour_is_nil_keeps_the_pen(self):
        for call in ("gfx.fill_triangle(0, 0, 40, 0, 0, 40, {})",
                     "gfx.polygon({{0, 0, 40, 0, 0, 40}}, {})"):
            with self.subTest(call):
                self.assertEqual(self.shown("color(9) " + call.format("nil")).tobytes(),
                                 self.shown(call.format(9)).tobytes())


if __name__ == "__main__":
    unittest.main()
