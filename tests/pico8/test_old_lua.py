"""Lua 5.2's ways, and the corners of PICO-8's machine that carts rely on."""

import unittest

from p8 import Pico8Test
from PIL import Image


class OldLua(Pico8Test):
    def test_pairs_reaches_what_is_appended_and_takes_nil(self):
        self.assertEqual(self.printed(
            "t={1} n=0 for k,v in pairs(t) do n+=v if(v<4) add(t,v+1)\nend\n"
            "for k in pairs(nil) do n=0 end printh(n)"), ["10"])

    def test_metamethods(self):
        self.assert_values(
            {"a==b, a==c, a!=c": "true false true", "1 ..a, a..2": "number number",
             "walk(setmetatable({},{__index={1,2}}))": "0",
             "walk(setmetatable({},{__ipairs=function() return ipairs{1,2,3} end}))": "3",
             "setmetatable({},less)<=setmetatable({},less)": "false"},
            "function yes() return true end less={__lt=yes}\n"
            "m={__eq=yes,__concat=function(x,y) return type(x==a and y or x) end}\n"
            "a,b=setmetatable({},m),setmetatable({},m)\n"
            "c=setmetatable({},{__eq=function() return true end})\n"
            "function walk(t) local n=0 for _ in ipairs(t) do n+=1 end return n end")

    def test_text_of_numbers_and_objects(self):
        self.assert_values({"0x0.fffa, 0x1.0006, 0x0.fff9": "1 1 0.9999",
                            "sub(tostr({},true),1,9), tostr({})": "table: 0x [table]"})

    def test_the_remainder_is_exact(self):
        self.assert_values({"5.5%2, -5.5%2, 7%0.75, -0x0.0001%3, 32767%7": "1.5 0.5 0.25 3 0"},
                           "")


class Machine(Pico8Test):
    def test_the_screen_mode_ignores_its_middle_bits(self):
        self.run_lua("poke(0x5f2c,0x43) rectfill(0,0,63,63,8)", "--screenshot", "a.png")
        self.assertEqual(Image.open(self.folder / "a.png").convert("RGB").getcolors(),
                         [(128 * 128, (255, 0, 77))])

    def test_a_menu_entry_is_given_every_button_that_chooses(self):
        self.assertEqual(self.printed(
            "menuitem(1,'a',function(b) printh(b) return true end) function _update() end",
            "--frames", 40, "--press", "5:pause,15:down,25:x,35:left"), ["112", "1"])

    def test_holding_pause_opens_the_menu_of_a_cart_that_takes_the_button(self):
        code = "n=0 function _update60() poke(0x5f30,1) n+=1 if(n==80) printh('ran on')\nend"
        self.assertEqual(self.printed(code, "--frames", 90, "--press", "5-20:pause"), ["ran on"])
        self.assertEqual(self.printed(code, "--frames", 90, "--press", "5-60:pause"), [])

    def test_files_beside_the_cart(self):
        self.write("data.p8.rom", bytes([9]).ljust(0x8000, b"\0"))
        self.write("notes.txt", "private")
        self.write(".hidden.p8", "")
        for revision in (2, 10):
            self.p8(f"printh({revision})", name=f"part-{revision}.p8")
        self.assertEqual(self.printed(
            "reload(0,0,1,'data.p8.rom') printh(@0) foreach(ls(),printh) printh(#ls('..'))\n"
            "load('#part')"),
            ["9", "data.p8.rom", "part-10.p8", "part-2.p8", "test.p8", "0", "10"])

    def test_a_rom_of_the_wrong_size_is_refused(self):
        self.write("a.p8.rom", b"short")
        self.assertIn("a.p8.rom: this has 5 bytes", self.sprat("run", "a.p8.rom", "--headless",
                                                               status=1).stderr)


if __name__ == "__main__":
    unittest.main()
