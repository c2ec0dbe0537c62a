"""Linux on 64-bit ARM, under qemu."""

import re
import subprocess
import unittest

from cross import SameAsNative, configure, run
from PIL import Image
from support import ROOT, SpratTest

BUILD = ROOT / "build-arm64"
QEMU = "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"


def setUpModule():
    configure("arm64", "-DSPRAT_TESTS=ON")
    run("cmake", "--build", BUILD, "--target", "sprat_headless", "sprat_libretro")


class Arm64(SameAsNative, SpratTest):
    REPLAY_FRAMES = 600

    def run_there(self, cart, *options):
        return self.sprat(*QEMU[1:], BUILD / "tests/sprat_headless", cart, "--headless", *options,
                          program=QEMU[0])

    def test_the_libretro_core_needs_only_the_c_library_and_draws_the_native_picture(self):
        core, frontend = BUILD / "sprat_libretro.so", self.folder / "frontend"
        facts = run("aarch64-linux-gnu-objdump", "-p", core)
        self.assertLessEqual(set(re.findall(r"NEEDED +(\S+)", facts)),
                             {"libc.so.6", "libm.so.6", "ld-linux-aarch64.so.1"})
        self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", facts))), 34)
        run("aarch64-linux-gnu-gcc", "-isystem", "/usr/include/libretro-common", "-o", frontend,
            ROOT / "tests/ports/small_frontend.c", core)
        # It comes to rest, since a slow frame is shown late.
        cart = self.cart("function _draw() cls(1) circfill(min(t() * 300, 90), 64, 30, 8) end")
        self.sprat(cart, "--headless", "--frames", 600, "--screenshot", "a.png")
        pixels = subprocess.check_output([*QEMU, frontend, cart, "600"])
        self.assertEqual(Image.frombytes("RGB", (128, 128), pixels, "raw", "BGRX").tobytes(),
                         Image.open(self.folder / "a.png").convert("RGB").tobytes())


if __name__ == "__main__":
    unittest.main()
