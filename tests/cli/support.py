"""What the tests that drive the built program share."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SPRAT_BUILD", ROOT / "build"))
SPRAT = BUILD / "sprat"
NARROW = BUILD / "tests" / "sprat_narrow"  # as it runs on a CPU without AVX2
FROZEN = ROOT / "tests" / "frozen"


class SpratTest(unittest.TestCase):
    """Runs sprat in a folder of its own, with no display and no access to the user's data."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="sprat-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.environment = {
            **os.environ,
            "HOME": str(self.folder / "home"),
            "XDG_DATA_HOME": str(self.folder / "data"),
            "XDG_CONFIG_HOME": str(self.folder / "config"),
            # Sanitizers exit with 1 by default, which would pass for a reported error.
            "ASAN_OPTIONS": "exitcode=99",
            "UBSAN_OPTIONS": "exitcode=99",
        }
        for name in ("DISPLAY", "WAYLAND_DISPLAY"):
            self.environment.pop(name, None)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def sprat(self, *arguments, status=0, program=SPRAT):
        """Runs the program, checks its exit status, and returns the finished process."""
        done = subprocess.run(
            [program, *map(str, arguments)], cwd=self.folder, env=self.environment,
            capture_output=True, encoding="utf-8", errors="replace", timeout=300)
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr[-4000:])
        return done

    def peak_mib(self, *arguments):
        """The most memory that the program takes, or that this script has, if that is more."""
        child = subprocess.Popen([SPRAT, *map(str, arguments)], cwd=self.folder,
                                 env={**self.environment, "ASAN_OPTIONS": "quarantine_size_mb=0"},
                                 stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        self.assertEqual(child.returncode, 0)
        return usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)

    def cart(self, code, header="", sections="", name="test.cart"):
        """Writes a cart whose code starts on line 3 when there is no header."""
        return self.write(name, f"sprat cart 1\n{header}__lua__\n{code}\n{sections}")

    def run_lua(self, code, *arguments, header="", sections="", status=0):
        self.cart(code, header, sections)
        return self.sprat("run", "test.cart", "--headless", *arguments, status=status)

    def printed(self, code, *arguments, **options):
        """The lines that a cart prints with printh."""
        return self.run_lua(code, *arguments, **options).stdout.splitlines()

    def error(self, code, *arguments, **options):
        """The message of a cart that must fail."""
        return self.run_lua(code, *arguments, status=1, **options).stderr


def without_checksum(path):
    """The bytes of a text output, less the line that holds its checksum."""
    return re.sub(rb"-- sprat-checksum=\w{16}\r?\n", b"", path.read_bytes(), count=1)


def as_people_save(text):
    """The forms of a text file that must read like the clean one, by name."""
    return {
        "CRLF": text.replace("\n", "\r\n"),
        "CR": text.replace("\n", "\r"),
        "byte order mark": "\ufeff" + text,
        "blank lines": "\n" + text.replace("\n", "\n\n"),
        "trailing spaces": text.replace("\n", " \t\n"),
        "no last newline": text.rstrip("\n"),
    }
