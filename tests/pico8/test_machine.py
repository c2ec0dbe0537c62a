"""What a PICO-8 cart finds beyond the native API, and what it cannot reach."""

import shutil
import unittest

from desktop import WindowTest, wait_for
from p8 import HEADER, Pico8Test
from PIL import Image
from support import FROZEN


class Memory(Pico8Test):
    def test_the_map_shares_the_sprite_sheet(self):
        self.assert_values({"@0x2001, @0x1000, sget(0,64), mget(0,64)": "5 7 7 0"},
                           "mset(1,0,5) mset(0,32,7) mset(0,64,9)")

    def test_reads_and_writes_follow_the_video_registers(self):
        self.assert_values({"a, b, c, @0, @0x8001, @0x6000": "7 7 9 0 9 0"}, """
            poke(0x5f55,0x80) pset(0,0,7) a=@0x6000 b=peek(0x8000)
            memset(0x6001,9,1) memcpy(0x4300,0x6001,1) c=@0x4300 poke(0x5f55,0x60)""")

    def test_calls_pass_over_what_native_ones_refuse(self):
        self.assert_values({
            "select('#',type()), #t, dget(3), select(1.5,'a')": "0 1 1.5 a",
            "cartdata'Any ID!', time(), rnd(0), rnd(-1)<32767": "false 0 0 true",
            "@0xffff, pget(6,3)..pget(6,2)..pget(7,3)": "4 770",
        }, """t={1} add(t) deli(t,nil) dset(3,1.5) menuitem(9,"x") memset(0x8000,4,0x8000)
              poke(0x5f36,2) circfill(3,3,2.5,7)""")


class Time(Pico8Test):
    def test_a_loop_that_never_flips_is_shown_and_sees_the_buttons(self):
        for loop in ("::_:: BODY goto _", "while true do BODY end",
                     "function _init() repeat BODY until false end"):
            with self.subTest(loop):
                code = loop.replace("BODY", "pset(0,0,8) if btn(4) then printh(t()) stop() end")
                self.assertEqual(self.printed(code, "--press", "11:o", "--screenshot", "a.png"),
                                 ["0.2"])
                self.assertEqual(Image.open(self.folder / "a.png").convert("RGB").getpixel((0, 0)),
                                 (255, 0, 77))

    def test_a_loop_is_shown_though_it_stops_flipping_or_never_comes_round(self):
        for code in ("flip() ::_:: for i=1,9999 do x=i end goto _",
                     "::_:: x=1 while(x>0) x=1\ngoto _"):
            with self.subTest(code):
                self.run_lua(code, "--frames", 6)

    def test_long_work_that_ends_takes_no_frames(self):
        self.assertEqual(self.printed("for i=1,300 do for j=1,3000 do x=j end end\n"
                                      "function _init() n=0 while(n<9999) n+=1\nprinth(t()) end",
                                      "--frames", 1), ["0"])

    def test_a_loop_that_uses_up_the_frame_ends(self):
        turns = int(self.printed("n=0 while(stat(1)<.5) n+=1\nprinth(n)")[0])
        # Half of an update at 30 a second, at 32 cycles for stat() and 10 to 20 for the rest.
        self.assertTrue(2**23 / 60 / 52 < turns < 2**23 / 60 / 42, turns)

    def test_drawing_sets_the_pace_of_a_cart_that_never_flips(self):
        code = "n=0 ::_:: cls() n+=1 if(t()>=1) printh(n) stop()\ngoto _"
        self.assertAlmostEqual(int(self.printed(code, "--frames", 90)[0]), 2**23 / 2048, delta=200)

    def test_a_cart_that_flips_keeps_its_rate_and_is_told_its_load(self):
        code = ("n=0 function _update60() for i=1,205 do cls() end n+=1\n"
                "if(n==30) printh(flr(stat(1))..' '..t()) end")
        self.assertEqual(self.printed(code, "--frames", 30), ["3 0.5"])

    def test_counting_cycles_leaves_a_last_label_outside_the_scope_of_locals(self):
        self.assertEqual(self.printed("do goto a local b ::a:: ::c:: end printh(stat(1)<1)"),
                         ["true"])

    def test_flip_keeps_the_rate_that_was_set(self):
        self.assertEqual(self.printed("flip() printh(t()) _set_fps(60) flip() printh(stat(8))"),
                         ["0.0333", "60"])

    def test_text_can_pause_and_play_notes(self):
        self.assertEqual(self.printed(
            'w=print("\\^d2ab\\^3",0,0) printh(w.." "..flr(t()*30+.5))\n'
            '?"\\as2i1v7c#3.e-"\nprinth(stat(46).." "..@0x42fd.." "..%0x42bc.." "..@0x42c0)'),
            ["8 8", f"63 2 {37 + (1 << 6) + (7 << 9)} {39 + 64}"])


class OtherCarts(Pico8Test):
    def test_load_passes_a_parameter_and_free_memory_and_leaves_a_way_back(self):
        self.p8("printh(stat(6)..stat(100)..@0x4300 ..@0x8000 ..@0 ..@0x5f25) extcmd'go_back'",
                "__gfx__\n1\n", name="levels/two.p8")
        self.assertEqual(self.printed("""
            if (@0x4300>0) printh("back") stop()
            printh(load("gone")) poke(0x4300,4) poke(0x8000,8) color(9)
            load("levels/two","home","hi")"""), ["false", "hihome4816", "back"])

    def test_reload_reads_only_pico8_carts_in_the_folder(self):
        for name in ("game/data.p8", "secret.p8"):
            self.p8("", "__gfx__\n5\n", name=name)
        self.write("game/native.cart", "sprat cart 1\n__gfx__\n5\n")
        (self.folder / "game/link.p8").symlink_to("../secret.p8")
        self.p8("for name in all(split'../secret.p8,link,native,data.p8') do\n"
                "reload(0,0,1,name) printh(@0) end", name="game/a.p8")
        done = self.sprat("run", "game/a.p8", "--headless")
        self.assertEqual(done.stdout.split(), ["0", "0", "0", "5"])
        self.assertIn("only from its own folder", done.stderr)

    def test_cstore_goes_to_the_save_data_and_nothing_else_is_written(self):
        cart = self.p8("""printh(@0) poke(0,@0+1) cstore() cstore(0,0,1,"../new.p8")
            reload(1,0,1,"../new.p8") printh(@1,"log") printh("x","@clip") printh(stat(4))
            extcmd"screen" extcmd"folder" serial(0x807,0,9) save"copy" export"a.png" """)
        before = cart.read_bytes()
        for expected in ("0 1 x", "1 2 x"):
            done = self.sprat("run", cart, "--headless", "--save-dir", "saves")
            self.assertEqual(done.stdout.split(), expected.split())
        self.assertEqual(sorted(path.suffix for path in self.folder.rglob("*")
                                if "earlier" not in path.parts),
                         ["", ".cstore", ".p8"])
        self.assertEqual(cart.read_bytes(), before)

    def test_the_frozen_stored_data_is_read(self):
        (self.folder / "saves").mkdir()
        shutil.copy(FROZEN / "v1.cstore", self.folder / "saves/f9594925c4775dd8.cstore")
        done = self.sprat("run", FROZEN / "v1-stored.p8", "--headless", "--save-dir", "saves")
        self.assertEqual(done.stdout, "7\n")


class Input(Pico8Test):
    def test_the_mouse_keeps_its_place_and_can_press_buttons(self):
        self.assertEqual(self.printed(
            "poke(0x5f2d,3) function _update60() printh(stat(32)..stat(34)..stat(38)..btn()) end",
            "--frames", 3, "--point", "1:10x20,2:13x20+left"), ["10000", "131332", "13000"])

    def test_the_frozen_replay_brings_its_keys_date_and_sound(self):
        done = self.sprat("run", FROZEN / "v1-typed.p8", "--headless", "--replay",
                          FROZEN / "v1-typed.replay")
        self.assertEqual(done.stdout.splitlines(), ["atrue2024-3-1 0 23", "★false2024-3-1 0 23"])


class Keyboard(WindowTest):
    def test_typing_reaches_a_cart_that_asks_and_its_replay(self):
        self.write("a.p8", HEADER + """__lua__
            function _update60()
             if (btnp(0)) poke(0x5f2d,1)
             if (@0x5f2d>0 and not said) said=1 printh"listening"
             if (stat(30)) printh("got "..ord(stat(31)))
            end""")
        self.launch("a.p8", "--record", "play")
        self.keys("j Left")
        self.wait_for_log("listening")
        wait_for(lambda: self.keys("k") or "got 107" in self.log(), "a letter")
        self.keys("BackSpace")
        self.wait_for_log("got 8")
        self.finish()
        typed = [line for line in self.log().splitlines() if line.startswith(("got", "listening"))]
        self.assertNotIn("keys=13", (self.folder / "play").read_text())
        self.assertEqual(self.sprat("run", "a.p8", "--headless", "--replay", "play")
                         .stdout.splitlines(), typed)


if __name__ == "__main__":
    unittest.main()
