"""On a system whose Lua is not 5.4, the build gets that version's source."""

import os
import subprocess
import unittest

from support import ROOT, SpratTest


class LuaSource(SpratTest):
    def configure(self, mirror, status=0):
        return self.sprat("-S", ROOT, "-B", "build", "-G", "Ninja", "-DSPRAT_WINDOW=OFF",
                          f"-DSPRAT_LUA_MIRRORS=file://{mirror}", program="cmake", status=status)

    def test_it_is_checked_by_hash_and_built_with_its_fixes(self):
        subprocess.run([ROOT / "console/ports/get-source", "lua5.4"], check=True,
                       capture_output=True, env={**os.environ, "SPRAT_CACHE": str(self.folder)})
        mirror = self.folder / "sources/lua5.4.files"
        self.write("newer/lua5.4.pc", "Name: Lua\nDescription: Lua\nVersion: 5.5.0\n")
        self.environment["PKG_CONFIG_PATH"] = str(self.folder / "newer")
        for path in mirror.glob("*.tar.*"):
            self.write(f"changed/{path.name}", path.read_bytes() + b"!")
        self.assertIn("SHA-256", self.configure(self.folder / "changed", status=1).stderr)

        self.assertNotIn("replay", self.configure(mirror).stderr, "no warning that runs may differ")
        self.sprat("--build", "build", "--target", "own_lua", program="cmake")
        own = self.folder / "build/console/ports/lua/lua-5.4.4/src"
        for name in "lparser.c", "ldebug.c", "lvm.c":
            self.assertEqual((own / name).read_text(),
                             (self.folder / "sources/lua5.4/src" / name).read_text())


if __name__ == "__main__":
    unittest.main()
