"""sprat_libretro.so, frame by frame and then in RetroArch."""

import subprocess
import time
import unittest
import wave

import numpy as np
from desktop import WindowTest, wait_for
from frontend import ANALOG, MOUSE, POINTER, Frontend
from PIL import Image
from support import BUILD, FROZEN, ROOT, SpratTest

CORE = BUILD / "sprat_libretro.so"
P8_HEADER = "pico-8 cartridge // http://www.pico-8.com\nversion 41\n__lua__\n"
COUNTER = """
    n, trail = 0, {}
    function _update60() n = n + 1 trail[n % 50] = rnd(128) if btnp(4) then n = n + 1000 end end
    function _draw() cls() print(n) for y, x in pairs(trail) do pset(x, y + 20, 7) end end"""


def setUpModule():
    subprocess.run(["cmake", "--build", BUILD, "--target", "sprat_libretro"], check=True,
                   stdout=subprocess.DEVNULL)


class Core(SpratTest):
    def setUp(self):
        super().setUp()
        self.frontend = Frontend(CORE, self.folder / "saves")
        self.addCleanup(self.frontend.core.retro_deinit)

    def load(self, path):
        self.frontend.core.retro_unload_game()
        self.assertTrue(self.frontend.load(path), self.frontend.messages)
        return self.frontend

    def run_until(self, text):
        wait_for(lambda: self.frontend.run(10) or text in str(self.frontend.lines
                                                              + self.frontend.messages), text)

    def test_pictures_and_sound_are_the_players(self):
        self.write("tune.song", (FROZEN / "v1.song").read_bytes())
        cart = self.cart("music('tune') function _draw() cls(1) circfill(t() * 60, 64, 9, 8) "
                         "end", "include: tune.song\n")
        self.sprat("run", cart, "--headless", "--frames", 30, "--screenshot", "a.png", "--wav",
                   "a.wav")
        self.load(cart).run(30)
        self.assertEqual(self.frontend.picture.tobytes(),
                         Image.open(self.folder / "a.png").convert("RGB").tobytes())
        with wave.open(str(self.folder / "a.wav")) as file:
            expected = np.frombuffer(file.readframes(-1), np.int16).astype(int)
        heard = np.frombuffer(self.frontend.sound, np.int16)
        self.assertGreater(abs(expected).max(), 1000)
        self.assertLessEqual(abs(heard - expected).max(), 2)

    def test_each_kind_of_cart_opens_and_a_bad_one_says_why(self):
        for name in "v1.cart", "v1.p8", "v1.p8.png":
            self.load(FROZEN / name).run(3)
        self.frontend.core.retro_unload_game()
        self.assertFalse(self.frontend.load(self.write("photo.png", "not a cart")))
        self.assertIn("photo.png:1", self.frontend.messages[-1])

    def test_pads_sticks_the_pointer_and_the_keyboard_reach_the_cart(self):
        frontend = self.load(self.write("in.p8", P8_HEADER + """
            poke(0x5f2d, 1)
            function _update60()
              for p = 0, 7 do for b = 0, 5 do if (btnp(b, p)) printh(p .. ":" .. b)
              end end
              if (stat(34) > 0) printh(stat(32) .. "," .. stat(33) .. " " .. stat(34))
              if (stat(30)) printh("typed " .. stat(31) .. " " .. tostr(stat(28, 20)))
            end"""))
        for button, port in ("left", 0), ("b", 0), ("a", 1), ("down", 7):
            frontend.press(button, port)
        for held in ({(2, ANALOG, 0, 0): 30000},
                     {(0, POINTER, 0, 0): -0x7fff, (0, POINTER, 0, 1): 0x7fff,
                      (0, POINTER, 0, 2): 1, (0, MOUSE, 0, 3): 1}, {}):
            frontend.held = held
            frontend.run()
        frontend.key(True, ord("q"), ord("q"), 0)
        frontend.key(False, ord("q"), 0, 0)
        frontend.run(2)
        self.assertEqual(frontend.lines,
                         ["0:0", "0:4", "1:5", "7:3", "2:1", "0,127 3", "typed q true"])

    def test_a_cart_gets_unicode_text_and_the_date(self):
        frontend = self.load(self.cart("""
            printh(calendar.date().year)
            function _update60()
              local typed = keyboard.typed()
              if typed ~= "" then printh(typed) end
            end"""))
        frontend.run(2)
        frontend.key(True, 0, ord("ñ"), 0)
        frontend.run(2)
        self.assertEqual(frontend.lines, [str(time.localtime().tm_year), "ñ"])

    def test_saves_go_to_the_frontends_folder_and_one_cart_loads_another(self):
        self.write("two.p8", P8_HEADER + 'cartdata("visits") dset(0, dget(0) + 1) '
                   'printh(stat(6) .. dget(0)) function _draw() end')
        first = self.write("one.p8", P8_HEADER + 'load("two.p8", nil, "visit ")')
        for _ in range(2):
            self.load(first).run(3)
        self.assertEqual(self.frontend.lines, ["visit 1", "visit 2"])
        self.assertTrue((self.folder / "saves/sprat-saves/visits.cartdata").exists())

    def pictures(self, count):
        return [self.frontend.run() or self.frontend.picture.tobytes() for _ in range(count)]

    def test_states_load_in_any_order_and_after_a_reset(self):
        frontend = self.load(self.cart(COUNTER))
        self.assertTrue(frontend.quirks & 1 << 4, "declared as lasting one run")
        saved = []
        for _ in range(3):
            frontend.press("b")
            saved.append((frontend.save_state(), self.pictures(20)))
        self.assertEqual(len({len(state) for state, _ in saved}), 1)
        for index in 0, 2, 1, 2, 0:
            state, expected = saved[index]
            self.assertTrue(frontend.load_state(state))
            self.assertEqual(self.pictures(20), expected)
            frontend.press("b")
            if index == 1:
                frontend.core.retro_reset()
                frontend.run(5)

    def test_a_damaged_or_old_state_is_refused_and_the_game_goes_on(self):
        frontend = self.load(self.cart(COUNTER))
        state = frontend.save_state()
        changed = state[:5000] + bytes([state[5000] ^ 1]) + state[5001:]
        self.assertFalse(frontend.load_state(changed))
        self.assertFalse(frontend.load_state(state[:5000]))
        for _ in range(9):
            frontend.core.retro_reset()
            frontend.run()
            frontend.save_state()
        self.assertFalse(frontend.load_state(state))
        self.assertFalse(self.load(self.folder / "test.cart").load_state(state))
        for message, cause in zip(frontend.messages, ("damaged", "damaged", "restarts", "run"),
                                  strict=True):
            self.assertIn(cause, message)
        self.assertEqual(len(set(self.pictures(3))), 3)

    def test_a_stuck_cart_holds_nothing_up_and_can_be_stopped_and_run_again(self):
        frontend = self.load(self.cart("printh('start')\n"
                                       "function _update60() while btn(4) do end end"))
        frontend.press("b")
        self.run_until("Start stops it")
        frontend.press("start")
        self.run_until("test.cart:4: the cart was stopped here")
        frontend.press("start")
        self.assertEqual(frontend.lines.count("start"), 2)
        # It is closed while it is stuck.
        frontend.press("b")

    def test_quit_in_the_pause_menu_ends_the_frontends_game(self):
        frontend = self.load(self.cart(COUNTER))
        for button in "start", "down", "down", "b":
            self.assertFalse(frontend.has_shut_down)
            frontend.press(button)
        self.assertTrue(frontend.has_shut_down)


class RetroArch(WindowTest):
    def launch_retroarch(self, cart):
        settings = {"video_driver": "sdl2", "input_driver": "sdl2", "audio_driver": "null",
                    "menu_driver": "rgui", "video_font_enable": "false", "rewind_enable": "true",
                    "savefile_directory": self.folder, "savestate_directory": self.folder,
                    "libretro_directory": BUILD, "libretro_info_path": BUILD,
                    "core_info_cache_enable": "false", "pause_nonactive": "false",
                    "quit_press_twice": "false", "config_save_on_exit": "false",
                    "suspend_screensaver_enable": "false", "vrr_runloop_enable": "true",
                    "builtin_imageviewer_enable": "false"}
        config = self.write("retroarch.cfg", "".join(f'{k} = "{v}"\n' for k, v in settings.items()))
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
        self.launch("--config", config, "--verbose", "-L", CORE, cart, program="retroarch")

    def hold(self, key, until):
        self.desktop.xdotool("keydown", key)
        wait_for(until, f"what {key} does")
        self.desktop.xdotool("keyup", key)

    def wait_for_colour(self, colour):
        return lambda: self.desktop.picture().getpixel((400, 300)) == colour

    def test_it_plays_saves_rewinds_and_quits_while_the_cart_is_stuck(self):
        blue, red = (0x29, 0xad, 0xff), (0xff, 0x00, 0x4d)
        self.launch_retroarch(self.cart("""
            colour = 12
            function _update60()
              if btnp(1) then colour = 8 store.save("best", 8) end
              if btn(2) then printh("stuck") while true do end end
            end
            function _draw() cls(colour) end""", "id: paint\n"))
        is_blue, is_red = self.wait_for_colour(blue), self.wait_for_colour(red)
        wait_for(is_blue, "the cart's picture")
        self.hold("F2", (self.folder / "test.state").exists)
        self.hold("Right", is_red)
        self.hold("r", is_blue)
        self.hold("Right", is_red)
        self.hold("F4", is_blue)
        self.hold("Right", is_red)
        self.hold("Up", lambda: "Start stops it" in self.log())
        self.hold("Escape", lambda: self.process.poll() is not None)
        self.assertEqual(self.process.returncode, 0, self.log())
        self.assertIn("best", (self.folder / "sprat-saves/paint.store").read_text())

    def test_a_picture_of_a_cart_plays_with_the_image_viewer_off(self):
        self.write("red.p8", "pico-8 cartridge\nversion 42\n__lua__\nfunction _draw() cls(8) end\n")
        self.sprat("export", "red.p8", "-o", "red.p8.png")
        self.launch_retroarch(self.folder / "red.p8.png")
        wait_for(self.wait_for_colour((0xff, 0x00, 0x4d)), "the cart's picture")

    def test_the_game_plays(self):
        self.launch_retroarch(ROOT / "carts/curious-fishing.cart")
        wait_for(lambda: len(self.desktop.picture().crop((300, 200, 500, 400)).getcolors(1 << 16))
                 > 3, "the title screen")
        self.hold("Escape", lambda: self.process.poll() is not None)
        self.assertNotIn("[libretro ERROR]", self.log())


if __name__ == "__main__":
    unittest.main()
