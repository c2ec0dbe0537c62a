"""Builds for other systems, and what each must share with the native program."""

import subprocess

from support import FROZEN, ROOT

GAME = ROOT / "carts/curious-fishing.cart"
MATHS = """
    local function show(...)
      for _, x in ipairs{...} do printh(("%a %.17g %s %5.2f"):format(x, x, x, x)) end
    end
    show(0.0, -0.0, 1.0, 0.1, 1e15, 1e100, 2^-1022, 2^-1074, 1/0, -1/0, 0.125, 2.5)
    show(tonumber("0x1.8p3"), tonumber("1e-320"), tonumber("0.30000000000000004"))
    printh(("%s %d %.3a %g %e %q"):format(0/0, math.mininteger, 0.1, 1e-5, 1e10, 0.3))
    for i = 1, 300 do
      local x = (math.random() - 0.5) * 2^(i % 24 - 8)
      show(math.sin(x), math.cos(x), math.tan(x), math.exp(x / 100), math.log(math.abs(x)),
           math.atan(x, 3), math.asin(x % 1), math.acos(x % 1), math.abs(x)^1.7, x % 0.3,
           math.sqrt(math.abs(x)), math.log(math.abs(x), 10), sin(x) + 0.0)
    end"""
# PICO-8's arithmetic goes by way of Lua's insides, whose layout depends on the system.
PICO8_MATHS = """pico-8 cartridge\nversion 41\n__lua__
    srand(1)
    local sum, point = 0, setmetatable({}, {__mul = function(_, b) return b + 1 end})
    for i = 1, 2000 do
      local a, b = rnd(400) - 200, rnd(6) - 3
      for x in all{a * b, a / b, a \\ b, a % b, a % 8, a & b, a >> 3, a <<> i, sin(a), atan2(a, b),
                   sqrt(a), flr(a), mid(a, b, 1), point * a, "2" * b} do sum = (sum <<> 1) + x end
      pset(a, b, i)
      if (i % 500 == 0) printh(tostr(sum, true) .. " " .. pget(a, b) .. " " .. tostr(stat(1), true))
    end
    printh(select(2, coresume(cocreate(function() return sum * nil end))))
"""


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def configure(system, *options):
    folder = ROOT / f"build-{system}"
    run("cmake", "-B", folder, "-G", "Ninja", "-DSPRAT_WERROR=ON",
        f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/console/ports/toolchains/{system}.cmake", *options)
    return folder


def configure_windows():
    """Call it before anything else configures that folder, so that all is compiled once."""
    configure("windows", "-DSPRAT_TESTS=ON", f"-DSPRAT_PLAYER_FOLDER={ROOT}/build/players/windows")


class SameAsNative:
    """For a SpratTest with a method `run_there(cart, *options)`, which runs the cart headless."""

    def test_the_games_replay_passes_with_the_same_sound_and_picture(self):
        cart, replay = (FROZEN / f"v1-curious-fishing.{end}" for end in ("cart", "replay"))
        options = "--replay", replay, "--frames", self.REPLAY_FRAMES
        self.sprat("run", cart, "--headless", *options, "--wav", "a.wav", "--screenshot", "a.png")
        self.run_there(cart, *options, "--wav", "b.wav", "--screenshot", "b.png")
        for ending in "wav", "png":
            here, there = ((self.folder / f"{name}.{ending}").read_bytes() for name in "ab")
            self.assertTrue(here == there, ending)

    def test_a_new_replay_passes(self):
        self.sprat("run", GAME, "--headless", "--monkey", "--frames", 600, "--record", "a.replay")
        self.run_there(GAME, "--replay", "a.replay")

    def test_luas_maths_and_numbers_as_text_are_the_same(self):
        expected = self.printed(MATHS)
        self.assertGreater(len(expected), 3900)
        lines = self.run_there(self.folder / "test.cart").stdout.splitlines()
        self.assertEqual([pair for pair in zip(lines, expected, strict=True)
                          if pair[0] != pair[1]][:8], [])

    def test_pico8s_maths_and_clock_are_the_same(self):
        expected = self.sprat(self.write("a.p8", PICO8_MATHS), "--headless").stdout
        self.assertEqual(len(expected.splitlines()), 5)
        self.assertEqual(self.run_there("a.p8").stdout, expected)
