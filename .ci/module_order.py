"""Checks that each module of the console includes only what its place in the order allows."""

import re
import sys
from pathlib import Path

# A module may include those after it. docs/architecture.md gives the reasons.
ORDER = "cli host studio disk convert script machine project text dialect audio gfx base".split()
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
# From script/ down, code takes bytes and returns bytes.
SYSTEM_HEADERS = re.compile(r"(unistd|fcntl|dirent|time|pthread|threads|sys/\w+)\.h")


def fault(module: str, header: str) -> str | None:
    other = header.split("/")[0]
    if other == "..":
        return "write the path from console/"
    if other in ORDER and ORDER.index(other) < ORDER.index(module):
        return f"{other}/ stands above {module}/"
    if header.startswith("SDL") and module != "host":
        return "only host/ uses SDL"
    if SYSTEM_HEADERS.fullmatch(header) and ORDER.index(module) >= ORDER.index("script"):
        return f"{module}/ uses no files, threads or clocks"
    return None


def check(console: Path) -> list[str]:
    faults = []
    for path in sorted(console.rglob("*.[ch]")):
        module = path.relative_to(console).parts[0]
        if module not in ORDER:
            faults.append(f"{path}: {module} has no place in the order of modules")
            continue
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if (include := INCLUDE.match(line)) and (cause := fault(module, include[1])):
                faults.append(f"{path}:{number}: includes {include[1]}; {cause}")
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(check(Path(sys.argv[1]))) or 0)
