#!/usr/bin/env python3
"""Reports how hard each stretch of a level is, or whether its idea can be skipped.

    tests/tumble/survey.py timing|skipping LEVEL [LANTERN...]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from support import SPRAT  # noqa: E402
from tumble import LEVELS, cart_with  # noqa: E402


def main():
    if len(sys.argv) < 3 or sys.argv[1] not in ("timing", "skipping") or sys.argv[2] not in LEVELS:
        return __doc__
    question, level, *lanterns = sys.argv[1:]
    chosen = ", ".join(f'["{name}"] = true' for name in lanterns)
    with tempfile.TemporaryDirectory(prefix="sprat-survey-") as name:
        cart = cart_with(f'require("tumble.survey").ask("{question}", "{level}", {{{chosen}}})',
                         Path(name))
        return subprocess.run([SPRAT, "run", cart, "--headless", "--timeout", "1800"]).returncode


if __name__ == "__main__":
    sys.exit(main())
