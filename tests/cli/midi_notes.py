"""A MIDI file's notes as a General MIDI player would sound them, read by mido."""

import math
from dataclasses import dataclass

import mido


@dataclass
class Note:
    start: float  # in seconds
    pitch: int
    channel: int
    program: int
    db: float  # as it starts, against velocity 127 at the usual volume
    end: float = math.inf


def notes_in(path):
    """In order of time, and then of pitch."""
    now, found, held, programs, controls = 0, [], {}, {}, {}
    for message in mido.MidiFile(path, clip=True):
        now += message.time
        if message.type == "program_change":
            programs[message.channel] = message.program
        elif message.type == "control_change":
            controls[message.channel, message.control] = message.value
        elif message.type in ("note_on", "note_off"):
            channel, key = message.channel, (message.channel, message.note)
            if key in held:
                held.pop(key).end = now
            if message.type == "note_on" and message.velocity:
                level = (message.velocity / 127 * controls.get((channel, 7), 100) / 100
                         * controls.get((channel, 11), 127) / 127)
                held[key] = Note(now, message.note, channel, programs.get(channel, 0),
                                 40 * math.log10(max(level, 1e-6)))
                found.append(held[key])
    return sorted(found, key=lambda note: (note.start, note.pitch))
