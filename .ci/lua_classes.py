"""Checks that the table that each Lua module returns has a ---@class.

Without one, lua-language-server lets a call of any missing field pass, such as rules.nosuch(1).
"""

import re
import sys
from pathlib import Path

RETURNED = re.compile(r"^return (\w+)\s*\Z", re.MULTILINE)


def lacks_class(text: str) -> bool:
    returned = RETURNED.search(text)
    made = returned and re.search(rf"^((?:--.*\n)*)local {returned[1]} = \{{", text, re.MULTILINE)
    return bool(made) and not re.search(r"^---@(class|type|enum) ", made[1], re.MULTILINE)


if __name__ == "__main__":
    faults = [f"{path}: the table that it returns needs a ---@class"
              for path in sorted(Path(sys.argv[1]).rglob("*.lua"))
              if lacks_class(path.read_text("utf-8"))]
    sys.exit("\n".join(faults) or 0)
