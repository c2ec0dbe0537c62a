#!/usr/bin/env python3
"""Times a frame of Inkstorm, rules and picture, with 2,000 shots in the air."""

import subprocess
import sys
import tempfile
from pathlib import Path

from support import BUILD, ROOT

sys.path.append(str(ROOT / "tests/inkstorm"))
from inkstorm import CROWD, cart_with  # noqa: E402

TARGET_MS = 2


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        cart = cart_with(CROWD, Path(folder))
        frame_ms = float(subprocess.check_output([BUILD / "tests/bench/time-frame", cart])) / 1000
    print(f"2,000 shots take {frame_ms:.2f} ms a frame, against {TARGET_MS}")
    return int(frame_ms > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
