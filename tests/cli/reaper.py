"""Reads a Reaper project into nested blocks."""

import re

WORD = re.compile(r'"([^"]*)"|\'([^\']*)\'|`([^`]*)`|(\S+)')


class Block:
    def __init__(self, words):
        self.words, self.lines, self.blocks = words, [], []

    def all(self, key):
        return [line[1:] for line in self.lines if line[0] == key]

    def inside(self, name):
        return [block for block in self.blocks if block.words[0] == "<" + name]

    def tracks(self):
        return {track.text("NAME"): track for track in self.inside("TRACK")}

    def text(self, key):
        (line,) = self.all(key)
        return line[0]

    def number(self, key, index=0):
        (line,) = self.all(key)
        return float(line[index])


def read_project(path):
    """Returns the project, whose tracks hold items, each of one source."""
    stack = [Block([])]
    for line in path.read_text("utf-8").splitlines():
        words = ["".join(groups) for groups in WORD.findall(line)]
        if words[0].startswith("<"):
            stack[-1].blocks.append(Block(words))
            stack.append(stack[-1].blocks[-1])
        elif words == [">"]:
            stack.pop()
        else:
            stack[-1].lines.append(words)
    (top,) = stack
    (project,) = top.blocks
    assert project.words[0] == "<REAPER_PROJECT"
    return project
