"""What the tests and the benchmark of Fish Tank share."""

import shutil

from support import ROOT

CART = ROOT / "carts/fish-tank.cart"
PRELUDE = """
local clock, kinds = require("fish-tank.sim.clock"), require("fish-tank.sim.kinds")
local needs, worlds = require("fish-tank.sim.needs"), require("fish-tank.sim.world")
local function say(...) printh(table.concat({ ... }, " ")) end
local function pass(world, days, each_step)
  for step = 1, days * worlds.DAY // 24 do
    clock.step(world, 24, {})
    if each_step then each_step(step) end
  end
end
"""
CROWD = """
require("fish-tank.main")
local world = require("fish-tank.state").world
world.rules.death = false
for i = #world.fish + 1, 150 do
  worlds.add_fish(world, kinds.SPECIES[i % 9 + 1].name, i * 7 % 128, 20 + i % 70, 1)
end
"""


def cart_with(code, folder):
    """Writes the game with other code in place of its own first line."""
    for name in ("fish-tank", "shared"):
        shutil.copytree(ROOT / "carts" / name, folder / name, dirs_exist_ok=True)
    path = folder / "trial.cart"
    path.write_text(CART.read_text().replace('require("fish-tank.main")', PRELUDE + code))
    return path
