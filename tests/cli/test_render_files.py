"""Which files `sprat render` writes, and which it leaves alone."""

import os
import pty
import resource
import signal
import subprocess
import threading
import unittest

import numpy as np

from listening import RATE, SoundTest, cents, note_hz, peak, pitch, probe, read
from reaper import read_project
from support import SPRAT

INCLUDES = "include: *.sfx\ninclude: *.song\n"
HOUR = "bpm: 10; rows_per_beat: 1;" + "A-4 saw | C-5 noise;" * 600


class Files(SoundTest):
    def setUp(self):
        super().setUp()
        self.song("A-4; .", "theme")
        self.sfx("row_ms: 200; variant; C-5; variant; E-5", "knock")
        self.cart("", INCLUDES)

    def names(self, folder="."):
        return sorted(path.name for path in (self.folder / folder).iterdir())

    def assert_note(self, name, note):
        self.assert_near(cents(pitch(read(self.folder / name)[:, 0]), note_hz(note)), 0, 1)

    def start(self, *arguments, **options):
        child = subprocess.Popen([SPRAT, "render", *arguments], cwd=self.folder, text=True,
                                 env=self.environment, **options)
        deadline = threading.Timer(120, child.kill)
        deadline.start()
        for cleanup in child.communicate, child.kill, deadline.cancel:
            self.addCleanup(cleanup)
        return child

    def test_a_cart_gives_one_sound_by_name_or_all_under_their_names(self):
        self.export("test.cart", "--song", "theme")
        self.assert_note("out.wav", "A-4")
        self.export("test.cart", "--sound", "knock", "--variant", 2)
        self.assert_note("out.wav", "E-5")
        for note in "A-4", "B-4":
            self.song(f"{note}; .", "theme")
            self.sprat("render", "test.cart", "--all", "-o", "a/b")
            self.assertEqual(self.names("a/b"), ["knock.v2.wav", "knock.wav", "theme.wav"])
            self.assert_note("a/b/theme.wav", note)

    def test_sox_finds_no_fault_in_any_kind_of_wav(self):
        for bits in 16, 24, 32:
            for options in [], ["--mono"], ["--mono", "--loop", "--rate", 44101]:
                path = self.export("theme.song", "--bits", bits, *options)
                said = subprocess.run(["sox", path, "-n"], capture_output=True, check=True).stderr
                self.assertEqual(said, b"", (bits, options))
                size = int.from_bytes(path.read_bytes()[4:8], "little")
                self.assertEqual((size + 8, size % 2), (path.stat().st_size, 0))

    def test_the_ending_decides_the_format_and_then_the_option(self):
        for out, options, codec in (("a.flac", ["--format", "ogg"], "flac"),
                                    ("b", ["--format", "ogg"], "vorbis"), ("c", [], "pcm_s16le"),
                                    ("d.oga", [], "vorbis")):
            self.assertEqual(probe(self.export("theme.song", *options, out=out))["codec_name"],
                             codec)

    def test_nothing_is_written_when_names_collide_or_an_input_is_bad(self):
        self.sfx("A-4", "other/Theme")
        self.sfx("H-4", "bad")
        for second, message in ("other/Theme.sfx", "would be written here"), ("bad.sfx",
                                                                              "bad.sfx:2:"):
            done = self.sprat("render", "theme.song", second, "-o", "out", status=1)
            self.assertIn(message, done.stderr)
            self.assertNotIn("out", self.names())

    def test_an_input_is_never_overwritten(self):
        (self.folder / "link.wav").symlink_to("theme.song")
        master = self.export("knock.sfx", out="theme.wav")
        self.cart("", INCLUDES + "include: theme.wav\n")
        before = master.read_bytes(), (self.folder / "theme.song").read_bytes()
        for arguments in (["theme.song", "-o", "theme.song"], ["theme.song", "-o", "link.wav"],
                          ["test.cart", "--all", "-o", "."]):
            done = self.sprat("render", *arguments, "--force", status=1)
            self.assertIn("this is an input", done.stderr)
        self.assertEqual(before, (master.read_bytes(), (self.folder / "theme.song").read_bytes()))

    def test_a_reaper_project_is_replaced_only_by_force(self):
        project = self.write("out/theme.rpp", "my mix")
        self.assertIn("--force", self.sprat("render", "theme.song", "--stems", "-o", "out").stderr)
        self.assertEqual(project.read_text(), "my mix")
        self.assert_note("out/theme.1.wav", "A-4")
        self.sprat("render", "theme.song", "--stems", "-o", "out", "--force")
        self.assertEqual(len(read_project(project).tracks()), 5)
        self.assertEqual((self.folder / "out/theme.backup.rpp").read_text(), "my mix")

    def test_a_failed_write_leaves_the_old_file_and_no_other(self):
        self.song("A-4 noise;" * 100, "theme")
        for ending in "wav", "flac", "ogg", "opus", "mp3", "mid", "png", "dawproject":
            old = self.write(f"{ending}/old.{ending}", "old")
            child = self.start(
                "theme.song", "--force", "-o", old, stderr=subprocess.PIPE,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
            self.assertRegex(child.stderr.read(), rf"old\.{ending}: cannot write it: .*too large")
            self.assertEqual((child.wait(), old.read_text(), self.names(ending)),
                             (1, "old", [old.name]))

    def test_a_stem_that_cannot_be_named_leaves_the_old_mix(self):
        name = "n" * 250
        old = self.write(f"out/{name}.wav", "old")
        self.sprat("render", self.sfx("A-4", name), "--stems", "--force", "-o", "out", status=1)
        self.assertEqual((old.read_text(), self.names("out")), ("old", [old.name]))

    def test_a_long_job_shows_progress_and_an_interruption_leaves_the_old_file(self):
        self.song(HOUR, "theme")
        old = self.write("out/old.ogg", "old")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        child = self.start("theme.song", "--force", "-o", old, stderr=terminal)
        os.close(terminal)
        shown = b""
        while b"ogg" not in shown:
            shown += os.read(screen, 100)
        self.assertRegex(shown, rb"\d% old\.ogg")
        child.send_signal(signal.SIGINT)
        self.assertEqual((child.wait(), old.read_text(), self.names("out")),
                         (-signal.SIGINT, "old", ["old.ogg"]))

    def test_watch_renders_every_save_and_outlives_a_mistake(self):
        child = self.start("test.cart", "--all", "--watch", "-o", "out",
                           stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

        def next_round():
            return "".join(iter(lambda: child.stdout.readline().removeprefix(
                "Watching for changes; Ctrl+C ends it.\n"), ""))

        self.assertIn("theme.wav", next_round())
        self.song("H-4", "theme")
        self.assertIn("theme.song:2:", next_round())
        self.assert_note("out/theme.wav", "A-4")
        self.song("D-5; .", "theme")
        next_round()
        self.assert_note("out/theme.wav", "D-5")
        self.sfx("A-4", "new")
        self.assertIn("new.wav", next_round())

    def test_a_length_past_the_limits_is_refused_at_once(self):
        self.song(HOUR, "theme")
        for options, message in ((["--repeat", 3],
                                  "180 minutes; the limit for one file is 2 hours"),
                                 (["--rate", 192000, "--bits", 32], "a WAV is 4 GiB")):
            done = self.sprat("render", "theme.song", "-o", "out.wav", *options, status=1)
            self.assertIn(message, done.stderr)

    def test_a_length_too_great_to_count_is_refused_too(self):
        sound = self.sfx("row_ms: 10000; loop_to: 1;" + ".;" * 250000)
        self.assertIn("2 hours", self.sprat("render", sound, "-o", "out.wav", "--rate", 384000,
                                            "--repeat", 10000000, status=1).stderr)

    def test_a_wrong_request_names_what_would_work(self):
        for request, status, message in (
                ("theme.song", 2, "-o out.wav"),
                ("test.cart -o a.wav", 2, "--song NAME, --sound NAME or --all"),
                ("theme.song -o a.aac", 2, "use .wav, .flac, .ogg, .opus, .mp3, .mid, .png or"),
                ("theme.song -o a.opus --rate 44100", 1, "24000 or 48000"),
                ("theme.song -o a.mp3 --rate 96000", 1, "44100 or 48000"),
                ("theme.song -o a.wav --channels 1,5", 2, "1 to 4"),
                ("theme.song -o a --by voice", 2, "instrument"),
                ("theme.song -o a.wav --bits 24 --dither", 2, "need none"),
                ("theme.song -o a.wav --split", 2, "name a folder"),
                ("theme.song -o a.dawproject --channels 2", 1, "no notes on the chosen"),
                ("theme.song -o -", 2, "name a file"),
                ("theme.song -o a --format aiff", 2, "flac"),
                ("theme.song -o a.wav --bits 8", 2, "16, 24 or 32"),
                ("theme.song -o a.wav --rate 44.1", 2, "8000 to 384000"),
                ("theme.song -o a.flac --bits 32", 2, "use 16 or 24"),
                ("theme.song -o a.wav --loop --fade 2", 2, "no end to fade"),
                ("theme.song -o a.mid --lufs -14", 2, "notes and not samples"),
                ("test.cart --song them -o a.wav", 1, "theme"),
                ("knock.sfx --variant 3 -o a.wav", 1, "it has 2"),
                ("gone.song -o a.wav", 1, "gone.song: "),
                ("theme.song -o gone/a.wav", 1, "gone/a.wav: its folder does not exist")):
            with self.subTest(request):
                self.assertIn(message, self.sprat("render", *request.split(), status=status).stderr)
        self.assertEqual(self.names(), ["knock.sfx", "test.cart", "theme.song"])


class Mockup(SoundTest):
    def setUp(self):
        super().setUp()
        self.song("A-3 organ; .; C-4; .", "theme")
        self.sfx("row_ms: 50; variant; C-5; variant; E-5", "knock")
        self.sfx("loop_to: 1; G-2 saw; .", "engine")
        self.sfx("A-4", "unused")
        self.run_lua("""
            local engine
            function _update60()
              if btnp(0) then music("theme", {fade = 0.2}) engine = sfx("engine") end
              if btnp(1) then audio.stop(engine, 0.1) audio.volume("sfx", 0.5, 0) end
              if btnp(4) then sfx("knock", {volume = 0.8}) end
            end""", "--frames", 90, "--press", "7:left,16:o,31:right,61:o", "--record",
                     "play.replay",
                     "--wav", "heard.wav", header=INCLUDES)

    def mockup(self, *options, status=0):
        return self.sprat("render", "test.cart", "--replay", "play.replay", "-o", "mock.rpp",
                          *options, status=status)

    def test_each_sound_has_a_track_and_together_they_are_what_was_heard(self):
        self.mockup()
        tracks = {track.text("NAME"): track
                  for track in read_project(self.folder / "mock.rpp").blocks}
        self.assertEqual(list(tracks), ["theme", "engine", "knock", "whole mix"])
        self.assert_near([item.number("POSITION") * 60 + 1 for item in tracks["knock"].blocks],
                         [16, 61], 0.2)
        heard = read(self.folder / "heard.wav")
        mixes = {True: np.zeros_like(heard), False: np.zeros_like(heard)}
        for track in tracks.values():
            for item in track.blocks:
                start, length, offset = (round(item.number(key) * RATE)
                                         for key in ("POSITION", "LENGTH", "SOFFS"))
                media = read(self.folder / item.blocks[0].text("FILE"))[offset:offset + length]
                mixes[track.number("MUTESOLO") == 1][start:start + len(media)] += (
                    media * item.number("VOLPAN", 2))
        self.assertGreater(peak(heard), 0.3)
        for mix in mixes.values():
            self.assert_near(mix, heard, 1e-4)

    def test_an_existing_project_needs_force(self):
        project = self.write("mock.rpp", "my mix")
        self.assertIn("--force", self.mockup(status=1).stderr)
        self.assertEqual(project.read_text(), "my mix")
        self.mockup("--force")
        self.assertEqual(len(read_project(project).blocks), 4)


if __name__ == "__main__":
    unittest.main()
