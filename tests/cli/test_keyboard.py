"""The keyboard and the date, as a native cart sees them."""

import calendar
import random
import time
import unittest

from desktop import WindowTest
from support import FROZEN, SpratTest


class Recorded(SpratTest):
    def replayed(self, code, *lines):
        """What a cart that draws nothing prints on that input."""
        start = "sprat replay 1\nframes: 8\n0 picture=6c77be94"
        self.write("in.replay", "\n".join([start, *lines, "end"]))
        return self.printed(code, "--replay", "in.replay")

    def test_the_frozen_replay_types_a_name_and_gives_its_date(self):
        done = self.sprat("run", FROZEN / "v1-keyboard.cart", "--headless",
                          "--replay", FROZEN / "v1-keyboard.replay")
        self.assertEqual(done.stdout, "Zoë enter 2027 9 7\n")

    def test_a_tap_between_two_updates_is_seen_once(self):
        code = """function _update()
          printh(tostr(keyboard.down("Shift")) .. " " .. tostr(keyboard.pressed()) .. " "
                 .. tostr(keyboard.released("rshift")))
        end"""
        self.assertEqual(self.replayed(code, "2 keys=229", "3 keys=none")[:3],
                         ["false [nil] false", "true rshift true", "false [nil] false"])

    def test_typed_text_has_no_control_codes(self):
        code = "function _update() local t = keyboard.typed() if t ~= '' then printh(t) end end"
        self.assertEqual(self.replayed(code, "2 typed=97+8+13", "3 typed=26085"), ["a日"])

    def test_backspace_stops_at_an_empty_line_and_enter_ends_the_typing(self):
        code = """local line, done = "é"
        function _update60()
          line, done = keyboard.edit(line)
          if done then printh(line) end
        end"""
        self.assertEqual(self.replayed(code, "2 typed=8+8+8+111+107+13+120"), ["ok"])

    def test_the_loop_of_pico8_ends(self):
        code = "poke(0x5f2d, 1) function _update() while stat(30) do printh(stat(31)) end end"
        self.assertEqual(self.replayed(code, "3 typed=65+233"), ["A", "é"])

    def test_a_wrong_name_gets_the_nearest(self):
        self.assertIn("no key called 'spaec'; did you mean 'space'?",
                      self.error("keyboard.down('spaec')"))

    def test_dates_agree_with_the_c_library(self):
        luck = random.Random(1)
        moments = [0, 951782400, calendar.timegm((2100, 3, 1, 0, 0, 0)), 253402300799,
                   *(luck.randrange(1 << 33) for _ in range(50))]
        printed = self.printed(f"""for _, moment in ipairs({{{str(moments)[1:-1]}}}) do
          local d = calendar.date(moment, true)
          printh(table.concat({{d.year, d.month, d.day, d.hour, d.minute, d.second, d.weekday - 1,
                                d.yearday}}, " "))
        end""")
        self.assertEqual(printed, [" ".join(map(str, time.gmtime(m)[:8])) for m in moments])

    def test_only_a_cart_that_reads_the_date_leaves_it_in_a_replay(self):
        for code, has_clock in (("cls()", False), ("printh(stat(90))", True)):
            self.run_lua(code, "--record", "out.replay")
            self.assertEqual("clock:" in (self.folder / "out.replay").read_text(), has_clock)


class Typed(WindowTest):
    def test_a_name_is_typed_without_pressing_buttons_and_replays(self):
        self.cart("""local name, done = "", false
        function _update60()
          if not done then
            local before = name
            name, done = keyboard.edit(name)
            if name ~= before and #name == 4 then printh("full") end
            if #name < #before then printh("erased") end
            if done then printh(name .. " " .. calendar.seconds()) end
          end
          if btnp() ~= 0 then printh("button " .. btnp()) end
        end
        function _draw() cls() print(name) end""")
        self.launch("run", "test.cart", "--record", "typed.replay")
        # Keys that a busy machine puts in one frame with typing would count as typing too.
        for keys, line in {"Z p x x": "full", "BackSpace": "erased", "Left": "button 1",
                           "Return": "Zpx", "z": "button 16"}.items():
            self.keys(keys)
            self.wait_for_log(line)
        self.finish()
        lines = self.log().splitlines()
        self.assertEqual([line.split()[0] for line in lines],
                         ["full", "erased", "button", "Zpx", "button"])
        self.assertAlmostEqual(int(lines[3].split()[1]), time.time(), delta=60)
        again = self.sprat("run", "test.cart", "--headless", "--replay", "typed.replay")
        self.assertEqual(again.stdout.splitlines(), lines)

    def test_a_cart_that_never_asks_leaves_no_keys_in_its_replay(self):
        self.cart("function _update60() if btnp(4) then printh('pressed') end end")
        self.launch("run", "test.cart", "--record", "typed.replay")
        self.keys("h u s h z")
        self.wait_for_log("pressed")
        self.finish()
        self.assertNotRegex((self.folder / "typed.replay").read_text(), "keys=|typed=")


if __name__ == "__main__":
    unittest.main()
