"""What the tests, the route finder and the benchmark of Tumble share."""

import shutil
from pathlib import Path

from support import ROOT

HERE = Path(__file__).parent
CART = ROOT / "carts/tumble.cart"
LEVELS = ["jungle", "cave", "factory"]
BUTTONS = {1: "left", 2: "right", 4: "up", 8: "down", 16: "o", 32: "x"}
VICTORY_FRAMES = 100
MODULES = "".join(f'local {name} = require("tumble.rules.{name}")\n'
                  for name in ("body", "feel", "hero", "platforms", "world"))
# A hero who is a tenth slower, jumps a tenth lower and is forgiven nothing.
WEAKEN = """
for name in all(split("run_speed,roll_speed,spin_speed")) do feel[name] = feel[name] * 0.9 end
for name in all(split("jump_speed,wall_jump_speed,bounce_speed")) do
  feel[name] = feel[name] * sqrt(0.9)
end
feel.late_frames, feel.early_frames, feel.corner_slip = 0, 0, 1
"""


def cart_with(code, folder):
    """Writes the game with other code in place of its own first line."""
    if not (folder / "tumble").exists():
        shutil.copytree(ROOT / "carts/tumble", folder / "tumble")
        for module in HERE.glob("*.lua"):
            shutil.copy(module, folder / "tumble")
    path = folder / "trial.cart"
    path.write_text(CART.read_text().replace('require("tumble.main")', MODULES + code))
    return path


def route_path(route, level):
    return HERE / "routes" / f"{route}-{level}.txt"


def holds(route, level):
    """A stored route, as pairs of `btn()`'s value and a number of frames."""
    words = route_path(route, level).read_text().split()
    return [tuple(map(int, hold.split("x"))) for hold in words]


def as_lua(route, level):
    """A Lua string with a byte for each frame's buttons."""
    return "table.concat({%s})" % ",".join(
        f"chr({move}):rep({frames})" for move, frames in holds(route, level))


def whole_game(route):
    """The --press that plays from the title to the ending's start, and that frame."""
    presses, frame = ["2:o"], 3
    for level in LEVELS:
        for move, frames in holds(route, level):
            if move:
                names = "+".join(name for bit, name in BUTTONS.items() if move & bit)
                presses.append(f"{frame}-{frame + frames - 1}:{names}")
            frame += frames
        frame += VICTORY_FRAMES + 30
        presses.append(f"{frame}:o")
        frame += 1
    return ",".join(presses), frame
