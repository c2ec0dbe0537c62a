#!/usr/bin/env python3
"""Times fixed loads in Sprat and in other players, in one run.

SPRAT_PEERS names the players as `name=command`, parted by semicolons. A command takes the path of
a .p8 and prints the CPU microseconds of one frame, as time_frame.c does. Each time is the least of
several interleaved runs, less an empty frame's. Name some loads as arguments to time only those.
"""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from support import BUILD

ROUNDS = 9
MEAN_TARGET = 3
DATA = (Path(__file__).parent / "peers.p8").read_text().split("\n", 2)[2]

ENTITIES = """es={}
for i=1,%d do es[i]={x=i*7%%128,y=i*13%%128,dx=(i%%7-3)/4,dy=(i%%5-2)/4,t=0} end
function step(e)
 e.dy=e.dy+0.0625 e.x=e.x+e.dx e.y=e.y+e.dy
 if e.x<0 or e.x>127 then e.dx=-e.dx end
 if e.y>127 then e.y=127 e.dy=-3 end
 e.t=(e.t+1)%%64
end"""
BOX = "local x,y=i*7%96,i*13%96 rectfill(x,y,x+31,y+31,"
# Name: the least speed over the faster peer's, calls in a frame, `_init`, and the code of call i.
LOADS = {
    "empty": (0, 0, "", ""),
    "cls": (1, 100, "", "cls(i%16)"),
    "pset": (1, 4000, "", "for y=0,39 do for x=0,99 do pset(x,y,x%16) end end break"),
    "line": (1.5, 500, "", "line(i*7%128,i*13%128,i*29%128,i*37%128,i%16)"),
    "rectfill": (3, 500, "", BOX + "i%16)"),
    "circfill": (2, 300, "", "circfill(16+i*7%96,16+i*13%96,16,i%16)"),
    "spr": (2.5, 1000, "", "spr(1+i%63,i*7%135-7,i*13%134-7,1,1,i%4==1,i%8==2)"),
    "sspr": (3, 100, "", "sspr(i%7*16,0,16,16,i*7%80,i*13%80,48,48)"),
    "map": (8, 8, "", "map(i,0,-i%8-8,-i%8-8,17,17)"),
    "print": (4, 200, "", 'print("the quick brown fox!",i*7%48,i*13%120,1+i%15)'),
    "tline": (2, 256, "", "local y=i%128 tline(0,y,127,y,1,y/8,0.09375,0.03125)"),
    "fillp": (15, 200, "fillp(23130)", BOX + "1+i%15+i%7*16)"),
    "entity": (1.2, 500, ENTITIES % 500, "step(es[i])"),
    "game": (2, 1, ENTITIES % 100 + " music(0)",
             "cls(1) map(0,0,-(f%8),0,17,16) for j=1,#es do local e=es[j] step(e) "
             "spr(1+j%63,e.x,e.y,1,1,e.dx<0) circfill(e.y,e.x,2,j%16) end "
             'rectfill(0,0,127,7,0) print("score "..f,1,1,7)'),
}
IN_MEAN = list(LOADS)[1:]
for base in ("spr", "sspr", "map"):
    for change, setup in (("swapped", "pal(3,12) palt(14,true)"), ("clipped", "clip(5,5,99,99)")):
        LOADS[f"{base} {change}"] = (*LOADS[base][:2], setup, LOADS[base][3])
# retro8 lacks tline and ignores fillp, so its time for them would be that of doing less.
UNABLE = {("retro8", "tline"), ("retro8", "fillp")}


def write_carts(folder, name):
    """Returns the load as a native cart and as a .p8."""
    _, calls, setup, call = LOADS[name]
    body = (f"__lua__\nf=0\nfunction _init()\n{setup}\nend\nfunction _update60() end\n"
            f"function _draw()\n for i=1,{calls} do {call} end\n"
            f" f=(f+1)%128 rectfill(0,126,127,126,0) pset(f,126,7)\nend\n{DATA}")
    native, p8 = folder / f"{name}.cart", folder / f"{name}.p8"
    native.write_text("sprat cart 1\n" + body)
    p8.write_text("pico-8 cartridge // http://www.pico-8.com\nversion 43\n" + body)
    return native, p8


def measure(names, peers, folder):
    """Returns microseconds a frame, by player and load."""
    timer, commands = BUILD / "tests/bench/time-frame", {}
    for name in names:
        native, p8 = write_carts(folder, name)
        commands["native", name], commands[".p8", name] = [timer, native], [timer, p8]
        commands.update({(peer, name): [*command, p8] for peer, command in peers.items()
                         if (peer, name) not in UNABLE})
    rounds = [{key: float(subprocess.check_output(command, cwd=folder).split()[-1])
               for key, command in commands.items()} for _ in range(ROUNDS)]
    return {key: min(times[key] for times in rounds) for key in commands}


def main():
    entries = filter(None, os.environ.get("SPRAT_PEERS", "").split(";"))
    peers = {name.strip(): shlex.split(command)
             for name, command in (entry.split("=", 1) for entry in entries)}
    if not peers:
        print("Nothing is compared, as SPRAT_PEERS is not set.")
        return 0
    names = sys.argv[1:] or list(LOADS)[1:]
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        frame_us = measure(["empty", *names], peers, Path(folder))

    players, speeds, short = ["native", ".p8", *peers], {"native": {}, ".p8": {}}, False
    print(f"{'ns a call':14}" + "".join(f"{title:>9}" for title in
                                        (*players, "speed", "as .p8", "floor")))
    for name in names:
        floor, calls = LOADS[name][:2]
        # The game is a whole frame, so nothing is taken off.
        ns = {player: (frame_us[player, name] - frame_us[player, "empty"] * (name != "game"))
              * 1000 / calls for player in players if (player, name) in frame_us}
        for form, speed in speeds.items():
            speed[name] = min(ns[peer] for peer in peers if peer in ns) / ns[form]
        short |= speeds["native"][name] < floor
        print(f"{name:14}" + "".join(f"{ns[p]:9.0f}" if p in ns else f"{'-':>9}" for p in players)
              + f"{speeds['native'][name]:9.2f}{speeds['.p8'][name]:9.2f}{floor:9.1f}"
              + "  short" * (speeds["native"][name] < floor))
    if set(IN_MEAN) <= set(names):
        native, p8 = (statistics.geometric_mean(speed[name] for name in IN_MEAN)
                      for speed in speeds.values())
        print(f"Geometric mean down to the game: {native:.2f} (target {MEAN_TARGET}); "
              f"as .p8, {p8:.2f}")
        short |= native < MEAN_TARGET
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
