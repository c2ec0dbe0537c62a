"""`sprat import`, on MIDI files that mido writes."""

import unittest

import mido
from mido import Message, MetaMessage

from listening import SoundTest

TICKS = 480


def note(pitch, start, length, channel=0, velocity=127):
    """Events with their times in beats."""
    return [(start, Message("note_on", note=pitch, velocity=velocity, channel=channel)),
            (start + length, Message("note_on", note=pitch, velocity=0, channel=channel))]


def control(beat, number, value, channel=0):
    return beat, Message("control_change", channel=channel, control=number, value=value)


class Import(SoundTest):
    def midi(self, *tracks, kind=1):
        file = mido.MidiFile(type=kind, ticks_per_beat=TICKS)
        for events in tracks:
            track, now = file.add_track(), 0
            for beat, message in sorted(events, key=lambda event: event[0]):
                track.append(message.copy(time=round(beat * TICKS) - now))
                now = round(beat * TICKS)
        file.save(self.folder / "tune.mid")
        return self.folder / "tune.mid"

    def convert(self, *options):
        """Returns the song's text and the warnings."""
        done = self.sprat("import", "tune.mid", "-o", "tune.song", "--force", *options)
        self.sprat("check", "tune.song")
        return (self.folder / "tune.song").read_text("utf-8"), done.stderr

    def notes_of(self, song):
        """The song's notes as (start, end, pitch, channel), by way of its export."""
        file, found = mido.MidiFile(self.export(song, out="back.mid")), []
        for track in file.tracks:
            now = start = 0
            for message in track:
                now += message.time
                if message.type == "note_on":
                    start = now
                elif message.type == "note_off":
                    found.append((round(start / file.ticks_per_beat, 3),
                                  round(now / file.ticks_per_beat, 3), message.note,
                                  message.channel))
        return sorted(found)

    def test_a_tune_that_fits_arrives_whole_and_without_remark(self):
        self.midi([(0, MetaMessage("set_tempo", tempo=mido.bpm2tempo(93))),
                   (0, MetaMessage("time_signature", numerator=3)),
                   (0, MetaMessage("key_signature", key="Gm")),
                   (1, MetaMessage("marker", text="Big | drop"))],
                  [(0, MetaMessage("track_name", name="Lead Synth")),
                   (0, Message("program_change", program=81)),
                   *note(67, 0, 0.5), *note(70, 0.5, 0.25, velocity=64), *note(74, 1, 2)],
                  [(0, Message("control_change", channel=1, control=10, value=0)),
                   *note(43, 0, 3, channel=1)])
        text, said = self.convert()
        self.assertEqual(said, "")
        for line in ("bpm: 93", "beats_per_bar: 3", "key: G minor", "channel_names: Lead-Synth",
                     "channel_pan: 0 -1", "cue Big-drop", "G-4 saw 15", "A#4 saw 8"):
            self.assertIn("\n" + line, text)
        self.assertEqual(self.notes_of("tune.song"),
                         [(0, 0.5, 67, 0), (0, 3, 43, 1), (0.5, 0.75, 70, 0), (1, 3, 74, 0)])

    def test_several_tempos_become_the_one_that_keeps_the_length(self):
        tempos = [(beat, MetaMessage("set_tempo", tempo=mido.bpm2tempo(bpm)))
                  for beat, bpm in ((0, 60), (4, 240), (6, 120))]
        tune = [event for beat in range(8) for event in note(60 + beat, beat, 1)]
        # A tempo belongs to the whole piece, whichever track holds it.
        for tracks in [tempos, tune], [tempos[:1], tune + tempos[1:]]:
            self.assertEqual(mido.MidiFile(self.midi(*tracks)).length, 5.5)
            self.assertIn("tempo changes, from 60 to 240 BPM", self.convert()[1])
            self.assertEqual(self.notes_of("tune.song"),
                             [(beat, beat + 1, 60 + beat, 0) for beat in range(8)])
            self.assertAlmostEqual(mido.MidiFile(self.folder / "back.mid").length, 5.5, delta=0.01)

    def test_an_export_comes_back_with_its_notes_loop_and_cues(self):
        song = self.song("loop_to: 2; pattern a; C-4 saw | C-3; .; pattern b; cue hit;"
                         "E-4 | off | G-5 organ 7; off; G-4 | . | . | C-2")
        self.export(song, "--loop", out="tune.mid")
        text, _ = self.convert()
        self.assertEqual(self.notes_of("tune.song"), self.notes_of(song))
        self.assertRegex(text, r"(?s)loop_to: 2\n.*pattern part2\ncue hit\n")

    def test_triplets_get_a_grid_that_holds_them(self):
        self.midi([event for i in range(6) for event in note(60 + i, i / 3, 1 / 3)], kind=0)
        text, said = self.convert()
        self.assertEqual((said, "rows_per_beat: 6" in text), ("", True))
        self.assertIn("quantised 4 of 6 notes to 4 rows a beat, moving them up to 42 ms",
                      self.convert("--rows-per-beat", 4)[1])

    def test_loose_playing_is_quantised_and_said_to_be(self):
        self.midi([*note(60, 0.025, 0.9), *note(62, 0.96, 1), *note(64, 2, 1)])
        self.assertIn("quantised 2 of 3 notes to 4 rows a beat", self.convert()[1])
        self.assertEqual([found[:2] for found in self.notes_of("tune.song")],
                         [(0, 1), (1, 2), (2, 3)])

    def test_a_chord_too_big_keeps_its_outer_notes(self):
        self.midi([event for pitch in (48, 55, 60, 64, 67, 72) for event in note(pitch, 0, 1)])
        self.assertIn("dropped 2 of 6 notes, as only four can sound at once: 2 from track 1",
                      self.convert()[1])
        self.assertLess({48, 72}, {found[2] for found in self.notes_of("tune.song")})

    def test_what_a_song_cannot_hold_is_counted(self):
        self.midi([*note(60, 0, 4), *note(3, 1, 1), (1, Message("pitchwheel", pitch=900)),
                   (1, Message("control_change", control=1, value=9)),
                   (2, MetaMessage("set_tempo", tempo=1000000))])
        text, said = self.convert()
        for remark in ("tempo changes, from 60 to 120 BPM", "dropped 1 pitch bend",
                       "dropped 1 controller change", "1 note below C-0"):
            self.assertIn(remark, said)
        self.assertIn("bpm: 80\n", text)

    def test_the_pedal_holds_notes_and_drums_become_a_kit(self):
        self.midi([(0, Message("control_change", control=64, value=127)), *note(60, 0, 0.25),
                   (2, Message("control_change", control=64, value=0))],
                  [*note(36, 0, 0.1, 9), *note(42, 1, 0.1, 9), *note(38, 3, 0.1, 9)])
        text, _ = self.convert()
        self.assertIn((0, 2, 60, 0), self.notes_of("tune.song"))
        self.assertRegex(text, r"(?s)\| A-1 kick 15.*\| C-9 hat 15.*\| E-6 snare 15")

    def test_a_track_called_drums_is_a_kit_on_any_channel_unless_it_has_a_program(self):
        track = [(0, MetaMessage("track_name", name="Drum Rack")), *note(36, 0, 1)]
        self.midi(track)
        self.assertIn("A-1 kick", self.convert()[0])
        self.midi([(0, Message("program_change", program=81)), *track])
        self.assertIn("C-2 saw", self.convert()[0])

    def test_a_part_that_fades_in_gets_the_volume_that_it_reaches(self):
        self.midi([control(0, 7, 4), *note(60, 0, 2), control(1, 7, 50), control(3, 7, 127)])
        self.assertIn("channel_gain_db: -12 0", self.convert()[0])

    def test_a_quiet_part_does_not_turn_down_the_notes_that_share_its_channel(self):
        self.midi([control(0, 7, 50, 1), *note(40, 2, 1, 1)],
                  [event for pitch in (60, 64, 67, 72) for event in note(pitch, 0, 1)])
        text, _ = self.convert()
        self.assertNotIn("channel_gain_db", text)
        self.assertIn("E-2 triangle 4", text)

    def test_a_track_starts_from_its_channels_setup_and_not_from_anothers_end(self):
        self.midi([*note(60, 0, 1), control(1, 7, 0)], note(64, 0, 1),
                  [(0, Message("program_change", program=81)), control(0, 10, 0)])
        text, _ = self.convert()
        self.assertRegex(text, r"(?s)channel_pan: -1 -1.*C-4 saw 15 +\| E-4 saw 15")
        self.assertNotIn("channel_gain_db", text)

    def test_all_notes_off_ends_them(self):
        self.midi([note(60, 0, 1)[0], control(1, 123, 0), *note(64, 3, 1)])
        self.convert()
        self.assertEqual(self.notes_of("tune.song"), [(0, 1, 60, 0), (3, 4, 64, 0)])

    def test_the_song_ends_where_its_loop_should(self):
        tune = [*note(60, 0, 1), *note(62, 3, 0.25)]
        for more, seconds, remark in (
                ([], 2, ""),
                ([(7, MetaMessage("end_of_track"))], 3.5, ""),
                ([(400, MetaMessage("set_tempo", tempo=900000))], 2, "dropped 99 silent bars"),
                ([(2, MetaMessage("marker", text="Loop End"))], 1, "dropped 1 note after")):
            with self.subTest(more):
                self.midi(tune + more)
                self.assertRegex(self.convert()[1], remark or "^$")
                self.assertIn(f" {seconds:.3f} s", self.sprat("info", "tune.song").stdout)

    def test_repeated_bars_share_a_pattern(self):
        self.midi([event
                   for bar in range(12) for event in note(72 if bar == 5 else 60, 4 * bar, 4)])
        self.assertIn("order: part1 part2 part1\n", self.convert()[0])

    def test_a_bad_file_is_refused_with_its_cause(self):
        whole = self.midi(note(60, 0, 1)).read_bytes()
        for content, message in ((b"ID3", "not a Standard MIDI file"),
                                 (whole[:-5], "ends too soon"),
                                 (self.midi([]).read_bytes(), "it has no notes"),
                                 (self.midi(note(60, 400000, 1)).read_bytes(), "limit is 1048576")):
            self.write("tune.mid", content)
            done = self.sprat("import", "tune.mid", "-o", "tune.song", status=1)
            self.assertRegex(done.stderr, rf"^tune\.mid: .*{message}")
            self.assertFalse((self.folder / "tune.song").exists())

    def test_the_name_of_an_embedded_file_cannot_drive_the_terminal(self):
        self.write("\033[2J.txt", "")
        said = self.sprat("import", self.cart("", "include: *.txt\n"), "-o", "new.cart").stdout
        self.assertIn("embedding ?[2J.txt", said)

    def test_a_song_that_was_worked_on_is_replaced_only_by_force(self):
        self.midi(note(60, 0, 1))
        song = self.write("tune.song", "my work")
        self.assertIn("--force", self.sprat("import", "tune.mid", "-o", song, status=1).stderr)
        self.assertEqual(song.read_text(), "my work")
        self.assertIn("C-4", self.convert()[0])


if __name__ == "__main__":
    unittest.main()
