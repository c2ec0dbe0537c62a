"""What the tests and the benchmark of Inkstorm share."""

import shutil

from support import ROOT

CART = ROOT / "carts/inkstorm.cart"
WAVE_FRAMES = 768
ARROWS = ["right", "right+down", "down", "down+left", "left", "left+up", "up", "up+right"]
MODULES = "".join(f'local {name} = require("inkstorm.{name}")\n'
                  for name in ("bot", "patterns", "recording", "sphere", "storm"))
# 2,000 shots of every pattern that never fade, and a squid that swims on whatever hits it.
CROWD = """
local run, count = storm.new(), 0
while count < 2000 do
  run.pose.view, run.frame = sphere.move(run.pose.view, count, 0.7), count
  storm.fire(run, run.fired % 7 % 6 + 1)
  count = run.fired
end
for _, shots in ipairs(run.shots) do
  for _, shot in ipairs(shots) do shot.born, shot.ends = -99, 1 << 40 end
end
function _update60() storm.step(run, run.frame // 9 % 32 + 1) end
function _draw()
  require("inkstorm.view.scene").draw(run, run.frame)
  require("inkstorm.view.hud").draw(run, 0, false)
end"""


def cart_with(code, folder):
    """Writes the game with other code in place of its own first line."""
    shutil.copytree(ROOT / "carts/inkstorm", folder / "inkstorm", dirs_exist_ok=True)
    path = folder / "trial.cart"
    path.write_text(CART.read_text().replace('require("inkstorm.main")', MODULES + code))
    return path


def presses(route, first_frame):
    """The --press that plays holds such as `5x12`, and the frame after the last."""
    holds, frame = [], first_frame
    for hold in route.split():
        move, count = map(int, hold.split("x"))
        buttons = [ARROWS[(move % 64 - 1) // 4]] * (move % 64 > 0) + ["x"] * (move >> 6 & 1)
        if buttons:
            holds.append(f"{frame}-{frame + count - 1}:{'+'.join(buttons)}")
        if move >= 128:
            holds.append(f"{frame}:o")
        frame += count
    return ",".join(holds), frame
