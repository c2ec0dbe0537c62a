"""Fonts, their baking, layout, the report of text that overflows, and the pause menu's words."""

import random
import subprocess
import unittest
from pathlib import Path

from PIL import Image

from support import FROZEN, SpratTest, as_people_save

HEADER = "include: strings.csv\ninclude: *.font\n"
LANGUAGES = "en fr it de es pt-BR ru ja zh-CN zh-TW ko ar".split()
SIGN = (FROZEN / "v1-text" / "sign.font").read_text()
SIGN_PICTURE = [".....###", "###...#.", ".#....#.", ".#....#.", ".....###"]
PLAIN = "sprat font 1\nheight: 10\nascent: 8\n"


def bdf(glyphs):
    """A font whose glyphs are three rows of four pixels, each row a hex digit."""
    body = "".join(f"STARTCHAR c\nENCODING {ord(character)}\nSWIDTH 500 0\nDWIDTH 5 0\n"
                   "BBX 4 3 0 0\nBITMAP\n" + "".join(f"{row}0\n" for row in rows) + "ENDCHAR\n"
                   for character, rows in sorted(glyphs.items()))
    return ("STARTFONT 2.1\nFONT test\nSIZE 4 75 75\nFONTBOUNDINGBOX 4 3 0 0\nSTARTPROPERTIES 5\n"
            'FONT_ASCENT 3\nFONT_DESCENT 0\nCHARSET_REGISTRY "ISO10646"\nCHARSET_ENCODING "1"\n'
            f'COPYRIGHT "A test"\nENDPROPERTIES\nCHARS {len(glyphs)}\n{body}ENDFONT\n')


class TextTest(SpratTest):
    def setUp(self):
        super().setUp()
        self.write("strings.csv", "key,en,ar\n")
        self.write("plain.font", PLAIN)

    def strings(self, languages, **rows):
        self.write("strings.csv", f"key\t{languages}\n".replace(",", "\t")
                   + "".join(f"{key}\t{row}\n" for key, row in rows.items()))

    def screen(self, code, *arguments):
        self.run_lua(f"cls() {code}", "--screenshot", "shot.png", *arguments, header=HEADER)
        return Image.open(self.folder / "shot.png").convert("L")

    def picture(self, code, *arguments):
        """What is drawn, cut to its edges, as rows of # and dots."""
        image = self.screen(code, *arguments)
        image = image.crop(image.getbbox())
        return ["".join(".#"[image.getpixel((x, y)) > 0] for x in range(image.width))
                for y in range(image.height)]

    def seen_order(self, key, values="nil"):
        return self.printed(f"""local pieces = text.glyphs("{key}", nil, {values})
            table.sort(pieces, function(a, b) return a.x < b.x end)
            for piece in all(pieces) do printh((piece.text:gsub("\\u{{200e}}", ""))) end""",
                            header=HEADER)


class Fonts(TextTest):
    def test_a_font_file_as_people_save_it_draws_the_same(self):
        for name, font in {"clean": SIGN, **as_people_save(SIGN)}.items():
            with self.subTest(name):
                self.write("sign.font", font)
                self.assertEqual(self.picture('text.print("TI", 0, 0, {font = "sign"})'),
                                 SIGN_PICTURE)

    def test_a_fault_in_a_font_is_named_with_its_line(self):
        for font, message in ((PLAIN + "T 4 0 3 #x#\n", ":4: this is not a glyph"),
                              (PLAIN + "T 1 0 1 #\nU+0054 1 0 1 #\n", ":5: U+0054 already has"),
                              (PLAIN + "box: 4 0 3 61\n", ":4: 'box' takes"),
                              ("sprat font 1\n", ":1: the font needs the size of its lines"),
                              ("sprat font 2\n", ":1: this is font format 2")):
            self.write("bad.font", font)
            self.assertIn("bad.font" + message, self.sprat("check", "bad.font", status=1).stderr)

    def test_baking_takes_just_the_language_s_glyphs_from_the_first_font_that_has_each(self):
        self.strings("en,ja", k="A{n}\t魚{n|海}")
        self.write("a.bdf", bdf({"魚": "F9F", "A": "FFF", "山": "AAF"}))
        self.write("b.bdf", bdf({"魚": "111", "海": "842"}))
        done = self.sprat("font", "strings.csv", "a.bdf", "b.bdf", "--lang", "ja", "-o", "ja.font")
        self.assertIn("ja.font: 2 glyphs", done.stdout)
        self.assertIn("3 glyphs are missing: U+65E5 U+672C U+8A9E", done.stderr)
        self.assertIn("-- A test\n", (self.folder / "ja.font").read_text())
        self.assertEqual(self.picture('text.draw("k", 0, 0, 7, 1)', "--lang", "ja"),
                         ["####.#..", "#..#..#.", "####...#"])

    def test_a_bitmap_font_with_greys_is_inked_from_half_strength(self):
        self.strings("en", k="A")
        for bits, row in (2, "E4"), (4, "F870"), (8, "FF807F00"):
            self.write("a.bdf", bdf({"A": "XXX"}).replace("75 75", f"75 75 {bits}")
                       .replace("X0\n", row + "\n"))
            self.sprat("font", "strings.csv", "a.bdf", "-o", "a.font")
            self.assertEqual(self.picture('text.draw("k", 0, 0, 7)'), ["##"] * 3, bits)

    def bake_big_arabic(self, words, size=40):
        found = subprocess.check_output(["fc-match", "-f", "%{file}", "DejaVu Sans"], text=True)
        self.assertEqual(Path(found).name, "DejaVuSans.ttf")
        self.write("strings.csv", f"key,ar,font\nk,{words},big\n")
        self.sprat("font", "strings.csv", found, "--name", "big", "--size", size, "-o", "big.font")

    def test_a_thin_stroke_is_not_lost_at_a_small_size(self):
        for size in range(8, 13):
            for letter in "اt1":
                with self.subTest(size=size, letter=letter):
                    (self.folder / "big.font").unlink(missing_ok=True)
                    self.bake_big_arabic(letter, size)
                    rows = self.picture('text.draw("k", 2, 2, 7)')
                    self.assertGreaterEqual(len(rows), size / 2)
                    self.assertTrue(all("#" in row for row in rows), rows)

    def test_an_arabic_vowel_stands_above_its_own_letter_in_any_font(self):
        self.bake_big_arabic("سَ")
        for font in ("big", ""):
            rows = self.picture(f'text.draw("k", 2, 9, {{font = "{font}"}})')
            letter = rows[rows.index("." * len(rows[0])):]
            self.assertLessEqual(rows[0].rindex("#"), max(row.rfind("#") for row in letter))

    def test_an_outline_font_gives_the_joined_forms_of_arabic(self):
        self.bake_big_arabic("بحر")
        self.assertEqual(sorted(line.split()[0] for line in
                                (self.folder / "big.font").read_text().splitlines()
                                if line.startswith("U+")), ["U+FE91", "U+FEA4", "U+FEAE"])
        rows = self.picture('text.draw("k", 2, 2, 7)', "--check-text")
        self.assertGreater(len(rows[0]), 50)
        self.assertTrue(all("#" in column for column in zip(*rows)), "the word has a gap")

    def test_baking_refuses_what_it_cannot_use_and_writes_nothing(self):
        self.strings("en", k="A")
        self.write("a.bdf", bdf({"A": "FFF"}))
        for words, message in ((["strings.csv", "plain.font"], "not a BDF, PCF, TTF"),
                               (["a.bdf", "a.bdf"], "no header names a language"),
                               (["strings.csv", "a.bdf", "--lang", "ko"], "no column for 'ko'"),
                               (["strings.csv", "a.bdf", "--name", "x"], "would have no glyphs")):
            self.assertIn(message, self.sprat("font", *words, "-o", "out.font", status=1).stderr)
        self.assertFalse((self.folder / "out.font").exists())


class Layout(TextTest):
    def test_lines_break_at_spaces_and_between_cjk_but_not_before_its_stops(self):
        self.write("plain.font", PLAIN + "".join(f"{c} 4 0 1 ###\n" for c in "abc!-«»あ海。「」가나"))
        for words, lines in (("aa bb  cc", ["aa", "bb", "cc"]), ("a bb-cc", ["a", "bb-", "cc"]),
                             ("a bb !", ["a", "bb !"]), ("aaaaaa", ["aaaa", "aa"]),
                             ("あ海あ海。あ", ["あ海あ", "海。あ"]), ("あああ「海」", ["あああ", "「海」"]),
                             ("가나 가나나", ["가나", "가나나"]), ('"a\n\nb"', ["a", "", "b"]),
                             ("a\u2028b\u2029c", ["a", "b", "c"]), ("a « b", ["a", "« b"])):
            self.strings("en", k=words)
            self.assertEqual(self.printed('foreach(text.wrap("k", {width = 16}), printh)',
                                          header=HEADER), lines)

    def test_start_and_end_follow_the_direction(self):
        self.strings("en,ar", k="I\tI")
        for language, align, left in (("en", "start", 10), ("en", "end", 57), ("ar", "start", 57),
                                      ("ar", "end", 10), ("ar", "left", 10), ("en", "centre", 33)):
            code = f'text.draw("k", 10, 0, {{width = 50, align = "{align}"}})'
            self.assertEqual(self.screen(code, "--lang", language).getbbox(),
                             (left, 1, left + 3, 8))

    def test_an_outline_and_a_shadow_surround_the_ink_within_the_clip(self):
        code = 'camera(-5, 0) clip(0, 0, 6, 128) text.print(".", 0, 0, {outline = 8, shadow = 12})'
        self.assertEqual(self.screen(code).getbbox(), (4, 6, 6, 10))

    def test_arabic_comes_as_words_from_the_right_with_digits_and_latin_in_order(self):
        self.strings("ar", k="سمك 12 Go بحر", named="{a} و {b}")
        self.assertEqual(self.seen_order("k"), ["بحر", "G", "o", "1", "2", "سمك"])
        self.assertEqual(self.seen_order("named", '"A!\\u{202e}", -3'), ["-", "3", "و", "A", "!"])

    def test_a_value_takes_no_direction_from_the_next(self):
        self.strings("ar", k="{a} {b}")
        self.assertEqual(self.seen_order("k", '-3, "بحر"'), ["بحر", "-", "3"])

    def test_marks_of_direction_may_nest_to_any_depth(self):
        self.run_lua("""local marks = split("2066,2067,2068,2069,202a,202b,202c,202e,200d,28,29,"
                                            .. "61,628,64e,31,662,20,9", ",", false)
            for _ = 1, 500 do
              local few, chosen = {}, {}
              for i = 1, 2 + rnd(8) do few[i] = utf8.char(tonumber(rnd(marks), 16)) end
              for i = 1, 600 do chosen[i] = rnd(few) end
              text.print("ب" .. table.concat(chosen), 0, 0, {width = 60})
            end""", header=HEADER)

    def test_a_carriage_return_changes_no_order_and_arabic_numbers_run_leftwards(self):
        self.strings("ar")
        self.assertEqual(self.picture('text.print("سمك\\rGo بحر!", 0, 0)'),
                         self.picture('text.print("سمكGo بحر!", 0, 0)'))
        self.strings("en", k="١ ٢")
        self.assertEqual(self.seen_order("k"), ["٢", "١"])

    def test_printing_the_pieces_gives_the_picture_of_the_whole(self):
        self.strings("ar", k="السلام (Sprat (2) ok) لاعب، 3.5؟")
        pieces = """for piece in all(text.glyphs("k", {width = 90})) do
                      text.print(piece.text, piece.x, piece.y + 9) end"""
        self.assertEqual(self.picture(pieces), self.picture('text.draw("k", 0, 9, {width = 90})'))

    def test_drawing_makes_no_garbage(self):
        self.strings("en,ar", k="{name} has {n|# crab|# crabs}\t{name} عنده {n}")
        code = """local style = {width = 40, outline = 0, colour = {7, 9}}
            local values, before = {name = "A", n = 0}, nil
            collectgarbage("stop")
            for n = 0, 200 do
              values.n = n
              text.draw("k", 0, 0, style, values) text.draw("k", 0, 0, 7, "Ada", n / 3)
              before = before or collectgarbage("count")
            end
            printh(collectgarbage("count") - before)"""
        for language in ("en", "ar"):
            self.assertEqual(self.printed(code, "--lang", language, header=HEADER), ["0"])

    def test_any_mixture_of_scripts_and_controls_wraps_without_losing_a_character(self):
        chance = random.Random(7)
        alphabet = "ab 1-(لاب َ海。가\u200b\u200f\u202b\u202c\u0301"
        rows = {f"k{i}": "a" + "".join(chance.choices(alphabet, k=30)) + "b" for i in range(150)}
        self.strings("ar", **rows)
        self.run_lua("""for i = 0, 149 do
              local key, style = "k" .. i, {width = 1 + i % 40, outline = 1}
              local function bare(words) return (words:gsub("\\u{200b}", ""):gsub(" ", "")) end
              assert(bare(table.concat(text.wrap(key, style))) == bare(text.get(key)), key)
              text.draw(key, i - 20, 1e9 * (i % 3 - 1), style) text.glyphs(key, style)
              text.print(text.get(key):sub(2, i // 3) .. "\\u{2067}\\xff\\0", 0, 0, style)
            end""", header=HEADER)


class Overflow(TextTest):
    def test_each_misfit_is_reported_once_and_fails_the_run(self):
        self.strings("en", fits="II", edge="II", wide="II", word="II", high="I I", glyph="魚")
        code = """function _draw()
            text.draw("fits", 121, 0, {width = 7, height = 10}) text.draw("edge", 122, 0)
            text.draw("fits", 200, 0, {moving = true}) text.draw("word", 0, 0, {width = 6})
            text.draw("wide", 0, 0, {width = 6, wrap = false}) text.draw("glyph", 0, 0)
            text.draw("high", 0, 0, {width = 6, height = 19}) text.print("up", 0, -4) end"""
        self.run_lua(code, "--frames", 4, header=HEADER)
        report = self.error(code, "--frames", 4, "--check-text", header=HEADER)
        self.assertEqual(report.splitlines(), [
            "strings.csv:3: 'edge' in en overflows the screen by 1 pixel",
            "strings.csv:5: 'word' in en overflows its box: a word is wider than the 6 pixels",
            "strings.csv:4: 'wide' in en overflows its box: it is 7 pixels wide, and has 6",
            "strings.csv:7: 'glyph' in en has a missing glyph, U+9B5A; bake it with 'sprat font'",
            "strings.csv:6: 'high' in en overflows its box: it is 20 pixels high in 2 lines, and "
            "has 19",
            "test.cart:9: 'up' in en overflows the screen by 1 pixel"])


class PauseMenu(TextTest):
    IDLE = "text.language() function _update60() end"

    def test_it_is_in_each_of_the_twelve_languages_without_any_font_in_the_cart(self):
        self.strings(",".join(LANGUAGES + ["fi"]))
        menus = [self.screen(self.IDLE, "--lang", code, "--check-text", "--frames", 3,
                             "--press", "1:pause").tobytes() for code in LANGUAGES + ["fi"]]
        self.assertEqual(len(set(menus)), 12)
        self.assertEqual(menus[-1], menus[0])

    def test_it_translates_the_names_of_keys_and_they_fit(self):
        def page(language, place):
            presses = ["pause", "down", "down", "down", "o", *["down"] * place, "o"]
            spec = ",".join(f"{1 + 2 * i}:{press}" for i, press in enumerate(presses))
            return self.screen(self.IDLE, "--lang", language, "--check-text", "--frames", 18,
                               "--press", spec)
        self.strings(",".join(LANGUAGES))
        for language in LANGUAGES:
            page(language, 0)
            page(language, 2)
        left_shift = (70, 62, 120, 74)
        self.assertNotEqual(page("fr", 1).crop(left_shift), page("en", 1).crop(left_shift))

    def test_in_arabic_left_raises_the_volume(self):
        def menu(language, *presses):
            spec = ",".join(f"{5 + 2 * i}:{press}" for i, press in enumerate(presses))
            return self.screen(self.IDLE, "--lang", language, "--frames", 12,
                               "--press", "1:pause,3:down," + spec).tobytes()
        for language, more, less in (("en", "right", "left"), ("ar", "left", "right")):
            self.assertEqual(menu(language, less, more), menu(language, more))
            self.assertNotEqual(menu(language, less), menu(language, more))

    def test_a_long_menu_scrolls_and_a_long_entry_is_reported(self):
        code = self.IDLE + ' for i = 1, 5 do menuitem(i, ("m"):rep(4 * i)) end printh("start")'
        done = self.run_lua(code, "--frames", 12, "--press", "1:pause,3:up", "--check-text",
                            "--point", "6:64x106+left", header=HEADER, status=1)
        self.assertEqual(done.stdout.split(), ["start", "start"])
        self.assertRegex(done.stderr, r"^the pause menu: 'm{20}' in en overflows its box[^\n]*\n$")


if __name__ == "__main__":
    unittest.main()
