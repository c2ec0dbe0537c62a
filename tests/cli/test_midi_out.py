"""Exported MIDI, as mido reads it, FluidSynth plays it and `sprat import` takes it back."""

import random
import unittest
from pathlib import Path

import mido
import numpy as np

from listening import SoundTest, cut, db, pitch, read, rms, tool
from midi_notes import notes_in
from support import FROZEN, ROOT

SOUND_FONT = Path("/usr/share/sounds/sf2/TimGM6mb.sf2")
SECONDS = "bpm: 60; rows_per_beat: 1;"
SHIPPED = [*ROOT.glob("music/*.song"), *ROOT.glob("carts/jukebox/sounds/*.song"),
           FROZEN / "v1.song", FROZEN / "v2.song"]
KIT = """instrument thud; decay_ms: 220; sustain: 0; pitch_sweep_semitones: 30
instrument crack; wave: noise; decay_ms: 180; sustain: 0
instrument open_hat; wave: metal; decay_ms: 100; sustain: 0
instrument tom2; decay_ms: 300; sustain: 0
instrument phantom; decay_ms: 300; sustain: 0
instrument wind; wave: noise; attack_ms: 300;"""


def timeline(path):
    """The file, and all its messages with their times in ticks."""
    file = mido.MidiFile(path)
    messages = mido.merge_tracks(file.tracks)
    return file, list(zip(np.cumsum([each.time for each in messages]).tolist(), messages))


def unroll(path):
    """Rewrites a looped file as a player would go through it twice. Returns when each pass
    starts."""
    file, events = timeline(path)
    marks = {each.text: tick for tick, each in events if each.type == "marker"}
    start, end = marks["loopStart"], marks["loopEnd"]
    events = [event for event in events if event[1].type != "end_of_track"]
    events += [(tick + end - start, each) for tick, each in events if tick >= start]
    ticks = [0] + [tick for tick, _ in events]
    file.tracks = [mido.MidiTrack(each.copy(time=tick - before)
                                  for before, (tick, each) in zip(ticks, events))]
    file.save(path)
    now = 0
    return [now for each in file
            if (now := now + each.time) >= 0 and getattr(each, "text", "") == "loopStart"]


class MidiOut(SoundTest):
    def midi(self, source, *options):
        return self.export(source, "--force", *options, out="out.mid")

    def fluidsynth(self, path):
        if not SOUND_FONT.exists():
            self.skipTest("no General MIDI sound font")
        tool("fluidsynth", "-niq", "-R0", "-C0", "-O", "float", "-F", self.folder / "fluid.wav",
             SOUND_FONT, path)
        return read(self.folder / "fluid.wav").mean(axis=1)

    def levels(self, samples, count):
        found = db([rms(cut(samples, second + 0.3, second + 0.8)) for second in range(count)])
        return found - found[0]

    def test_fluidsynth_plays_the_steps_of_volume_that_the_wav_has(self):
        song = self.song(
            f"{SECONDS} channel_gain_db: 9 0; instrument soft; wave: organ; gain_db: -7; pattern a;"
            + "".join(f"A-4 organ {volume};" for volume in (15, 12, 8, 4, 2, 1))
            + "A-4 soft 15; off | A-4 organ")
        self.assert_near(self.levels(self.fluidsynth(self.midi(song)), 8),
                         self.levels(self.render(song), 8), 1)

    def test_fluidsynth_plays_the_second_pass_of_a_loop_like_the_first(self):
        for cells in "A-4 . . fade-out", "A-4 . . drop", ". . 3 pan:1":
            path = self.midi(self.song(
                f"{SECONDS} loop_to: 2; pattern a; A-4 organ; pattern b; A-4 . 15 pan; {cells}"),
                "--loop")
            first, second = unroll(path)
            heard = self.fluidsynth(path)
            passes = [cut(heard, start + 0.3, start + 0.8) for start in (first, second)]
            self.assert_near(db(rms(passes[1])), db(rms(passes[0])), 0.2)
            self.assert_near(pitch(passes[1]), pitch(passes[0]), 1)

    def test_every_shipped_song_has_the_same_settings_on_both_passes(self):
        for song in SHIPPED:
            with self.subTest(song.name):
                path = self.midi(song, "--loop")
                first, second = unroll(path)
                now, state, passes = 0, {}, ([], [])
                for each in mido.MidiFile(path):
                    now += each.time
                    if each.type in ("control_change", "program_change", "pitchwheel"):
                        state[each.channel, each.type, getattr(each, "control", 0)] = each.bytes()
                    elif each.type == "note_on" and now > first - 1e-6:
                        passes[now > second - 1e-6].append((each.bytes(), {
                            key: value for key, value in state.items()
                            if key[0] == each.channel and key[2] in (0, 7, 10, 11)}))
                self.assertTrue(passes[0])
                self.assertEqual(passes[1], passes[0])

    def test_a_loop_goes_back_to_its_first_tempo_and_metre(self):
        path = self.midi(self.song(f"{SECONDS} loop_to: 2; pattern a; A-4; pattern b; A-4;"
                                   "pattern c; metre: 3/8; tempo 120; A-4"), "--loop")
        unroll(path)
        self.assert_near([note.start for note in notes_in(path)], [0, 1, 2, 2.5, 3.5], 1e-6)
        self.assertEqual([each.numerator for _, each in timeline(path)[1]
                          if each.type == "time_signature"], [4, 4, 3, 4, 3])

    def test_drums_go_to_channel_10_and_pitches_and_wind_do_not(self):
        notes = notes_in(self.midi(self.song(
            f"{KIT} pattern a; C-2 thud; C-6 crack; C-6 open_hat; A-2 tom2; C-9 noise; C-4 phantom;"
            "C-5 wind; off")))
        self.assertEqual([(note.channel + 1, note.pitch) for note in notes],
                         [(10, 36), (10, 38), (10, 46), (10, 45), (10, 42), (1, 60), (1, 72)])

    def test_drums_on_two_channels_keep_their_balance(self):
        notes = notes_in(self.midi(self.song(
            f"channel_gain_db: -9 2; {KIT} pattern a; C-2 thud 15; . | C-6 crack 5")))
        self.assert_near([note.db for note in notes], [-9, 2 + db(1 / 3)], 0.3)

    def test_an_arpeggio_stops_where_its_note_has_died_away(self):
        for dying in "decay_ms: 500; sustain: 0", "step_ms: 250; volume_steps: 15 0":
            notes = notes_in(self.midi(self.song(
                f"{SECONDS} instrument pluck; {dying}; pattern a; C-4 pluck 9 arpeggio hold; .;"
                ". . . vibrato; D-4 . . slide arpeggio; E-4; .")))
            self.assertEqual([round(note.start, 3) // 1 for note in notes],
                             [0] * 12 + [3] * 12 + [4])
            self.assert_near([notes[n].end for n in (11, 23, 24)], [0.5, 3.5, 6], 0.002)

    def test_rows_of_dotted_beats_fall_on_whole_ticks(self):
        file, events = timeline(self.midi(self.song(
            "metre: 6/8; beats_per_bar: 2; rows_per_beat: 6; pattern a; C-4; C-4;"
            "pattern b; rows_per_beat: 9; C-4; C-4")))
        self.assertEqual(file.ticks_per_beat, 960)
        self.assertEqual([tick for tick, each in events if each.type == "note_on"],
                         [0, 240, 480, 640])

    def test_a_mode_has_the_signature_of_its_notes(self):
        for key, signature in (("D dorian", "C"), ("E phrygian", "C"), ("G lydian", "D"),
                               ("F mixolydian", "Bb"), ("C# locrian", "D"), ("G blues", "Gm"),
                               ("B harmonic minor", "Bm"), ("Eb major pentatonic", "Eb")):
            _, events = timeline(self.midi(self.song(f"key: {key}; A-4")))
            self.assertEqual([each.key for _, each in events if each.type == "key_signature"],
                             [signature], key)

    def test_the_menus_song_is_in_6_8(self):
        _, events = timeline(self.midi(ROOT / "music/music_menu.song"))
        self.assertEqual([(each.numerator, each.denominator) for _, each in events
                          if each.type == "time_signature"], [(6, 8)])

    def assert_comes_back(self, song):
        """Returns the imported song's text."""
        sent = notes_in(self.midi(song))
        said = self.sprat("import", "out.mid", "-o", "back.song").stderr
        self.assertNotRegex(said, r"dropped \d+ of|shortened|onto rows")
        back = notes_in(self.export("back.song", out="back.mid"))
        for notes in sent, back:
            notes.sort(key=lambda note: (note.channel, note.start))
        self.assertEqual([(note.channel, note.pitch) for note in back if note.channel != 9],
                         [(note.channel, note.pitch) for note in sent if note.channel != 9])
        self.assert_near([note.start for note in back], [note.start for note in sent], 0.004)
        return (self.folder / "back.song").read_text()

    def test_every_shipped_song_comes_back_with_every_note(self):
        for song in SHIPPED:
            with self.subTest(song.name):
                self.assert_comes_back(song)

    def test_arpeggios_come_back_as_arpeggios(self):
        for bpm, hz in (120, 24), (133, 24), (71, 50), (200, 17.5), (96, 150):
            with self.subTest(bpm=bpm, hz=hz):
                text = self.assert_comes_back(self.song(
                    f"bpm: {bpm}; arpeggio_hz: {hz}; C-4 saw 9 arpeggio:3,7 hold | C-2; .; .; .; .;"
                    "F-4 . . arpeggio:4,7,11 hold; .; .; G-4 . . arpeggio:12; A-4 . . arpeggio;"
                    "A-4 . . arpeggio | D-2; B-4; off"))
                self.assertIn("C-4 saw 9 arpeggio:3,7 hold", text)

    def test_any_song_comes_back_with_every_note(self):
        for seed in range(40):
            dice = random.Random(seed)

            def cell(channel):
                effect = dice.choice(["", "", "arpeggio:3,7 hold", "arpeggio:12", "arpeggio:4,7,10",
                                      "delay:0.3", "retrigger:3", "cut:0.6", "vibrato"])
                note = f"{dice.choice('CDEFGAB')}-{2 + channel} saw {dice.randint(1, 15)} {effect}"
                return dice.choice([note, note, ".", ".", "off"])

            with self.subTest(seed):
                self.assert_comes_back(self.song(
                    f"bpm: {dice.randint(60, 200)}; rows_per_beat: {dice.choice([2, 3, 4, 6])};"
                    f"swing: {dice.choice([0, 0, 0.3])}; arpeggio_hz: {dice.choice([24, 12, 33])};"
                    + ";".join("|".join(map(cell, range(4))) for _ in range(dice.randint(9, 40)))))

    def test_a_slide_that_starts_just_before_a_row_ends_is_one_note(self):
        self.assert_comes_back(self.song(
            "bpm: 110;" + "C-4 | C-3;" * 16 + "D#5; D-5 . . delay:0.95 slide; . . . slide; off"))

    def test_ramps_delays_and_retriggers_come_back(self):
        text = self.assert_comes_back(self.song(
            "C-4; D-4 . . delay:1/3; E-4 . . retrigger:5; F-4 . . cut:0.25; tempo 60 over 8;"
            + "G-4;" * 60))
        for words in "delay:1/3", "retrigger:5", "cut:0.25", "tempo 60 over 8":
            self.assertIn(words, text)


if __name__ == "__main__":
    unittest.main()
