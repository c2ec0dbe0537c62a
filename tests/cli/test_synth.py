"""The synth, by measuring what it renders."""

import unittest

import numpy as np

from listening import (LEVEL, NOTES, RATE, TONES, WAVES, SoundTest, at, cents, click_db, cut, db,
                       follow, level, note_hz, onsets, peak, pitch, read, rms, spectrum)
from support import FROZEN

SECOND_ROWS = "bpm: 60; rows_per_beat: 1;"


class Tones(SoundTest):
    def notes(self, cells, rate=RATE, header=""):
        """The steady middle of each cell, played for a second."""
        samples = self.render(self.song(SECOND_ROWS + header + ";".join(cells)), "--rate", rate)
        return [cut(samples, i + 0.05, i + 0.95, rate) for i in range(len(cells))]

    def test_every_note_from_c1_to_b8_is_within_a_cent(self):
        names = [f"{note}{octave}" for octave in range(1, 9) for note in NOTES]
        found = [pitch(note) for note in self.notes(names)]
        self.assert_near(cents(found, np.array([note_hz(name) for name in names])), 0, 0.02)

    def test_every_waveform_is_in_tune_at_any_rate(self):
        for rate in 8000, 22050, 48000, 96000:
            for wave, note in zip(TONES, self.notes([f"A-5 {wave}" for wave in TONES], rate)):
                with self.subTest(rate=rate, wave=wave):
                    self.assert_near(cents(pitch(note, rate), 880), 0, 1)

    def test_aliasing_is_70_db_down(self):
        cells = [f"{note} {wave}" for wave in ("saw", "square", "pulse", "tilted-saw", "reed")
                 for note in ("C-3", "F#4", "C-6", "A-7")]
        reed = "instrument reed; wave: drawn; cycle: 9 -9 9 0 0 -5 7 -9; pattern a;"
        for rate in 44100, 48000:
            for cell, note in zip(cells, self.notes(cells, rate, reed)):
                with self.subTest(rate=rate, cell=cell):
                    hz, levels = spectrum(note, rate)
                    harmonic = hz / note_hz(cell)
                    stray = levels[abs(harmonic - harmonic.round()) * note_hz(cell) > 8]
                    self.assertLess(db(stray.max() / levels.max()), -70)

    def test_each_waveform_has_its_own_harmonics(self):
        n = np.arange(1, 9)
        expected = {
            "sine": n == 1,
            "organ": np.array([1, 0.7, 0.3, 0.3, 0, 0.12, 0, 0.09]),
            "triangle": n % 2 / n ** 2,
            "tilted-saw": abs(np.sin(n * np.pi / 8)) / n ** 2,
            "saw": 1 / n,
            "square": n % 2 / n,
            "pulse": abs(np.sin(n * np.pi / 4)) / n,
        }
        for (wave, shape), note in zip(expected.items(),
                                       self.notes([f"A-4 {w}" for w in expected])):
            with self.subTest(wave):
                found = np.array([level(note, 440 * harmonic) for harmonic in n])
                self.assert_near(found / found[0], shape / shape[0], 0.002)

    def test_the_sine_is_pure(self):
        hz, levels = spectrum(self.notes(["A-4 sine"])[0])
        self.assertLess(db(levels[abs(hz - 440) > 8].max() / LEVEL), -100)

    def test_a_saw_keeps_its_harmonics_up_to_15_khz(self):
        for name, note in zip(NOTES, self.notes([f"{name}5 saw" for name in NOTES])):
            hz = note_hz(name + "5")
            last = 15000 // hz
            self.assert_near(db(level(note, last * hz) * last / level(note, hz)), 0, 0.5)

    def test_the_phaser_beats(self):
        loudness, _ = follow(self.notes(["A-4 phaser"])[0], 440)
        self.assertGreater(cut(loudness, 0.1, 0.8).max(), 2.5 * cut(loudness, 0.1, 0.8).min())

    def test_noise_follows_the_note_and_keeps_its_level(self):
        names = ["C-3", "C-5", "C-7", "C-9"]
        for name, note in zip(names, self.notes([f"{name} noise" for name in names])):
            hz, levels = spectrum(note)
            median_hz = hz[np.searchsorted(np.cumsum(levels ** 2), np.sum(levels ** 2) / 2)]
            self.assert_near(cents(median_hz, note_hz(name)), 0, 1000)
            self.assert_near(db(rms(note) / (0.3 * LEVEL)), 0, 1.5)

    def test_no_waveform_has_dc(self):
        lopsided = "instrument lopsided; wave: drawn; cycle: 9 9 9 9 9 0; pattern a;"
        cells = [f"A-4 {wave}" for wave in [*WAVES, "lopsided"]]
        for cell, note in zip(cells, self.notes(cells, header=lopsided)):
            self.assertLess(db(level(note, 0) / 2), -90, cell)

    def test_volume_is_in_equal_steps(self):
        found = [peak(note) for note in self.notes([f"A-4 sine {v}" for v in range(16)])]
        self.assert_near(found, LEVEL * np.arange(16) / 15, 1e-4)

    def test_no_change_of_note_or_volume_clicks(self):
        rows = ("C-3 sine 15; G-3; G-3; . . 3; . . 15; off; E-2; B-3 . 8 slide; . . . tremolo; .;"
                ". . . fade-in; . . . fade-out:4; D-3 . 15; . . . vibrato; . . . arpeggio; .;"
                ". . . drop; A-2 pluck; A-2 sine; F-3 pluck; F-2; . . 0; C-3 sine 15 slide:0; F-3")
        pluck = "instrument pluck; decay_ms: 90; sustain: 0.5; release_ms: 40;"
        self.assertGreater(click_db(np.full(100, LEVEL / 100)), -41)
        for source in (self.song(f"bpm: 173; {pluck} pattern a; {rows}"),
                       self.sfx(f"row_ms: 17; {pluck} variant; {rows}")):
            self.assertLess(click_db(self.render(source)), -55, source.name)

    def test_four_loud_channels_need_no_limiter(self):
        rows = [" | ".join([f"{note} {wave} 15"] * 4) for wave in TONES for note in ("C-2", "C-7")]
        done = self.sprat("render", self.song(";".join(rows)), "-o", "out.wav", "--bits", 32)
        self.assertNotIn("limited", done.stdout)
        self.assert_near(peak(read(self.folder / "out.wav")), 0.96, 0.005)


class Timing(SoundTest):
    def test_every_row_of_ten_minutes_is_within_a_sample_of_the_grid(self):
        rows = ";".join(["C-9 click"] * 24)
        samples = read(self.export(self.song(
            f"bpm: 133.7; rows_per_beat: 3; order: {'a ' * 168}; instrument click; wave: noise;"
            f"decay_ms: 10; sustain: 0; pattern a; {rows}"), "--mono", "--bits", 32))[:, 0]
        self.assertGreater(len(samples), 600 * RATE)
        self.assert_near(onsets(samples), np.arange(168 * 24) * RATE * 60 / (133.7 * 3), 1)

    def test_swing_delays_every_other_row(self):
        samples = self.render(self.song(
            "swing: 0.25; instrument click; wave: noise; decay_ms: 10; sustain: 0; pattern a;"
            "C-6 click; C-6; C-6; C-6"))
        self.assert_near(onsets(samples), np.array([0, 1.25, 2, 3.25]) * RATE / 8, 1)
        self.assertEqual(len(samples), RATE // 2)

    def test_a_channel_carries_on_across_patterns(self):
        samples = self.render(self.song(
            SECOND_ROWS + "order: a b; pattern b; .; E-5; pattern a; A-4 organ 5"))
        self.assert_near(level(cut(samples, 0.9, 1.1), 440), level(cut(samples, 0.4, 0.6), 440),
                         1e-4)
        self.assert_near(peak(cut(samples, 2.1, 2.9)), peak(cut(samples, 0.1, 0.9)), 1e-3)


class Effects(SoundTest):
    def curves(self, rows):
        """The share of full volume, and the cents above A-5."""
        loudness, hz = follow(self.render(self.song(SECOND_ROWS + rows)))
        return loudness / LEVEL, cents(np.maximum(hz, 1), 880)

    def test_tremolo_moves_the_volume_alone_and_keeps_its_phase(self):
        loudness, tune = self.curves("A-5 sine 15 tremolo:2.25,9; . . . tremolo:2.25,9")
        times = np.linspace(0.05, 1.95, 200)
        self.assert_near(at(loudness, *times), 0.7 + 0.3 * np.cos(2 * np.pi * 2.25 * times), 0.01)
        self.assert_near(at(tune, *times), 0, 2)

    def test_vibrato_moves_the_pitch_alone_and_keeps_its_phase(self):
        loudness, tune = self.curves("A-5 sine 15 vibrato:3.25,80; . . . vibrato:3.25,80; .")
        times = np.linspace(0.05, 1.95, 200)
        self.assert_near(at(tune, *times), 80 * np.sin(2 * np.pi * 3.25 * times), 2)
        self.assert_near(at(loudness, *times), 1, 0.01)
        self.assert_near(at(tune, 2.1, 2.3), 0, 1)

    def test_a_slide_glides_in_pitch_and_volume(self):
        loudness, tune = self.curves("A-5 sine 15; A-6 . 5 slide; A-5 . . slide:0.5")
        self.assert_near(at(tune, 1.25, 1.5, 1.75, 2.25, 2.75), [300, 600, 900, 600, 0], 3)
        self.assert_near(at(loudness, 1.001, 1.5, 2.5), [1, 2 / 3, 1 / 3], 0.01)

    def test_a_drop_falls_and_ends_the_note(self):
        loudness, tune = self.curves("A-5 sine 15 drop:12; .")
        self.assert_near(at(tune, 0.25, 0.75), [-300, -900], 3)
        self.assert_near(at(loudness, 0.9, 1.1), [1, 0], 0.01)

    def test_drops_on_a_silent_channel_leave_its_pitch_alone(self):
        _, tune = self.curves("A-5; off;" + ". . . drop:-96; .;" * 6 + "A-6 . . slide")
        self.assert_near(at(tune, 14.5), 600, 3)

    def test_a_fade_stretches_over_the_rows_that_repeat_it(self):
        loudness, _ = self.curves("A-5 sine 12 fade-in; . . . fade-out; . . . fade-out; .")
        self.assert_near(at(loudness, 0.25, 0.75, 1.5, 2.5, 3.5), [0.2, 0.6, 0.6, 0.2, 0], 0.01)

    def test_an_arpeggio_steps_through_its_chord(self):
        _, tune = self.curves("arpeggio_hz: 5; A-5 sine 15 arpeggio:3,7,12; . . . arpeggio:3,7,12")
        self.assert_near(at(tune, *np.arange(0.1, 1.6, 0.2)), [0, 300, 700, 1200] * 2, 2)


class Instruments(SoundTest):
    def play(self, settings, rows="A-5 own; ."):
        return self.render(self.song(
            f"{SECOND_ROWS} instrument own; {settings}; pattern a; {rows}"))

    def test_two_waveforms_blend_at_an_interval(self):
        samples = self.play("wave2: sine; blend: 0.25; wave2_semitones: -12; gain_db: -6.0206")
        self.assert_near([level(samples, 880), level(samples, 440)],
                         [LEVEL * 0.375, LEVEL * 0.125], 1e-4)

    def test_detune_spreads_two_oscillators_about_the_note(self):
        samples = self.play("detune_cents: 40")
        self.assert_near([level(samples, 880 * 2 ** (c / 1200)) for c in (-20, 0, 20)],
                         [LEVEL / 2, 0, LEVEL / 2], 1e-3)

    def test_a_drawn_cycle_is_its_points_joined_up(self):
        self.assert_near(self.play("wave: drawn; cycle: 3 5 3 1"), self.play("wave: triangle"),
                         1e-5)

    def test_the_envelope_rises_falls_holds_and_rings_on(self):
        samples = self.play("attack_ms: 200; decay_ms: 400; sustain: 0.5; release_ms: 600",
                            "A-5 own")
        self.assert_near(at(follow(samples)[0], 0.1, 0.2, 0.4, 0.8, 1.3) / LEVEL,
                         [0.5, 1, 0.5 + 0.5 / 8, 0.5, 0.5 / 8], 0.01)
        self.assert_near(len(samples) / RATE, 1.6, 0.005)

    def test_a_sweep_arrives_and_a_vibrato_waits(self):
        _, hz = follow(self.play("pitch_sweep_semitones: 12; pitch_sweep_ms: 400;"
                                 "vibrato_cents: 50; vibrato_hz: 4; vibrato_delay_ms: 1000"))
        self.assert_near(cents(at(hz, 0.2, 0.5, 0.9375, 1.3125, 1.4375), 880), [150, 0, 0, 50, -50],
                         2)

    def test_each_filter_falls_12_db_an_octave(self):
        dry = self.play("wave: saw", "A-2 own")
        hz = np.array([110, 220, 880, 1760, 3520])
        x = 1j * np.tan(np.pi * hz / RATE) / np.tan(np.pi * 880 / RATE)
        for kind, resonance, damping, top in (("lowpass", 0, 2 ** 0.5, 1), ("lowpass", 1, 1 / 8, 1),
                                              ("highpass", 0, 2 ** 0.5, x * x),
                                              ("bandpass", 0, 2 ** 0.5, x * 2 ** 0.5)):
            wet = self.play(f"wave: saw; filter: {kind}; cutoff_hz: 880; resonance: {resonance}",
                            "A-2 own")
            self.assert_near([db(level(wet, f) / level(dry, f)) for f in hz],
                             db(abs(top / (x * x + damping * x + 1))), 0.1)

    def test_a_filter_sweep_closes(self):
        loudness, _ = follow(self.play(
            "filter: lowpass; cutoff_hz: 220; filter_sweep_octaves: 5; filter_sweep_ms: 800"))
        self.assert_near(db(at(loudness, 0.02, 1.5) / LEVEL), [0, -24.1], 0.3)

    def test_a_quick_filter_sweep_does_not_buzz(self):
        self.assertLess(click_db(self.play(
            "filter: lowpass; cutoff_hz: 100; filter_sweep_octaves: 5; filter_sweep_ms: 40",
            "A-3 own")), -60)

    def test_a_channel_out_of_voices_lets_its_oldest_notes_go_without_a_click(self):
        notes = "C-3 E-3 G-3 C-4 E-4 G-4 A#4 C#5 E-5 G-5".split()
        samples = self.render(self.song(
            "bpm: 300; rows_per_beat: 1; gain_db: -12; instrument pad; attack_ms: 20;"
            "release_ms: 10000; pattern a;" + ";".join(f"{note} pad" for note in notes) + ";off"))
        for row in range(len(notes)):
            heard = cut(samples, row / 5 + 0.03, row / 5 + 0.2)
            ringing = [note for note in notes if level(heard, note_hz(note)) > LEVEL / 40]
            self.assertEqual(ringing, notes[max(0, row - 6):row + 1])
        self.assertLess(click_db(samples[:3 * RATE] * np.kaiser(3 * RATE, 8)), -55)

    def test_an_echo_repeats_and_rings_past_the_end(self):
        for delay in "echo_ms: 500", "echo_rows: 0.5":
            samples = self.play(f"decay_ms: 100; sustain: 0; {delay}; echo_level: 0.5;"
                                "echo_feedback: 0.25", "A-5 own")
            for repeat, gain in enumerate([0.5, 0.125, 0.03125], 1):
                self.assert_near(cut(samples, repeat / 2, repeat / 2 + 0.2),
                                 gain * cut(samples, 0, 0.2), 1e-4)

    def test_channels_have_gain_and_pan_and_a_sound_has_four_layers(self):
        samples = read(self.export(self.sfx(
            "row_ms: 500; channel_gain_db: 0 -6.0206 . .; channel_pan: 0 0 -1 0.5;"
            "A-3 | A-4 | A-5 | A-6"), "--bits", 32))
        found = [[level(side, hz) / LEVEL for side in samples.T] for hz in (220, 440, 880, 1760)]
        self.assert_near(found, [[1, 1], [0.5, 0.5], [1, 0], [0.7071, 1]], 0.002)


class Frozen(SoundTest):
    """Version 1 files keep their length, and their level in each eighth, band and side."""

    def outline(self, name):
        samples = read(self.export(FROZEN / name, "--bits", 32))
        hz = np.fft.rfftfreq(len(samples), 1 / RATE)
        power = np.abs(np.fft.rfft(samples[:, 0]) / len(samples)) ** 2
        bands = [np.sqrt(2 * power[(hz >= low) & (hz < 2 * low)].sum())
                 for low in (90, 180, 360, 720, 1440)]
        eighths = [rms(part) for part in np.array_split(samples, 8)]
        return len(samples) / RATE, db([*eighths, *bands, *map(rms, samples.T)])

    def test_a_version_1_song_sounds_as_it_did(self):
        seconds, levels = self.outline("v1.song")
        self.assert_near(seconds, 2.935, 0.01)
        self.assert_near(levels, [-18.1, -21.4, -18.8, -18.9, -37.9, -59.6, -72.0, -84.4,
                                  -26.8, -33.6, -25.1, -40.2, -43.2, -22.0, -22.3], 0.5)

    def test_a_version_1_sound_sounds_as_it_did(self):
        seconds, levels = self.outline("v1.sfx")
        self.assertEqual(seconds, 0.09)
        self.assert_near(levels, [-18.4, -18.3, -19.9, -27.9, -28.2, -22.9, -21.8, -24.3,
                                  -23.4, -31.4, -29.6, -33.9, -39.0, -21.4, -21.4], 1)


if __name__ == "__main__":
    unittest.main()
