"""What an output may replace, the endings that it may have, and the links that it keeps."""

import os
import re
import shutil
import subprocess
import unittest

import mido
import numpy as np
from PIL import Image

from listening import SoundTest, read, tool
from support import FROZEN, SPRAT

BDF = """STARTFONT 2.1
FONT test
SIZE 8 75 75
FONTBOUNDINGBOX 2 2 0 0
STARTPROPERTIES 4
FONT_ASCENT 2
FONT_DESCENT 0
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 1
STARTCHAR zhe
ENCODING 1078
SWIDTH 500 0
DWIDTH 3 0
BBX 2 2 0 0
BITMAP
C0
40
ENDCHAR
ENDFONT
"""
NOISE = "function _draw() for i = 0, 8191 do poke(0x6000 + i, rnd(256)) end end"
RUN = "run", "test.cart", "--headless", "--frames", 20
# Each command ends with its output.
COMMANDS = [
    ("pack", "test.cart", "-o", "out.cart"),
    *[("render", "theme.song", "-o", f"out.{ending}")
      for ending in ("wav", "flac", "ogg", "mid", "png")],
    ("render", "blip.sfx", "-o", "short.wav"),
    (*RUN, "--screenshot", "shot.png"),
    (*RUN, "--gif", "out.gif"),
    (*RUN, "--wav", "run.wav"),
    (*RUN, "--wav", "run.flac"),
    (*RUN, "--record", "out.replay"),
    ("render", "test.cart", "--replay", "out.replay", "-o", "play.rpp"),
    ("import", "out.mid", "-o", "imported.song"),
    ("import", FROZEN / "v1.p8", "-o", "imported.cart"),
    ("import", FROZEN / "v1.p8", "--sound", 0, "-o", "imported.sfx"),
    ("font", "words.csv", "tiny.bdf", "-o", "out.font"),
]


def decode(path):
    """Unlike sox, ffmpeg does not clip what an Ogg decodes to."""
    return np.frombuffer(tool("ffmpeg", "-v", "error", "-i", path, "-f", "f32le", "-"), np.float32)


class Overwrite(SoundTest):
    def setUp(self):
        super().setUp()
        self.song("A-4 noise; .; C-5 saw; .", "theme")
        self.sfx("row_ms: 10; C-5", "blip")
        self.cart(f"music('theme') {NOISE}", "include: theme.song\n")
        self.write("words.csv", "key,ru\nbug,\u0436\n")
        self.write("tiny.bdf", BDF)

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_refused(self, *command, status=1):
        before = self.files()
        said = self.sprat(*command, status=status).stderr
        self.assertEqual(self.files(), before)
        return said

    def test_only_an_empty_file_or_an_unchanged_output_is_replaced_unasked(self):
        for command in COMMANDS:
            with self.subTest(command):
                path = self.write(command[-1], "")
                self.sprat(*command)
                made, first = path.read_bytes(), path.stat()
                self.sprat(*command)
                self.assertNotEqual(path.stat().st_ino, first.st_ino)
                flipped = [made[:at] + bytes([made[at] ^ 1]) + made[at + 1:]
                           for at in (8, len(made) // 2, len(made) - 1)]
                for mine in b"mine", made + b"\n", made[:-1], *flipped:
                    path.write_bytes(mine)
                    os.utime(path, ns=(first.st_atime_ns, first.st_mtime_ns))
                    self.assertRegex(self.assert_refused(*command), f"^{path.name}: .*--force")
                self.sprat(*command, "--force")
                self.assertEqual(path.read_bytes(), made)

    def test_other_programs_read_what_carries_a_checksum(self):
        for command in COMMANDS:
            self.sprat(*command)
        for name in "out.png", "shot.png", "out.gif":
            with Image.open(self.folder / name) as picture:
                picture.verify()
        frame_counts = {len(read(self.folder / f"out.{ending}"))
                        for ending in ("wav", "flac", "ogg")}
        self.assertEqual(len(frame_counts), 1)
        self.assertEqual(len(mido.MidiFile(self.folder / "out.mid").tracks), 5)
        texts = "out.cart", "imported.song", "imported.cart", "imported.sfx", "out.font"
        self.assertNotIn("checksum", self.sprat("check", *texts).stderr)

    def test_a_wav_is_known_wherever_its_checksum_falls(self):
        for rate in range(8130, 8170):
            for _ in range(2):
                self.sprat("render", self.sfx("row_ms: 1000; .", "rest"), "--mono", "--rate", rate,
                           "-o", "edge.wav")

    def test_the_first_outputs_with_a_checksum_are_still_known(self):
        samples = shutil.copytree(FROZEN / "v1-checksums", self.folder / "old")
        for sample in samples.iterdir():
            self.sprat(*RUN, "--record", sample.rename(sample.with_name(sample.suffix[1:])))
        self.assertEqual(len(list(samples.iterdir())), 8)

    def test_a_cart_that_is_packed_again_has_one_checksum_and_its_own_line_ends(self):
        self.write("test.cart", "sprat cart 1\r\n__lua__\r\nprinth(1)\r\n")
        self.sprat("pack", "test.cart", "-o", "a.cart")
        self.write("a.cart", (self.folder / "a.cart").read_bytes() + b"printh(2)\r\n")
        for _ in range(2):
            self.sprat("pack", "a.cart", "-o", "b.cart")
        self.assertRegex((self.folder / "b.cart").read_bytes(),
                         rb"^sprat cart 1\r\n-- sprat-checksum=\w{16}\r\n__lua__\r\n")

    def test_one_refusal_stops_every_output(self):
        self.write("daw/theme.3.wav", "my bass")
        self.assertIn("theme.3.wav",
                      self.assert_refused("render", "theme.song", "--stems", "-o", "daw"))
        self.write("all/theme.wav", "my master")
        self.assert_refused("render", "blip.sfx", "theme.song", "-o", "all")
        self.write("strings", "key,en\n")
        self.assert_refused(*RUN, "--screenshot", "a.png", "--wav", "a.wav", "--record", "strings")
        self.assertIn("two outputs", self.assert_refused(*RUN, "--gif", "a", "--wav", "./a"))
        self.sprat(*RUN, "--record", "a.replay")
        self.write("a-media/theme.played.wav", "my take")
        self.assert_refused("render", "test.cart", "--replay", "a.replay", "-o", "a.rpp")

    def test_a_refusal_comes_before_the_cart_runs(self):
        self.write("a.png", "mine")
        self.assertEqual(self.printed("printh('ran')", "--screenshot", "a.png", status=1), [])

    def test_a_file_that_is_saved_during_a_run_is_kept(self):
        self.cart("for i = 1, 99999 do printh('waiting') end")
        with subprocess.Popen([SPRAT, "test.cart", "--headless", "--wav", "a.wav"], cwd=self.folder,
                              env=self.environment, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as child:
            child.stdout.readline()
            mine = self.write("a.wav", "mine")
            self.assertIn(b"--force", child.communicate()[1])
        self.assertEqual((child.returncode, mine.read_text()), (1, "mine"))

    def test_force_counts_once_under_watch(self):
        for command in ("render", "theme.song", "-o"), (*RUN, "--wav"):
            self.song("A-4", "theme")
            mine = self.write("a.wav", "mine")
            with subprocess.Popen([SPRAT, *map(str, command), mine, "--watch", "--force"],
                                  cwd=self.folder, env=self.environment, text=True,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
                try:
                    self.assertIn("Watching", child.stderr.readline())
                    self.assertEqual(mine.read_bytes()[:4], b"RIFF")
                    mine.write_text("mine again")
                    self.song("B-4", "theme")
                    self.assertIn("--force", child.stderr.readline())
                finally:
                    child.kill()
            self.assertEqual(mine.read_text(), "mine again")

    def test_an_untouched_reaper_project_follows_its_song(self):
        for bpm in 100, 140:
            self.sprat("render", self.song(f"bpm: {bpm}; A-4", "theme"), "--stems", "-o", "daw")
            self.assertIn(f"TEMPO {bpm} ", (self.folder / "daw/theme.rpp").read_text())

    def test_the_monkey_leaves_its_replay_beside_a_file_of_that_name(self):
        mine = self.write("test-monkey-0.replay", "mine")
        for _ in range(2):
            self.assertIn("test-monkey-0-2.replay", self.error("error()", "--monkey"))
        self.assertEqual(mine.read_text(), "mine")

    def test_pipes_and_devices_are_written_to(self):
        self.sprat(*RUN, "--gif", os.devnull)
        self.sprat("render", "theme.song", "-o", os.devnull)
        for kind, magic in ("flac", "fLaC"), ("ogg", "OggS"):
            done = self.sprat("render", "theme.song", "--format", kind, "-o", "/dev/stdout")
            self.assertEqual(done.stdout[:4], magic)

    def test_an_ending_is_the_format_or_is_refused_with_those_that_work(self):
        for advice, command, names in (
                (".cart", ("pack", "test.cart", "-o"), "x.html x.ZIP x.exe x.cart.png x.txt"),
                (".flac", ("render", "theme.song", "-o"), "x.mp4 x.M4A x.gif x.rpp x.xyz"),
                (".flac", ("render", "theme.song", "--format", "ogg", "-o"), "x.aac"),
                ("folder", ("render", "theme.song", "--stems", "-o"), "x.zip x.wav x.rpp"),
                (".wav", (*RUN, "--wav"), "x.ogg x.Mp3 x.png"),
                (".png", (*RUN, "--screenshot"), "x.jpg x.JPEG x.gif"),
                (".gif", (*RUN, "--gif"), "x.mp4 x.png"),
                (".replay", (*RUN, "--record"), "x.mp4 x.GIF x.csv")):
            for name in names.split():
                self.assertIn(advice, self.assert_refused(*command, name, "--force", status=2))
        self.assert_refused("pack", "test.cart", "-o", "x.p8")
        for magic, *command in ((b"fLaC", *RUN, "--wav", "X.FLAC"),
                                (b"\x89PNG", *RUN, "--screenshot", "X.Png"),
                                (b"spra", *RUN, "--record", "x.txt"),
                                (b"OggS", "render", "theme.song", "-o", "X.OGG"),
                                (b"RIFF", "render", "theme.song", "-o", "take.2"),
                                (b"fLaC", "render", "theme.song", "--format=flac", "-o", "x.tmp")):
            self.sprat(*command)
            self.assertEqual((self.folder / command[-1]).read_bytes()[:4], magic)

    def test_hard_links_are_kept_as_a_file_grows_and_shrinks(self):
        path = self.export("blip.sfx")
        other = self.folder / "other.wav"
        os.link(path, other)
        for source in "theme.song", "blip.sfx":
            self.export(source)
            self.assertTrue(path.samefile(other))
            self.assertEqual(other.read_bytes(), self.export(source, out="alone.wav").read_bytes())
        self.assertEqual(list(self.folder.glob(".sprat-*")), [])

    @unittest.skipUnless(shutil.which("strace"), "needs strace")
    def test_a_kill_or_a_full_disk_leaves_a_linked_file_whole(self):
        old, new = (self.export(name).read_bytes() for name in ("blip.sfx", "theme.song"))
        path, other = self.folder / "out.wav", self.folder / "other.wav"
        outcomes = set()
        for fault in "signal=KILL", "error=ENOSPC":
            for calls in "/^link", "/^rename", "pwrite64", "ftruncate", "fsync":
                for count in range(1, 5):
                    other.unlink(missing_ok=True)
                    os.link(self.write(path.name, old), other)
                    subprocess.run(["strace", "-o", os.devnull, "-e",
                                    f"inject={calls}:{fault}:when={count}", SPRAT, "render",
                                    "theme.song", "-o", path], cwd=self.folder, capture_output=True)
                    outcomes.add((old, new).index(path.read_bytes()))
        self.assertEqual(outcomes, {0, 1})

    def test_a_loud_ogg_decodes_within_full_scale(self):
        self.song("loop_to: 1;" + "C-3 pulse | G-4 saw | C-6 noise | E-5 pulse; . | off;" * 8,
                  "theme")
        for options in [], ["--loop"], ["--mono", "--rate", 8000], ["--stems"]:
            for lufs in -9, 0:
                with self.subTest(options=options, lufs=lufs):
                    self.sprat("render", "theme.song", "--format", "ogg", "--lufs", lufs, *options,
                               "-o", "loud/")
                    peaks = [np.abs(decode(path)).max()
                             for path in (self.folder / "loud").glob("*.ogg")]
                    self.assertLessEqual(max(peaks), 1)
                    self.assertGreater(max(peaks), 0.8 if lufs == 0 else 0.4)

    def test_a_loud_play_as_ogg_decodes_within_full_scale_and_keeps_its_level(self):
        self.song("gain_db: 12;" + "C-3 pulse | G-4 saw | C-6 noise | E-5 pulse;" * 8, "theme")
        self.sprat(*RUN, "--record", "a.replay")
        levels = []
        for kind in "wav", "ogg":
            self.sprat("render", "test.cart", "--replay", "a.replay", f"--format={kind}",
                       "-o", "a.rpp")
            gain = re.findall(r"VOLPAN 1 0 (\S+)", (self.folder / "a.rpp").read_text())[-1]
            mix = decode(self.folder / f"a-media/whole-mix.played.{kind}")
            levels.append(mix.std() * float(gain))
        for path in self.folder.glob("a-media/*.ogg"):
            self.assertLessEqual(np.abs(decode(path)).max(), 1)
        self.assertAlmostEqual(levels[1] / levels[0], 1, delta=0.05)


if __name__ == "__main__":
    unittest.main()
