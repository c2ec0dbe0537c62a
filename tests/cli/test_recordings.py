"""Recordings in every format, short and long, by comparing what a cart plays with the file."""

import resource
import struct
import subprocess
import sys
import unittest

import numpy as np

from listening import RATE, SoundTest, cut, level, peak, read, rms, tool
from support import BUILD, FROZEN, SPRAT

LONG = 13  # seconds of stereo, which is streamed
SWEEP = "aevalsrc=0.4*sin(2*PI*(200+40*t)*t)|0.3*sin(2*PI*(900-9*t)*t)"


class RecordingTest(SoundTest):
    def make(self, name, seconds, *options, source=SWEEP, rate=RATE):
        path = self.folder / name
        tool("ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", f"{source}:s={rate}:d={seconds}",
             *options, path)
        return path

    def decoded(self, path):
        if path.suffix == ".mp3":
            tool("ffmpeg", "-y", "-i", path, "-c:a", "pcm_f32le", path := path.with_name("mp3.wav"))
        return read(path)

    def play(self, path, seconds, code='music("a")', header=""):
        self.done = self.run_lua(f"{code} function _update60() end", "--frames",
                                 round(seconds * 60), "--wav", "heard.wav",
                                 header=f"{header}include: {path.name}\n")
        return read(self.folder / "heard.wav")

    def looped_wav(self, seconds, direction, first, last):
        wav = self.make("a.wav", seconds).read_bytes() + b"smpl" + struct.pack(
            "<16I", 60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, direction, first, last, 0, 0)
        return self.write("a.wav", wav[:4] + struct.pack("<I", len(wav) - 8) + wav[8:])

    def fault(self, path):
        return self.error("", header=f"include: {path.name}\n")


class Formats(RecordingTest):
    def test_every_format_plays_whole_and_in_tune_whatever_its_letter_case(self):
        tone = "aevalsrc=0.4*sin(2*PI*440*t)|0.2*sin(2*PI*660*t)"
        for name in "a.AIFF a.aif a.Mp3 a.mp2 a.OPUS a.w64 a.caf a.au a.OGG a.WAV a.voc".split():
            for seconds in 1, 7:
                with self.subTest(name=name, seconds=seconds):
                    heard = self.play(self.make(name, seconds, source=tone), seconds + 0.5,
                                      'sfx("a")')
                    self.assertEqual(self.done.stderr, "")
                    end = cut(heard, seconds - 0.4, seconds - 0.1)
                    self.assert_near([level(end[:, 0], 440), level(end[:, 1], 660)], [0.4, 0.2],
                                     0.02)
                    self.assertEqual(peak(cut(heard, seconds + 0.1, seconds + 0.5)), 0)

    def test_a_format_that_cannot_seek_plays_and_loops(self):
        path = self.folder / "a.wav"
        tool("sox", "-n", "-r", 8000, "-e", "gsm", path, "synth", 70, "sine", 440, "vol", 0.4)
        self.assert_near(level(cut(self.play(path, 71)[:, 0], 70.4, 70.9), 440), 0.4, 0.04)

    def test_a_file_that_does_not_give_its_length_plays_whole(self):
        piped = tool("sox", "-n", "-r", RATE, "-t", "flac", "-", "synth", LONG, "sine", 440, "vol",
                     0.4)
        paths = [self.write("a.flac", piped)]
        # An MP3's length would be guessed from its first frame, which is too large or too small.
        for name, noisy in ("a.mp3", "lt(t\\,1)"), ("a.MP3", "between(t\\,1\\,2)"):
            source = f"aevalsrc=0.4*sin(2*PI*440*t)*gt(t\\,2)+{noisy}*(random(0)-0.5)"
            paths.append(self.make(name, LONG, "-q:a", 2, "-write_xing", 0, "-write_id3v1", 1,
                                   "-metadata", "title=a", source=source))
            paths[-1] = paths[-1].rename(self.folder / f"{len(paths)}{name}")
        for path in paths:
            with self.subTest(path.name):
                heard = self.play(path, LONG + 0.5, f'sfx("{path.stem}")')[:, 0]
                self.assertEqual(self.done.stderr, "")
                self.assert_near(level(cut(heard, LONG - 0.3, LONG - 0.1), 440), 0.4, 0.02)
                self.assertIn("0:13", self.sprat("info", path).stdout)

    def test_a_shared_ending_is_data_unless_it_holds_sound(self):
        self.assertEqual(self.run_lua("", header=f"include: {self.write('a.snd', 'x=1').name}\n")
                         .stderr, "")
        self.assertGreater(rms(self.play(self.make("a.snd", 1, "-f", "au"), 0.5)), 0.1)

    def test_a_preview_beside_a_master_gives_way_to_it(self):
        self.make("a.mp3", 1, source="aevalsrc=0")
        self.assertGreater(rms(self.play(self.make("a.wav", 1), 0.5, header="include: a.mp3\n")),
                           0.1)
        self.assertIn("a.mp3: warning: 'a.wav' has the same name", self.done.stderr)

    def test_each_of_many_channels_goes_to_its_own_side(self):
        half = 0.5 ** 0.5
        surround = [[1, 0], [0, 1], [half, half], [0.5, 0.5], [half, 0], [0, half]]
        for name, layout, gains, seconds in (
                ("a.wav", "5.1", surround, 1), ("a.flac", "5.1", surround, LONG),
                ("a.ogg", "5.1", surround, LONG), ("a.opus", "5.1", surround, 1),
                ("a.wav", "2.1", surround[:2] + [[0.5, 0.5]], 1),
                ("a.flac", "quad", surround[:2] + surround[4:], 1)):
            tones = [300, 500, 700, 60, 1100, 1300][:len(gains)]
            source = "aevalsrc=" + "|".join(f"0.1*sin(2*PI*{hz}*t)" for hz in tones)
            with self.subTest(name=name, layout=layout):
                path = self.make(name, seconds, "-b:a", "600k", source=f"{source}:c={layout}")
                heard = cut(self.play(path, 1), 0.3, 0.8)
                self.assert_near([[level(side, hz) * 10 for side in heard.T] for hz in tones],
                                 gains, 0.12 if name == "a.ogg" else 0.06)

    def test_a_chained_ogg_plays_every_link(self):
        for seconds, last_rate in (1, RATE), (5, RATE), (5, 22050):
            links = [self.make("link.ogg", seconds, "-ac", sides, rate=rate,
                               source=f"aevalsrc=0.4*sin(2*PI*{hz}*t)").read_bytes()
                     for hz, sides, rate in ((300, 1, RATE), (500, 2, RATE), (700, 1, last_rate))]
            heard = self.play(self.write("a.ogg", b"TAG".join([*links, bytes(125)])),
                              4 * seconds)[:, 1]
            for i, hz in enumerate([300, 500, 700, 300]):
                for start in i * seconds + 0.02, (i + 1) * seconds - 0.22:
                    self.assertGreater(level(cut(heard, start, start + 0.2), hz), 0.25)

    def test_a_loop_runs_in_its_own_direction(self):
        for seconds in 0.5, LONG:
            for direction, places in ((1, [*range(2999, 1000, -1), *range(1000, 3001)]),
                                      (2, [*range(2999, 999, -1), 3000])):
                path = self.looped_wav(seconds, direction, 1000, 3000)
                expected = read(path)[[*range(3001), *places * 20]]
                self.assert_near(self.play(path, 0.5), expected[:RATE // 2], 1e-4)

    def test_a_loop_from_0_to_0_is_none(self):
        for path in (self.looped_wav(0.5, 0, 0, 0),
                     self.make("a.ogg", 0.5, "-metadata", "LOOPSTART=0", "-metadata",
                               "LOOPLENGTH=0")):
            heard = self.play(path, 1, 'sfx("a")')
            self.assertEqual((self.done.stderr, peak(heard[RATE // 2:])), ("", 0))
            self.assert_near(heard[:RATE // 2], self.decoded(path), 1e-4)


class Streams(RecordingTest):
    def assert_loops(self, path, start, end, tolerance=1e-4):
        whole = self.decoded(path)
        end = end or len(whole)
        heard = self.play(path, (end + 2 * min(end - start, 2 * RATE)) / RATE + 0.2)
        passes = np.tile(whole[start:end], (len(heard) // (end - start), 1))
        self.assert_near(heard, np.concatenate([whole[:end], passes])[:len(heard)], tolerance)

    def test_a_long_recording_loops_as_a_whole_without_a_seam(self):
        for name in "a.wav", "a.flac", "a.ogg", "a.mp3", "a.aiff":
            with self.subTest(name):
                self.assert_loops(self.make(name, LONG), 0, None)

    def test_a_loop_anywhere_in_a_long_recording_is_exact(self):
        frames = LONG * RATE
        for start, end in ((1, 99991), (123457, frames), (frames - 40001, frames),
                           (frames - 777, frames), (5000, 5007)):
            for name in "a.flac", "a.ogg", "a.mp3":
                with self.subTest(name=name, start=start):
                    self.assert_loops(self.make(name, LONG, "-metadata", f"LOOPSTART={start}",
                                                "-metadata", f"LOOPEND={end}"), start, end)

    def test_an_opus_loops_to_the_same_sound(self):
        path = self.make("a.opus", LONG, "-metadata", "LOOPSTART=240000", "-metadata",
                         "LOOPLENGTH=96000", rate=48000)
        heard = self.play(path, 9)
        self.assert_near(cut(heard, 7.002, 8.9), cut(heard, 5.002, 6.9), 1e-3)

    def test_a_long_master_takes_its_songs_loop_with_the_tail_laid_over(self):
        song = self.song("bpm: 30; rows_per_beat: 1; loop_to: 2; instrument bell; decay_ms: 900;"
                         "sustain: 0; echo_ms: 700; pattern a; A-3; pattern b; A-4 bell; C-5; D-5;"
                         "F-4; G-4; E-5", "a")
        synthesised = self.play(song, 32)
        for options in [], ["--repeat", 2]:
            path = self.folder / "a.flac"
            tool("sox", "-D", self.export(song, "--bits", 24, *options, out="b.wav"), path, "vol",
                 0.5)
            self.assert_near(self.play(path, 32, header="include: a.song\n"), synthesised / 2, 3e-4)

    def test_a_master_far_longer_than_its_song_is_not_laid_over_itself(self):
        self.song("A-4; .; .; .", "a")
        path = self.make("a.flac", 32)
        self.assert_near(self.play(path, 3, header="include: a.song\n"),
                         self.decoded(path)[:3 * RATE], 1e-4)

    def test_copies_of_a_long_sound_each_keep_their_own_place(self):
        self.sfx("copies: 2; A-4", "a")
        path = self.make("a.ogg", LONG)
        self.run_lua('n = 0 function _update60() if n % 60 == 0 then sfx("a") end n = n + 1 end',
                     "--frames", 120, "--wav", "heard.wav", header="include: a.*\n")
        heard, whole = read(self.folder / "heard.wav"), self.decoded(path)
        # The mixer works two blocks ahead, so the second copy starts a little after its frame.
        second = heard - whole[:len(heard)]
        self.assertLess(min(peak(second[RATE + late:][:9999] - whole[:9999])
                            for late in range(129)), 1e-4)

    def test_damage_is_named(self):
        for name in "a.ogg", "a.flac":
            whole = self.make(name, LONG).read_bytes()
            middle = len(whole) // 2
            self.assertRegex(self.fault(self.write(name, whole[:middle])), f"{name}: .*cut short")
            path = self.write(name, whole[:middle] + bytes(50) + whole[middle + 50:])
            self.assertRegex(self.sprat("check", path, status=1).stderr, f"{name}: it is damaged")
            if name == "a.ogg":
                self.assertRegex(self.fault(path), "a.ogg: it is damaged")


@unittest.skipIf(sys.platform != "linux" or "SPRAT_SANITIZE:BOOL=ON" in
                 (BUILD / "CMakeCache.txt").read_text(), "a data limit cannot be set here")
class Memory(RecordingTest):
    def assert_runs_within(self, mib, *arguments):
        done = subprocess.run(
            [SPRAT, *map(str, arguments), "--headless", "--wav", "heard.wav"], cwd=self.folder,
            env=self.environment, capture_output=True, text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (mib << 20, mib << 20)))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertGreater(rms(read(self.folder / "heard.wav")), 0.01)

    def test_the_game_plays_with_its_sound_in_64_mib(self):
        self.assert_runs_within(64, FROZEN / "v1-curious-fishing.cart", "--replay",
                                FROZEN / "v1-curious-fishing.replay")

    def test_fifty_minutes_of_oggs_play_in_64_mib(self):
        minute = self.make("a.ogg", 60, "-q:a", 0).read_bytes()
        for number in range(10):
            self.write(f"track{number}.ogg", minute * 5)
        self.assert_runs_within(64, self.cart(
            'function _update() music("track" .. flr(t() * 4) % 10, {fade = 1}) end',
            "include: track*.ogg\n"), "--frames", 300)


if __name__ == "__main__":
    unittest.main()
