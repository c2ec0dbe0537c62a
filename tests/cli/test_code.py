"""`load`, PICO-8's symbols in native code, and the slips that `sprat check` finds."""

import unittest

from support import FROZEN, ROOT, SpratTest


class Load(SpratTest):
    def test_text_is_loaded_as_lua_would(self):
        self.assertEqual(self.printed("""
          printh(load("return 1 + ...")(2))
          local pieces = {"return ", "'a", "b'"}
          printh(load(function() return deli(pieces, 1) end)())
          local own = {x = 4}
          load("x += 1", "sum", "t", own)()
          printh(own.x .. " " .. tostring(x))
          printh(select(2, load("x =", "=mine")))
          printh(select(2, load(function() return {} end)))
        """), ["3", "ab", "5 nil", "mine:1: unexpected symbol near <eof>",
               "reader function must return a string"])

    def test_compiled_code_is_refused(self):
        for call in ('load("\\27Lua", "x", "bt")', 'load("\\27Lua")', 'load("return", "x", "b")'):
            self.assertEqual(self.printed(f"printh(tostring(({call})))"), ["nil"])

    def test_loaded_text_stays_in_the_sandbox_and_can_be_stopped(self):
        self.assertEqual(self.printed("printh(tostring(load('return io or os')()))"), ["nil"])
        for code in ("load('while true do end')()", "load(function() while true do end end)"):
            self.assertIn("test.cart:3:", self.error(code, "--timeout", 0.1))

    def test_an_error_in_loaded_text_is_placed_at_its_caller(self):
        message = self.error("local f = load('\\n\\n\\n\\nerror(\"no\")', '@test.lua')\nf()")
        self.assertRegex(message, r"^test\.cart:4: .*no\n  line 5 of text given to load")

    def test_a_cart_that_has_its_own_use_for_a_name_finds_it_nil(self):
        for name in "calendar gfx keyboard load tilemap".split():
            self.write("own.lua", f"{name} = {name} or 'mine'")
            self.assertEqual(self.printed(f"require('own') printh({name})",
                                          header="include: own.lua\n"), ["mine"])
        self.assertEqual(self.printed("local t = {load = 1} t.load = 2 local keyboard = keyboard\n"
                                      "printh(type(load) .. type(keyboard))"), ["functiontable"])


class Symbols(SpratTest):
    def test_buttons_and_patterns_are_numbers(self):
        self.assertEqual(self.printed("printh(table.concat({⬅️, ➡️, ⬆️, ⬇️, 🅾️, ❎, ▒}, ' '))"),
                         ["0 1 2 3 4 5 23130.5"])

    def test_escapes_are_control_codes_and_lines_stay_right(self):
        self.assertEqual(self.printed(r'printh(("\^w\#1\\^"):byte(1, -1) .. #"\^w\#1\\^")'), ["66"])
        self.assertIn("test.cart:5:", self.error('print("\\^w")\n\nerror("here")'))


class Habits(SpratTest):
    def test_a_form_from_another_language_is_told_what_to_write(self):
        advice = {"if (a) b = 1": "if a then b end", "if a = 1 then end": "write == to compare",
                  "?'hi'": "write print(a)", "a = 5 \\ 2": "a // b", "; // note": "with --",
                  "a = b && c": "'and'", "a = b || c": "'or'", "a = !b": "'not'", "a++": "a += 1",
                  "print(“hi”)": "curly quotes", "local\u00a0a": "no-break spaces",
                  "café = 1": "accents"}
        for before in ("z = 0", "z = 0 z += 1"):
            for code, words in advice.items():
                with self.subTest(before=before, code=code):
                    message = self.error(f"{before}\n{code}")
                    self.assertRegex(message, r"^test\.cart:4: ")
                    self.assertIn(words, message)


class Slips(SpratTest):
    def warnings(self, code, header=""):
        self.cart(code, header)
        return [line.split(": warning: ")
                for line in self.sprat("check", "test.cart").stderr.splitlines()]

    def test_a_misspelt_global_sound_and_function_are_named(self):
        self.write("jump.sfx", (FROZEN / "v1.sfx").read_bytes())
        self.write("hero.lua", "\n\nbullets -= 1 audio.volum('music') os.time()")
        self.assertEqual(
            self.warnings('local score = 0\nscore = scroe + scroe sfx("jmup") sfx("jump")',
                          "include: jump.sfx\ninclude: hero.lua\n"),
            [["test.cart:6", "'scroe' is read, but nothing sets it; did you mean 'score'?"],
             ["test.cart:6", "'jmup' is not one of the cart's songs or sounds; "
                             "did you mean 'jump'?"],
             ["hero.lua:3", "'bullets' is read, but nothing sets it"],
             ["hero.lua:3", "'audio.volum' does not exist; did you mean 'volume'?"],
             ["hero.lua:3", "'os' is not in a cart's sandbox"]])

    def test_an_update_that_the_faster_one_hides_is_named(self):
        self.assertEqual(
            self.warnings("function _update60() end\nfunction _update() end"),
            [["test.cart:4", "'_update' never runs, since the cart has '_update60'; "
                             "keep only one"]])
        self.assertEqual(self.warnings("function _update() end _update60 = _update"), [])

    def test_sound_code_gets_no_warning(self):
        for code in ("function _draw() print(later) end function _init() later = 1 end",
                     "_G.x = 1 print(x)", "_G['a' .. 1] = 1 print(a1)", "rawset(_G, 'x', 1) y = x",
                     "local function f(_ENV) return x end", "local f = loadstring or load",
                     "if os then os.time() end", "function math.clamp() end math.clamp()",
                     "local f = math.pow or print", "sfx('1') music(-1)",
                     "function sfx() end sfx('own')", "for k in pairs({}) do math[k] = 1 end "
                     "math.mine()", "a, b = 1, 2 print(b)", "goto done ::done::"):
            with self.subTest(code):
                self.assertEqual(self.warnings(code), [])

    def test_a_long_chain_of_conditions_is_checked(self):
        code = "local x = 1 if x then\n" + "elseif x then\n" * 5000 + "else y() end"
        self.assertEqual([place for place, _ in self.warnings(code)], ["test.cart:5004"])

    def test_the_shipped_carts_get_none(self):
        self.assertEqual(self.sprat("check", *ROOT.glob("carts/**/*.cart")).stderr, "")


if __name__ == "__main__":
    unittest.main()
