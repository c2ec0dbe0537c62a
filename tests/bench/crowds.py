#!/usr/bin/env python3
"""Times a whole frame of each shipped game that can have a crowd, rules and picture together."""

import subprocess
import sys
import tempfile
from pathlib import Path

from support import BUILD, ROOT

sys.path += [str(ROOT / "tests/inkstorm"), str(ROOT / "tests/fish_tank")]
import fish_tank  # noqa: E402
import inkstorm  # noqa: E402

TARGET_MS = 2


def main():
    times = []
    for name, game in (("Inkstorm's 2,000 shots", inkstorm), ("Fish Tank's 150 fish", fish_tank)):
        with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
            command = [BUILD / "tests/bench/time-frame", game.cart_with(game.CROWD, Path(folder))]
            times.append(float(subprocess.check_output([*command, "1200"])) / 1000)
        print(f"{name} take {times[-1]:.2f} ms a frame, against {TARGET_MS}")
    return int(max(times) > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
