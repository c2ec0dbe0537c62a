"""Linux on 64-bit ARM, under qemu."""

import unittest

from cross import SameAsNative, configure, run
from support import ROOT, SpratTest

BUILD = ROOT / "build-arm64"


def setUpModule():
    configure("arm64", "-DSPRAT_TESTS=ON")
    run("cmake", "--build", BUILD, "--target", "sprat_headless", "sprat_libretro")


class Arm64(SameAsNative, SpratTest):
    REPLAY_FRAMES = 600

    def run_there(self, cart, *options):
        return self.sprat("-L", "/usr/aarch64-linux-gnu", BUILD / "tests/sprat_headless", cart,
                          "--headless", *options, program="qemu-aarch64")


if __name__ == "__main__":
    unittest.main()
