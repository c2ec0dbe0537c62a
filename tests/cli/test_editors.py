"""Making and debugging a cart in a real window, and what `run` offers an outside editor."""

import re
import signal
import subprocess
import unittest

from desktop import wait_for
from PIL import Image
from support import FROZEN, SPRAT, SpratTest
from test_studio import StudioTest

RED, BLUE = (255, 0, 77), (41, 173, 255)


class Editors(StudioTest):
    def test_a_game_is_drawn_typed_mended_and_exported(self):
        self.edit("g.cart", "--tab", "sprite")
        self.keys("Right space shift+1")
        self.pointer((125, 75), "mousedown 1", (320, 75), "mouseup 1")
        self.keys("alt+3 Right space ctrl+shift+e Return alt+1 ctrl+a")
        self.enter("function _draw() map() printh('sees ' .. pget(9, 0) .. pgot(15, 1)) end")
        self.keys("ctrl+r")
        self.wait_for_log("g.cart:5: attempt to call a nil value (global 'pgot')")
        self.keys("ctrl+h")
        self.enter("pgot\tpget")
        self.keys("Escape Escape")
        self.wait_for_log("sees 78")
        self.keys("ctrl+s")
        self.finish()
        self.assertIn("__map__\n0001", self.text_of("g.cart"))
        with Image.open(self.folder / "g-map.png") as picture:
            self.assertEqual(picture.size, (1024, 2048))
            self.assertEqual(picture.convert("RGB").getpixel((15, 1)), RED)

    def test_esc_stops_an_endless_loop_under_a_breakpoint_and_at_the_prompt(self):
        self.cart("function _update()\n  printh('spins')\n  local n = 7 while true do end\nend\n"
                  "function unused()\n  cls()\nend")
        self.edit("test.cart")
        self.keys("ctrl+End Up Up F9 ctrl+r")
        self.desktop.xdotool("sleep", 0.5)
        self.keys("Escape")
        self.wait_for_log("test.cart:5: ")
        self.keys("F4")
        self.enter("repeat until false")
        self.desktop.xdotool("sleep", 0.5)
        self.keys("Escape")
        self.desktop.xdotool("sleep", 0.3)
        self.keys("F4")
        self.enter("printh('n is ' .. n)")
        self.finish()
        self.assertIn("n is 7", self.log())

    def test_watch_swaps_art_and_code_in_place_and_f5_replays_the_input(self):
        code = ("presses, frames = 0, 0\nfunction _update60()\n  frames = frames + 1\n"
                "  if btnp(4) then presses = presses + %s end\n"
                "  if frames %% 6 == 0 then "
                "printh('colour ' .. sget(0, 0) .. ' presses ' .. presses) end\nend\n")
        Image.new("RGB", (8, 8), RED).save(self.folder / "sprites.png")
        self.write("main.lua", code % 1)
        self.cart("require('main')", "include: main.lua\ninclude: sprites.png\n")
        self.launch("run", "test.cart", "--watch")
        for count in (1, 2):
            self.keys("z")
            self.wait_for_log(f"colour 8 presses {count}\n" * 2)
        Image.new("RGB", (8, 8), BLUE).save(self.folder / "sprites.png")
        self.wait_for_log("colour 12 presses 2\n")
        self.write("main.lua", code % "")
        self.wait_for_log("main.lua:4: ")
        self.write("main.lua", code % 10)

        def presses():
            return int(re.findall(r"presses (\d+)\n", self.log())[-1])

        wait_for(lambda: self.keys("z") or presses() >= 12, "a press")
        before = presses()
        self.keys("F5")
        wait_for(lambda: presses() % 10 == 0, "the replay")
        self.assertGreaterEqual(presses(), 30)
        self.assertLess(before, presses())
        self.finish()
        self.assertNotIn("colour 12 presses 0", self.log())


class Sheet(SpratTest):
    def colours(self, **options):
        return self.printed("printh(sget(0, 0) .. ' ' .. sget(1, 0) .. ' ' .. sget(2, 0))",
                            header="include: art/*.png\n", sections="__gfx__\n333\n", **options)

    def test_any_colour_type_is_fitted_to_the_palette(self):
        path = self.write("art/g.sprites.png", b"")
        for mode, pixels, expected in [
                ("RGB", [(250, 10, 70), BLUE], "8 12 0"),
                ("RGBA", [(*RED, 255), (*BLUE, 20)], "8 0 0"),
                ("L", [255, 190], "7 6 0"),
                ("LA", [(255, 0), (90, 255)], "0 5 0"),
                ("1", [0, 1], "0 7 0"),
                ("I;16", [190 * 257, 90 * 257], "6 5 0"),
                ("P", [RED, BLUE], "8 12 0")]:
            with self.subTest(mode):
                picture = Image.new(mode, (2, 1))
                for x, pixel in enumerate(pixels):
                    picture.putpixel((x, 0), pixel)
                picture.save(path)
                self.assertEqual(self.colours(), [expected])

    def test_a_frozen_cart_keeps_its_sheet_when_packed(self):
        self.sprat("pack", FROZEN / "v1-sheet/v1-sheet.cart", "-o", "packed.cart")
        for cart in (FROZEN / "v1-sheet/v1-sheet.cart", "packed.cart"):
            self.assertEqual(self.sprat("run", cart, "--headless").stdout, "8 12 0\n")

    def test_a_bad_sheet_is_refused_by_name_and_cause(self):
        path = self.write("sprites.png", b"")
        self.cart("", "include: *.png\n")
        Image.new("1", (20000, 20000)).save(path)
        huge = path.read_bytes()
        Image.effect_noise((64, 64), 90).save(path)
        whole = path.read_bytes()
        for content, cause in [(huge, "this picture is 20000x20000"),
                               (b"GIF89a", "this is not a PNG"),
                               (whole[:900], "this PNG is damaged (it is cut short)"),
                               (whole[:99] + bytes(9) + whole[108:], "this PNG is damaged")]:
            path.write_bytes(content)
            for command in (["check"], ["run", "--headless"]):
                self.assertIn("sprites.png: " + cause,
                              self.sprat(*command, "test.cart", status=1).stderr)
        self.write("other.sprites.png", whole)
        self.assertIn("both named", self.sprat("check", "test.cart", status=1).stderr)


class Headless(SpratTest):
    def test_the_monkey_leaves_a_replay_of_the_error_that_it_finds(self):
        code = ("x = 0 function _update() if btn(1) then x = x + 1 end\n"
                "if x > 50 and btnp(4) and btn(2) then "
                "error('fell at ' .. x .. ' ' .. rnd()) end end")
        found = self.error(code, "--monkey", "--seed", 5).splitlines()
        self.assertRegex(found[-1], r"^test-monkey-5\.replay: .* on frame \d+")
        self.assertEqual(self.error(code, "--monkey", "--seed", 5).splitlines(), found)
        self.assertNotEqual(self.error(code, "--monkey").splitlines()[0], found[0])
        self.assertEqual(self.error(code, "--replay", "test-monkey-5.replay").splitlines(),
                         found[:-1])

    def test_a_monkey_that_finds_nothing_stops_and_leaves_nothing(self):
        code = "n = 0 function _update60() n = n + 1 if n >= 18000 then printh(n) end end"
        self.assertEqual(self.printed(code, "--monkey"), ["18000"])
        self.assertEqual(list(self.folder.glob("*.replay")), [])

    def test_a_cart_that_opens_the_pause_menu_does_not_let_the_monkey_quit(self):
        code = ("n = 0 function _update60() n = n + 1 extcmd('pause')\n"
                "if n == 18000 then printh(n) end end")
        self.assertEqual(self.printed(code, "--monkey"), ["18000"])

    def test_watch_runs_again_after_each_save(self):
        self.cart("printh('first')")
        log = self.folder / "log"
        with open(log, "w") as out, subprocess.Popen(
                [SPRAT, "run", "test.cart", "--headless", "--watch", "--screenshot", "s.png"],
                cwd=self.folder, env=self.environment, stdout=out, stderr=out) as process:
            try:
                wait_for(lambda: "Watching" in log.read_text(), "the first run")
                self.cart("printh('second')")
                wait_for(lambda: "second" in log.read_text(), "the second run")
            finally:
                process.send_signal(signal.SIGINT)
        self.assertEqual(log.read_text().count("first"), 1)


if __name__ == "__main__":
    unittest.main()
