#!/usr/bin/env python3
"""Finds the stored routes again, after a change to Tumble's maps or rules.

    tests/tumble/find_routes.py [ROUTE or LEVEL...]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from support import SPRAT  # noqa: E402
from tumble import LEVELS, WEAKEN, cart_with, route_path  # noqa: E402

# Code to run first, whether to take the shells, and whether each stretch begins as after a fall.
ROUTES = {"ending": ("", "false", "false"), "shells": ("", "true", "false"),
          "clumsy": (WEAKEN, "true", "true")}


def find(route, level):
    first, takes_shells, is_retried = ROUTES[route]
    with tempfile.TemporaryDirectory(prefix="sprat-routes-") as name:
        cart = cart_with(f'{first}require("tumble.search").print_route("{level}", {takes_shells}, '
                         f'{is_retried})', Path(name))
        done = subprocess.run([SPRAT, "run", cart, "--headless", "--timeout", "1800"],
                              stdout=subprocess.PIPE, text=True)
    if done.returncode == 0:
        route_path(route, level).write_text(done.stdout)
    print(route, level, "failed" if done.returncode else "found", flush=True)
    return done.returncode


def main():
    routes, levels = ([name for name in names if name in sys.argv] or names
                      for names in (ROUTES, LEVELS))
    return max(find(route, level) for route in routes for level in levels)


if __name__ == "__main__":
    sys.exit(main())
