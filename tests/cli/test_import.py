"""`sprat import`, on MIDI files that mido writes."""

import random
import re
import unittest

import mido
from mido import Message, MetaMessage

from listening import SoundTest
from midi_notes import notes_in

TICKS = 480


def note(pitch, start, length, channel=0, velocity=127):
    """Events with their times in beats."""
    return [(start, Message("note_on", note=pitch, velocity=velocity, channel=channel)),
            (start + length, Message("note_on", note=pitch, velocity=0, channel=channel))]


def control(beat, number, value, channel=0):
    return beat, Message("control_change", channel=channel, control=number, value=value)


def metre(count, unit):
    return MetaMessage("time_signature", numerator=count, denominator=unit)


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

    def silently(self, *options):
        text, said = self.convert(*options)
        self.assertEqual(said, "")
        return text

    def played(self):
        """The song's notes, with their times in seconds."""
        return notes_in(self.export("tune.song", out="back.mid"))

    def assert_plays_as_written(self, tolerance=0.002):
        written, played = notes_in(self.folder / "tune.mid"), self.played()
        for notes in written, played:
            notes.sort(key=lambda note: (note.pitch, note.start))
        self.assertEqual([note.pitch for note in played], [note.pitch for note in written])
        self.assert_near([note.start for note in played], [note.start for note in written],
                         tolerance)

    def metres(self):
        file, now = mido.MidiFile(self.export("tune.song", out="back.mid")), 0
        return [(now / file.ticks_per_beat, message.numerator, message.denominator)
                for message in file.tracks[0]
                if (now := now + message.time) >= 0 and message.type == "time_signature"]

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
                     "channel_pan: 0 -1", "cue Big-drop", "G-4 saw 15", "A#4 saw 4"):
            self.assertIn("\n" + line, text)
        self.assertEqual(self.notes_of("tune.song"),
                         [(0, 0.5, 67, 0), (0, 3, 43, 1), (0.5, 0.75, 70, 0), (1, 3, 74, 0)])

    def test_tempo_changes_are_kept_whichever_track_holds_them(self):
        tempos = [(beat, MetaMessage("set_tempo", tempo=mido.bpm2tempo(bpm)))
                  for beat, bpm in ((0, 60), (4, 240), (6, 120))]
        tune = [event for beat in range(8) for event in note(60 + beat, beat, 1)]
        for tracks in [tempos, tune], [tempos[:1], tune + tempos[1:]]:
            self.assertEqual(mido.MidiFile(self.midi(*tracks)).length, 5.5)
            self.assertRegex(self.silently(), r"(?s)bpm: 60\n.*tempo 240\n.*tempo 120\n")
            self.assertEqual(self.notes_of("tune.song"),
                             [(beat, beat + 1, 60 + beat, 0) for beat in range(8)])
            self.assertAlmostEqual(mido.MidiFile(self.folder / "back.mid").length, 5.5)

    def test_an_export_comes_back_with_its_notes_loop_and_cues(self):
        song = self.song("loop_to: 2; pattern a; C-4 saw | C-3; .; pattern b; cue hit;"
                         "E-4 | off | G-5 organ 7; off; G-4 | . | . | C-2")
        self.export(song, "--loop", out="tune.mid")
        text, _ = self.convert()
        self.assertEqual(self.notes_of("tune.song"), self.notes_of(song))
        self.assertRegex(text, r"(?s)loop_to: 2\n.*pattern b\ncue hit\n")

    def test_triplets_get_a_grid_that_holds_them(self):
        self.midi([event for i in range(6) for event in note(60 + i, i / 3, 1 / 3)], kind=0)
        text, said = self.convert()
        self.assertEqual((said, "rows_per_beat: 6" in text), ("", True))
        self.assertIn("C#4 triangle 15 delay:1/3", self.convert("--rows-per-beat", 4)[0])
        self.assert_plays_as_written()
        self.assertIn("moved 4 notes onto rows, by up to 42 ms",
                      self.convert("--rows-per-beat", 4, "--quantise")[1])

    def test_only_the_pattern_with_a_quick_run_gets_a_finer_grid(self):
        self.midi([*(event for beat in range(100) for event in note(60, beat, 1)),
                   *(event for i in range(6) for event in note(62 + i, 100 + i / 12, 1 / 12))])
        self.assertEqual(re.findall(r"rows_per_beat: \d+", self.silently()), ["rows_per_beat: 12"])
        self.assert_plays_as_written()

    def test_loose_playing_is_kept_unless_it_is_to_be_quantised(self):
        self.midi([*note(60, 0.025, 0.9), *note(62, 0.96, 1), *note(64, 2, 1)])
        self.convert()
        self.assert_plays_as_written()
        self.assertIn("moved 2 notes onto rows, by up to 20 ms", self.convert("--quantise")[1])
        self.assertEqual([found[:2] for found in self.notes_of("tune.song")],
                         [(0, 1), (1, 2), (2, 3)])

    def test_any_four_lines_arrive_on_time_through_any_tempos_and_metres(self):
        for seed in range(12):
            chance = random.Random(seed)
            tracks = [[(chance.randrange(20 * TICKS) / TICKS,
                        MetaMessage("set_tempo", tempo=chance.randrange(300000, 900000)))
                       for _ in range(6)]]
            tracks[0] += [(chance.randrange(40) / 2, metre(chance.randrange(2, 10), unit))
                          for unit in (4, 8)]
            for channel in range(4):
                now, events = 0, []
                while now < 20:
                    length = chance.choice([1 / 8, 1 / 6, 0.3, 0.5, 1, 1.7])
                    events += note(30 + 20 * channel + chance.randrange(12), now, length, channel)
                    now += length + chance.choice([0, 0, 0.1, 1])
                tracks.append(events)
            with self.subTest(seed):
                self.midi(*tracks)
                self.assertNotIn("dropped", self.convert()[1])
                self.assert_plays_as_written(0.005)

    def test_metres_and_pick_ups_are_kept(self):
        for changes, beats, expected in (
                ([(0, 7, 8)], 3.5, [(0, 7, 8)]), ([(0, 6, 8)], 6, [(0, 6, 8)]),
                ([(0, 1, 4), (1, 4, 4)], 9, [(0, 1, 4), (1, 4, 4)]),
                ([(0, 6, 8), (0.5, 6, 8)], 6.5, [(0, 1, 8), (0.5, 6, 8)]),
                ([(0, 6, 8), (3, 9, 8), (7.5, 6, 8)], 13.5, [(0, 6, 8), (3, 9, 8), (7.5, 6, 8)]),
                ([(0, 2, 2), (4, 5, 16)], 6.5, [(0, 2, 2), (4, 5, 16)])):
            with self.subTest(changes):
                self.midi([(beat, metre(count, unit)) for beat, count, unit in changes],
                          [event for i in range(int(2 * beats)) for event in note(60, i / 2, 0.5)])
                self.silently()
                self.assertEqual(self.metres(), expected)
                self.assertAlmostEqual(mido.MidiFile(self.folder / "back.mid").length, beats / 2)
                self.assert_plays_as_written()

    def test_a_chord_too_big_keeps_its_outer_notes_and_folds_the_rest(self):
        pitches = {48, 55, 60, 64, 67, 72}
        self.midi([event for pitch in pitches for event in note(pitch, 0, 1)])
        self.assertIn("folded 3 notes of chords into arpeggios", self.convert()[1])
        found = self.notes_of("tune.song")
        self.assertEqual({each[2] for each in found}, pitches)
        self.assertLess({(0, 1, 48), (0, 1, 72)}, {each[:3] for each in found})
        self.assertIn("dropped 2 of 6 notes, as only four can sound at once: 2 from track 1",
                      self.convert("--no-arpeggios")[1])

    def band(self):
        """Four busy inner parts, then a slow bass and a slow tune."""
        inner = [[event for i in range(32) for event in note(55 + 3 * part, i / 4, 0.25, part)]
                 for part in range(4)]
        self.midi(*inner, [*note(36, 0, 4, 4), *note(38, 4, 4, 4)],
                  [(0, MetaMessage("track_name", name="Flute")),
                   *note(84, 0, 6, 5), *note(86, 6, 2, 5)])

    def test_the_melody_and_the_bass_come_before_busier_parts(self):
        self.band()
        self.convert()
        self.assertLess({(0, 4, 36), (4, 8, 38), (0, 6, 84), (6, 8, 86)},
                        {each[:3] for each in self.notes_of("tune.song")})
        self.assertRegex(self.sprat("import", "tune.mid", "--list").stdout,
                         r"\n +5 +2 +2 +3 +bass +C-2 D-2 .*\n +6 +2 +2 +4 +melody .*Flute\n")

    def test_the_command_line_chooses_tracks(self):
        self.band()
        self.silently("--tracks", "6,.,2,5")
        self.assertEqual({each[2:] for each in self.notes_of("tune.song")},
                         {(84, 0), (86, 0), (58, 2), (36, 3), (38, 3)})
        self.convert("--tracks", "1+5", "--drums", "5")
        self.assertIn(" kick ", (self.folder / "tune.song").read_text())
        for tracks, message in ("7", "use 1 to 6"), ("1,1", "twice"), (".", "every track is left"):
            done = self.sprat("import", "tune.mid", "-o", "new.song", "--tracks", tracks, status=1)
            self.assertIn(message, done.stderr)

    def test_what_a_song_cannot_hold_is_counted(self):
        self.midi([*note(60, 0, 4), (1, Message("pitchwheel", pitch=900)), control(1, 1, 9),
                   (1, Message("aftertouch", value=9)), (1, MetaMessage("lyrics", text="la")),
                   (0, MetaMessage("key_signature", key="D")),
                   (2, MetaMessage("key_signature", key="E")), (2, Message("sysex", data=[1]))],
                  [*note(3, 1, 1, 1), *note(79, 0, 1, 9)])
        said = self.convert()[1]
        for remark in ("pitch bend of 1 note", "1 controller change: modulation", "1 syllable",
                       "1 note below C-0", "1 aftertouch", "1 key change", "the key signature",
                       "1 system exclusive", "1 drum beat to the nearest"):
            self.assertIn(remark, said)

    def test_simple_bends_become_slides_drops_and_vibrato(self):
        def wheel(start, beats, shape):
            return [(start + beats * i / 40, Message("pitchwheel", pitch=round(shape(i / 40))))
                    for i in range(41)]

        octave = [control(0, 101, 0), control(0, 100, 0), control(0, 6, 12)]
        for events, cells in (
                (wheel(1, 0.49, lambda x: 8191 * x), r"D-4 \. \. slide\n\. \. \. slide\n\.\n"),
                (octave + wheel(0, 1.99, lambda x: -8192 * x), r"C-4 triangle 15 drop:12\n"),
                (wheel(0, 1.99, lambda x: 2048 * [0, 1, 0, -1][round(x * 40) % 4]),
                 r"C-4 triangle 15 vibrato:10,50 hold\n")):
            with self.subTest(cells):
                self.midi(events + note(60, 0, 2))
                self.assertRegex(self.silently(), cells)

    def test_pedal_volume_and_expression_belong_to_the_channel(self):
        self.midi([control(0, 64, 127), *note(72, 0, 0.5), control(3, 64, 0)], note(48, 0, 0.5))
        self.silently()
        self.assertEqual([each[:2] for each in self.notes_of("tune.song")], [(0, 3), (0, 3)])
        self.midi(note(72, 0, 1), [*note(60, 0, 1, 1), *note(60, 1, 1, 1, velocity=90)],
                  [control(0, 11, 30, 1), control(1, 7, 127, 1)])
        self.silently()
        self.assert_near([each.db for each in self.played()], [-25.1, 0, -26.9], 0.6)

    def test_a_key_struck_twice_may_be_released_once_or_twice(self):
        on, off = (message for _, message in note(60, 0, 1))
        for events, expected in (([(0, on), (1, on), (2, off), (3, on), (3.5, off)],
                                  [(0, 1), (1, 2), (3, 3.5)]),
                                 ([(0, on), (1, on), (1.1, off), (2, off)], [(0, 1), (1, 2)])):
            self.midi(events)
            self.convert()
            self.assertEqual([each[:2] for each in self.notes_of("tune.song")], expected)

    def test_each_standard_can_make_any_channel_drums(self):
        gs_reset = Message("sysex", data=[0x41, 0x10, 0x42, 0x12, 0x40, 0, 0x7f, 0, 0x41])
        for setup, channel, is_drums in (
                ([control(0, 0, 120, 2)], 2, True), ([control(0, 0, 127, 2)], 2, True),
                ([(0, gs_reset), control(0, 0, 127, 2)], 2, False),
                ([control(0, 0, 121, 9)], 9, False), ([control(0, 0, 0, 9)], 9, True),
                ([(0, Message("sysex", data=[0x41, 0x10, 0x42, 0x12, 0x40, 0x1a, 0x15, 2, 15]))],
                 10, True),
                ([(0, Message("sysex", data=[0x43, 0x10, 0x4c, 8, 2, 7, 1]))], 2, True)):
            with self.subTest(setup):
                self.midi(setup, note(36, 0, 1, channel))
                self.assertIn("A-1 kick" if is_drums else "C-2 triangle", self.silently())

    def test_a_title_is_never_taken_for_a_drum_track(self):
        for name, kind in ("Drums", 0), ("Drummer Boy", 0), ("Drum Song", 1), ("Drummer Boy", 1):
            self.midi([(0, MetaMessage("track_name", name=name)), *note(36, 0, 1)], kind=kind)
            self.assertIn("C-2 triangle", self.silently())

    def test_damage_that_players_accept_gets_a_warning(self):
        whole = self.midi(note(72, 0, 1), note(48, 0, 1, 1)).read_bytes()
        second = whole.rindex(b"MTrk")

        def with_length(at, change):
            return whole[:at + 7] + bytes([whole[at + 7] + change]) + whole[at + 8:]

        for content, damage in (
                (whole[:second] + b"\x85\0" + whole[second:], "stray bytes"),
                (with_length(second, 9), "length is wrong"), (with_length(14, 20), "length"),
                (with_length(14, -6), "length is wrong"), (whole[:-2], "ends too soon"),
                (whole[:11] + b"\3" + whole[12:], "tracks missing"),
                (whole[:11] + b"\1" + whole[12:], "more tracks"),
                (whole.replace(b"\x48\x7f", b"\x48\xf0"), "above 127"),
                (bytes(128) + whole + bytes(90), None),
                (whole[:second] + b"XFIH\0\0\0\2ab" + whole[second:], None)):
            with self.subTest(damage):
                self.write("tune.mid", content)
                self.assertRegex(self.convert()[1], f"at byte .*{damage}" if damage else "^$")
                self.assertEqual([each[:3] for each in self.notes_of("tune.song")],
                                 [(0, 1, 48), (0, 1, 72)])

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
        self.assertRegex(self.convert()[0], r"(?s)channel_gain_db: -12 0.*\n\. \. 15\n")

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
                ([(2, MetaMessage("marker", text="Loop End"))], 2, "")):
            with self.subTest(more):
                self.midi(tune + more)
                self.assertRegex(self.convert()[1], remark or "^$")
                self.assertIn(f" {seconds:.3f} s", self.sprat("info", "tune.song").stdout)

    def test_what_follows_the_loop_is_the_ending(self):
        self.midi([*note(60, 0, 4), *note(62, 4, 4), (4, MetaMessage("marker", text="loopEnd"))])
        self.assertIn("loop_after: 1\n", self.silently())

    def test_a_pieces_own_clashes_give_check_nothing_to_say(self):
        for upper in 61, 64:
            self.midi(note(60, 0, 4) + note(upper, 0, 4))
            self.assertEqual("dissonant: yes" in self.silently(), upper == 61)
            self.assertEqual(self.sprat("check", "tune.song").stderr, "")

    def test_repeated_bars_share_a_pattern(self):
        self.midi([event
                   for bar in range(12) for event in note(72 if bar == 5 else 60, 4 * bar, 4)])
        self.assertIn("order: part1 part2 part1\n", self.convert()[0])

    def test_a_bad_file_is_refused_with_its_cause(self):
        whole = self.midi(note(60, 0, 1)).read_bytes()
        for content, message in ((b"ID3", "not a Standard MIDI file"),
                                 (whole[:24], "ends too soon"),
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
