"""Stems by name and instrument, chosen channels, split songs, and the further formats."""

import os
import pty
import re
import signal
import subprocess
import unittest

import numpy as np

from listening import (RATE, SoundTest, click_db, cut, db, level, loop_points, note_hz, peak, probe,
                       read, rms, spectrum, tool)
from midi_notes import notes_in
from support import FROZEN, ROOT, SPRAT

BAND = """bpm: 150
channel_names: lead ../up . unused
channel_pan: -0.5 0.5
instrument bell; decay_ms: 200; sustain: 0; echo_ms: 130
instrument pad; wave: saw; release_ms: 300; echo_ms: 130
instrument idle
pattern a
E-5 bell 15 | B-3 pad 10 | E-2 triangle | C-4 sine 0; .
G-5 pad 12  | E-6 bell   | . . . pan:1,2; .
off         | off        | off; ."""
ENDING = """bpm: 150; loop_to: 2; loop_after: 2
instrument bell; decay_ms: 500; sustain: 0; {}
pattern intro; C-4 bell; E-4; off
pattern verse; G-4 bell; tempo 100 over 2; A-4; B-4; off
pattern last; tempo 60 over 2; C-5 bell; .; off"""


def decode(path):
    """Through ffmpeg, since sox may lack these codecs."""
    raw = tool("ffmpeg", "-v", "error", "-i", path, "-f", "f32le", "-ac", 2, "-")
    return np.frombuffer(raw, np.float32).reshape(-1, 2)


class Stems(SoundTest):
    def stems(self, song, *options):
        """Checks that they sum to the mix. Returns that, and them by their names' middles."""
        out = self.folder / f"out{len(list(self.folder.glob('out*')))}"
        self.sprat("render", song, "-o", out, "--stems", "--bits", 32, *options)
        mix = read(out / f"{song.stem}.wav")
        stems = {path.name.split(".")[1]: read(path) for path in out.glob("*.*.wav")}
        self.assert_near(sum(stems.values()), mix, 2e-4)
        return mix, stems

    def test_stems_by_name_have_safe_names_and_leave_out_silence(self):
        _, stems = self.stems(self.song(BAND), "--by", "name")
        self.assertEqual(set(stems), {"lead", "___up", "3"})
        _, stems = self.stems(self.song("channel_names: 2 . a? a*; A-4 | C-4 | E-4 | G-4"),
                              "--by", "name")
        self.assertEqual(set(stems), {"2", "2-2", "a_", "a_-2"})

    def test_an_instruments_stem_has_its_notes_from_every_channel_and_no_others(self):
        _, stems = self.stems(self.song(BAND), "--by", "instrument")
        self.assertEqual(set(stems), {"bell", "pad", "triangle"})
        bell = cut(stems["bell"].sum(axis=1), 0, 0.4)
        for note, sounds in ("E-5", True), ("E-6", True), ("B-3", False), ("G-5", False):
            self.assertEqual(db(level(bell, note_hz(note))) > -45, sounds, note)

    def test_dry_stems_get_their_echoes_in_a_file_of_their_own(self):
        song = self.song(BAND)
        wet = read(self.export(song, "--bits", 32))
        plain = read(self.export(self.song(BAND.replace("; echo_ms: 130", ""), "plain"),
                                 "--bits", 32))
        self.assert_near(read(self.export(song, "--dry", "--bits", 32)), plain, 1e-6)
        for by in "channel", "name", "instrument":
            mix, stems = self.stems(song, "--dry", "--by", by)
            self.assert_near(mix, wet, 0)
            self.assertGreater(rms(stems.pop("echoes")), 0.005)
            self.assert_near(sum(stems.values())[:len(plain)], plain, 1e-6)

    def test_they_sum_to_the_mix_with_any_option(self):
        for song in self.song("gain_db: 14;" + BAND), FROZEN / "v2.song":
            for options in ([], ["--loop"], ["--mono", "--repeat", 2, "--fade", 1],
                            ["--lufs", -9], ["--channels", "1,3", "--loop"]):
                with self.subTest(song=song.name, options=options):
                    self.stems(song, "--by", "instrument", "--dry", *options)

    def test_they_sum_to_the_mix_through_the_carts_groups(self):
        self.song(BAND)
        cart = self.cart("", "include: test.song\ngroup: music reverb 0.6 lowpass 900 volume 0.7\n")
        plain, _ = self.stems(cart, "--song", "test")
        for by in "channel", "name", "instrument":
            for options in [], ["--dry"], ["--loop", "--dry"], ["--lufs", -20, "--channels", "1,2"]:
                with self.subTest(by=by, options=options):
                    mix, _ = self.stems(cart, "--song", "test", "--groups", "--by", by, *options)
                    self.assertGreater(peak(mix[:RATE // 4] - plain[:RATE // 4]), 0.05)

    def test_any_export_takes_only_the_chosen_channels(self):
        song = self.song(BAND)
        _, every = self.stems(song)
        mix, stems = self.stems(song, "--channels", "1,3")
        self.assertEqual(set(stems), {"1", "3"})
        self.assert_near(mix, every["1"] + every["3"], 1e-6)
        self.assert_near(read(self.export(song, "--channels", 2, "--bits", 32)), every["2"], 1e-6)
        self.assertEqual({note.channel for note in notes_in(
            self.export(song, "--channels", "2,3", out="out.mid"))}, {1, 2})

    def test_every_core_gives_the_bytes_and_the_words_that_one_does(self):
        sources = [self.song(BAND, "a"), FROZEN / "v2.song", *ROOT.glob("sfx/menu*.sfx"),
                   self.song("gain_db: 14;" + "C-3 saw | E-3 noise | G-3;" * 30, "loud")]
        for ending in "flac", "ogg", "opus", "mp3":
            results = []
            for cores in {min(os.sched_getaffinity(0))}, os.sched_getaffinity(0):
                said = subprocess.run(
                    [SPRAT, "render", *sources, "--stems", "--format", ending, "-o", ending],
                    cwd=self.folder, check=True, capture_output=True,
                    preexec_fn=lambda cores=cores: os.sched_setaffinity(0, cores)).stdout
                results.append((said, {path.name: path.read_bytes()
                                       for path in (self.folder / ending).iterdir()}))
            self.assertEqual(len(results[0][1]), 6 * len(sources))
            self.assertEqual(*results)

    def test_several_files_share_one_progress_and_stop_together(self):
        songs = [self.song("bpm: 10; rows_per_beat: 1;" + "A-4 saw;" * 300, name) for name in "ab"]
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([SPRAT, "render", *songs, "--stems", "--format", "flac", "-o", "out"],
                              cwd=self.folder, stderr=terminal) as child:
            os.close(terminal)
            shown = b""
            while len(set(percents := list(map(int, re.findall(rb"(\d+)% ", shown))))) < 3:
                shown += os.read(screen, 100)
            child.send_signal(signal.SIGINT)
        self.assertEqual(percents, sorted(percents))
        self.assertNotIn(b"\n", shown)
        self.assertEqual(list((self.folder / "out").iterdir()), [])


class Split(SoundTest):
    def split(self, song, *options):
        self.sprat("render", song, "--split", "--bits", 32, "--mono", "-o", "out", *options)
        return {path.name.split(".", 1)[1][:-4]: read(path)[:, 0]
                for path in (self.folder / "out").glob(f"{song.stem}.*")}

    def test_the_files_played_in_turn_are_the_song(self):
        for tail, passes in ("", 2), ("release_ms: 200; echo_ms: 60", 3):
            song = self.song(ENDING.format(tail))
            parts = self.split(song)
            heard = np.concatenate([parts[name] for name in ("intro", "loop", "loop", "ending")])
            whole = self.render(song, "--repeat", passes)
            self.assert_near(len(heard), len(whole), passes)
            self.assert_near(len(parts["intro"]), 0.3 * RATE + (passes - 2) * len(parts["loop"]), 0)
            self.assertEqual(loop_points(self.folder / "out/test.loop.wav"),
                             (0, len(parts["loop"])))
            # Each pass is rounded to whole samples, so the two may be a sample apart.
            size = min(len(heard), len(whole))
            self.assertLess(db(rms(heard[:size] - whole[:size]) / rms(whole)), -20)
            self.assertLess(click_db(heard), -50)

    def test_a_note_held_into_the_ending_goes_on_without_a_click(self):
        parts = self.split(self.song("loop_after: 1; pattern a; C-3; G-3; pattern b; .; .; off"))
        self.assertEqual(set(parts), {"loop", "ending"})
        self.assertLess(click_db(np.concatenate([parts["loop"], parts["ending"]])), -55)
        self.assertGreater(level(cut(parts["ending"], 0.02, 0.2), note_hz("G-3")), 0.2)

    def test_stems_split_too_and_a_one_shot_stays_whole(self):
        parts = self.split(self.song(ENDING.format("echo_ms: 60")), "--by", "instrument", "--dry")
        for name in "intro", "loop", "ending":
            self.assert_near(parts[f"bell.{name}"] + parts[f"echoes.{name}"], parts[name], 1e-6)
        self.sprat("render", self.sfx("A-4", "blip"), "--split", "-o", "out")
        self.assertTrue((self.folder / "out/blip.wav").exists())


class Formats(SoundTest):
    def test_opus_and_mp3_have_the_sound_its_length_and_its_loop(self):
        song = self.song("loop_to: 2; pattern a; C-4; pattern b; E-4; G-4; off")
        for ending, rate in ("opus", 48000), ("mp3", 44100):
            path = self.export(song, "--loop", out=f"out.{ending}")
            wav = self.export(song, "--loop", "--rate", rate)
            self.assertEqual(probe(path)["codec_name"], ending)
            self.assertEqual(loop_points(path), loop_points(wav))
            self.assertLess(db(rms(decode(path) - read(wav)) / rms(read(wav))), -25)

    def test_the_report_says_where_the_loop_starts(self):
        song = self.song("loop_to: 2; pattern a; C-4; pattern b; E-4; off")
        said = self.sprat("render", song, "--loop", "-o", "a.ogg").stdout
        self.assertEqual(round(float(re.search(r"loops from (\S+) s", said)[1]) * RATE),
                         loop_points(self.folder / "a.ogg")[0])

    def test_loud_opus_and_mp3_decode_within_full_scale(self):
        song = self.song("gain_db: 12;" + "C-3 saw | E-5 square | G-7 noise;" * 8)
        for ending in "opus", "mp3":
            self.assertTrue(0.8 < peak(decode(self.export(song, out=f"out.{ending}"))) <= 1)

    def test_dither_turns_the_rounding_of_a_faint_tone_into_even_noise(self):
        song = self.song("gain_db: -60; bpm: 20; rows_per_beat: 1; A-4 sine 3")
        exact = cut(self.render(song), 0.5, 2.5)
        for ending in "wav", "flac":
            plain, dithered = (
                cut(read(self.export(song, "--mono", *options, out=f"out.{ending}"))[:, 0], 0.5,
                    2.5) - exact for options in ([], ["--dither"]))
            self.assert_near(rms(dithered) * 2 ** 15, 0.5, 0.01)
            self.assertLess(db(spectrum(dithered)[1].max() / spectrum(plain)[1].max()), -15)


if __name__ == "__main__":
    unittest.main()
