"""Tempo, grids, endings, effects inside a row, and the voices of version 2."""

import unittest

import mido
import numpy as np

from listening import (LEVEL, RATE, SoundTest, at, cents, click_db, cut, db, follow, level,
                       note_hz, onsets, read, rms, spectrum)
from support import FROZEN

CLICK = "instrument click; wave: noise; decay_ms: 10; sustain: 0;"
SECONDS = "bpm: 60; rows_per_beat: 1;"


class Time(SoundTest):
    def test_ten_minutes_of_ramps_are_within_a_sample(self):
        rows = "C-9 click;" * 12
        song = self.song(f"bpm: 133; order: {'a ' * 190}; {CLICK} pattern a; tempo 97 over 12;"
                         f"{rows} tempo 133 over 12; {rows}")
        bpm = np.r_[np.linspace(133, 97, 13), np.linspace(97, 133, 13)[1:]]
        ends = np.cumsum(np.tile(15 * np.diff(np.log(bpm)) / np.diff(bpm), 190))
        self.assert_near(onsets(self.render(song)), np.r_[0, ends[:-1]] * RATE, 1)
        midi = mido.MidiFile(self.export(song, out="out.mid"))
        self.assert_near(midi.length, ends[-1], 0.001)

    def test_delay_retrigger_hold_and_a_patterns_grid(self):
        samples = self.render(self.song(
            f"{SECONDS}{CLICK} pattern a; C-9 click . delay:1/3; C-9 . . retrigger:2 hold; .;"
            "pattern b; rows_per_beat: 4; C-9; C-9"))
        self.assert_near(onsets(samples), np.array([1 / 3, 1, 1.5, 2, 2.5, 3, 3.25]) * RATE, 1)

    def test_an_echo_in_rows_follows_the_tempo(self):
        samples = self.render(self.song(
            f"{SECONDS}{CLICK} echo_rows: 1; pattern a; C-9 click; tempo 120; .; tempo 80; .; ."))
        self.assert_near(onsets(samples, 2000)[:4], np.array([0, 1, 1.5, 2.25]) * RATE, 3)

    def test_the_ending_follows_the_last_pass(self):
        song = self.song(f"{SECONDS} loop_after: 1; {CLICK} pattern a; C-9 click; tempo 120; .;"
                         "pattern b; C-9; C-9")
        self.assert_near(onsets(self.render(song, "--repeat", 2)) / RATE, [0, 1.5, 3, 3.5], 1e-4)
        self.assertEqual(len(self.render(song, "--loop")), 1.5 * RATE)
        cart = self.cart("music('test') local n = 0 function _update60() n = n + 1 "
                         "if n == 100 then audio.finish() end end", "include: test.song\n")
        self.sprat(cart, "--headless", "--frames", 400, "--wav", "game.wav")
        self.assert_near(onsets(read(self.folder / "game.wav")[:, 0], 2000) / RATE,
                         [0, 1.5, 3, 3.5], 0.02)

    def test_an_arpeggio_starts_on_its_root(self):
        _, hz = follow(self.render(self.song(
            f"{SECONDS} arpeggio_hz: 4; A-5 . . arpeggio; A-5 . . arpeggio")))
        self.assert_near(cents(at(hz, 1.1, 1.35), 880), [0, 400], 2)

    def test_what_makes_no_sense_is_refused(self):
        for text, message in (("tempo 60 over 3; A-4", "end of the song comes after 1"),
                              ("loop_after: 2; A-4", "use 1 to 1"), ("metre: 6/7; A-4", "6/8"),
                              ("pitch_steps: 1 loop; pattern a; .", "no steps after 'loop'"),
                              ("A-4 . . delay:0.5 cut:0.25", "cut before its delay")):
            song = self.song(("instrument a;" if "steps" in text else "") + text)
            self.assertRegex(self.sprat("check", song, status=1).stderr, rf"song:\d: .*{message}")

    def test_the_frozen_song_plays_and_its_stems_sum_to_it(self):
        self.sprat("render", FROZEN / "v2.song", "--stems", "--bits", 32, "-o", "daw")
        stems = sum(read(self.folder / f"daw/v2.{c}.wav") for c in "1234")
        self.assertGreater(rms(stems), 0.005)
        self.assert_near(stems, read(self.folder / "daw/v2.wav"), 1e-5)


class Voices(SoundTest):
    def play(self, settings, rows):
        return self.render(self.song(f"{SECONDS} instrument own; {settings}; pattern a; {rows}"))

    def test_pitched_voices_have_no_aliasing_or_dc(self):
        for settings in ("wave: pulse; width: 0.1", "wave: metal", "fm_depth: 8; fm_ratio: 3",
                         "wave: saw; fm_depth: 2"):
            for name in "C-3", "C-6", "A-7":
                with self.subTest(settings=settings, note=name):
                    note = cut(self.play(settings, f"{name} own; ."), 0.5, 1.5)
                    hz, levels = spectrum(note)
                    harmonic = hz / note_hz(name)
                    stray = levels[abs(harmonic - harmonic.round()) * note_hz(name) > 8]
                    self.assertLess(db(stray.max() / levels.max()), -70)
                    self.assertLess(db(level(note, 0) / 2), -90)

    def test_a_quarter_width_is_the_plain_pulse(self):
        self.assert_near(self.play("wave: pulse; width: 0.25", "A-4 own") / LEVEL,
                         self.play("wave: pulse", "A-4 own") / LEVEL, 1e-4)

    def test_steps_hold_or_loop(self):
        loudness, hz = follow(self.play(
            "step_ms: 200; pitch_steps: 12 7 0; volume_steps: 15 loop 9 3", "A-5 own"))
        self.assert_near(cents(at(hz, 0.1, 0.3, 0.5, 0.7), 880), [1200, 700, 0, 0], 2)
        self.assert_near(at(loudness, 0.1, 0.3, 0.5, 0.7) / LEVEL, [1, 0.6, 0.2, 0.6], 0.01)

    def test_nothing_new_clicks(self):
        self.assertLess(click_db(self.play(
            "volume_steps: loop 15 0 8; pitch_steps: loop 0 7",
            "C-3 own . retrigger:3; . sine . cutoff:100; . . . cutoff; . . . pan:1 cut")), -55)


if __name__ == "__main__":
    unittest.main()
