"""Sprat's own code compiles for macOS. Nothing here can link or run it."""

import os
import shutil
import unittest

from cross import configure, run
from support import ROOT

ZIG_FOLDER = ROOT / "build-macos/zig"


@unittest.skipUnless(shutil.which("zig") or shutil.which("micromamba"), "needs zig or micromamba")
class MacOS(unittest.TestCase):
    def test_every_file_compiles_without_a_warning(self):
        os.environ["PATH"] += f":{ZIG_FOLDER}/bin"
        if not shutil.which("zig"):
            run("micromamba", "create", "-y", "-p", ZIG_FOLDER, "-c", "conda-forge", "zig=0.15.2")
        build = configure("macos", "-DCMAKE_BUILD_TYPE=None",
                          "-DCMAKE_C_FLAGS=-g0 -fno-sanitize=all")
        targets = [line.split(":")[0] for line in run("ninja", "-C", build, "-t", "targets",
                                                      "all").splitlines()]
        objects = [name for name in targets if name.endswith(".c.o") and "/port_" not in name]
        self.assertGreater(len(objects), 300)
        run("ninja", "-C", build, *objects)
        self.assertEqual((build / objects[0]).read_bytes()[:4], bytes.fromhex("cffaedfe"), "Mach-O")


if __name__ == "__main__":
    unittest.main()
