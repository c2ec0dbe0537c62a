"""Runs Windows programs under wine, in a prefix of the build's own."""

import os
import subprocess
import unittest

from support import ROOT

WINDOWS_BUILD = ROOT / "build-windows"
ENVIRONMENT = {"WINEPREFIX": str(WINDOWS_BUILD / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
               "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}


def start_wine():
    """For setUpModule(). A server that stays up makes each program start ten times as fast."""
    os.environ.update(ENVIRONMENT)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    (WINDOWS_BUILD / "wine").mkdir(parents=True, exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], **quiet)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    # Wine's services would otherwise hold the first program's pipes open.
    subprocess.run(["wine", "cmd", "/c", "exit"], check=True, **quiet)
    # Documents and the like begin as links to the real home folder.
    for path in WINDOWS_BUILD.glob("wine/drive_c/users/*/*"):
        if path.is_symlink():
            path.unlink()
            path.mkdir()


def launcher(path, program):
    """Writes a script at `path` that stands for the Windows program, and returns that path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\nexec wine '{program}' \"$@\"\n")
    path.chmod(0o755)
    return path


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")
