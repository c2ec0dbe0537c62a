"""Cues, sync, positions, echoes, masters and loops, through tempo ramps and endings."""

import unittest

import numpy as np
from PIL import Image

from listening import RATE, SoundTest, click_db, db, loop_points, onsets, peak, read, rms, tool

CLICK = "instrument click; wave: noise; decay_ms: 10; sustain: 0;"
# An intro of one row, a loop of four that speeds up, and an ending of three that slows.
RAMPS = """bpm: 100; rows_per_beat: 2; loop_to: 2; loop_after: 2; {instrument}
pattern intro; {0}
pattern verse; tempo 200 over 4; cue top; {1}; {2}; cue late; {3}; {4}
pattern last; tempo 50 over 3; {5}; {6}; cue bye; {7}"""
CLICKS = RAMPS.format(*["C-9 click"] * 8, instrument=CLICK)
RINGING = RAMPS.format(*(f"{note} ring" for note in "C3 E3 G3 A3 D3 F3 C3 C3".split()),
                       instrument="instrument ring; release_ms: 250; attack_ms: 20")


def ramp(start, end, rows):
    """The seconds of each row, as the integral of the tempo's inverse."""
    bpm = np.linspace(start, end, rows + 1)
    return list(30 * np.diff(np.log(bpm)) / np.diff(bpm))


def row_starts(passes):
    """With the end of the last row."""
    return np.cumsum([0, 0.3] + ramp(100, 200, 4) * passes + ramp(200, 50, 3))


class Playing(SoundTest):
    def play(self, seconds, each_frame, first="music('test')"):
        """Returns the sound, and what was printed as lists of words."""
        cart = self.cart(f"{first} local frame = -1 function _update60() frame = frame + 1 "
                         f"{each_frame} end", "include: *.song\ninclude: *.wav\n")
        said = self.sprat(cart, "--headless", "--frames", round(60 * seconds), "--wav",
                          "heard.flac").stdout
        return read(self.folder / "heard.flac")[:, 0], [line.split() for line in said.splitlines()]

    def master(self, *options):
        """As a DAW would save it: other bytes, and no loop points."""
        tool("sox", self.export("test.song", "--bits", 32, *options, out="bounce"), "-t", "wav",
             self.folder / "test.wav")

    def test_cues_and_positions_follow_the_ramps_into_the_ending_with_or_without_a_master(self):
        self.song(CLICKS)
        starts = row_starts(2)
        for master in None, [], ["--repeat", 2], ["--repeat", 3]:
            with self.subTest(master=master):
                if master is not None:
                    self.master(*master)
                heard, lines = self.play(3.4, """
                    if frame == 90 then audio.finish() end
                    for _, name in ipairs({"top", "late", "bye"}) do
                      if audio.cue(name) then printh(name .. " " .. frame) end
                    end
                    if audio.position() then printh("at " .. frame .. " " .. audio.position()) end
                    """)
                self.assert_near(onsets(heard, 1000), starts[:-1] * RATE, 3)
                cues = [(line[0], int(line[1])) for line in lines if line[0] != "at"]
                self.assertEqual([name for name, _ in cues], "top late top late bye".split())
                self.assert_near([frame + 0.5 for _, frame in cues], starts[[1, 3, 5, 7, 11]] * 60,
                                 0.51)
                beats = np.array([0, 1, 2, 3, 4, 1, 2, 3, 4, 5, 6, 7]) / 2
                seen = {int(line[1]): float(line[2]) for line in lines if line[0] == "at"}
                self.assertEqual([seen[round(30 * middle)] for middle in starts[:-1] + starts[1:]],
                                 list(beats))

    def test_sync_joins_at_the_same_row_whatever_each_songs_tempo_does(self):
        self.song(CLICKS)
        self.song(f"bpm: 30; rows_per_beat: 2; {CLICK} pattern a;" + "C-9 click;" * 8, "slow")
        starts, change = row_starts(2), 1.45
        rows = np.interp(change, starts[5:10], [1, 2, 3, 4, 5])
        heard, _ = self.play(4, "if frame == 87 then music('slow', {sync = true, fade = 0}) end")
        later = [each for each in onsets(heard, 1000) / RATE if each > change + 0.03]
        self.assert_near(later[:2], change + np.ceil(rows) - rows + np.arange(2), 0.02)

        heard, _ = self.play(3.3, "if frame == 150 then music('test', {sync = true, fade = 0}) end",
                             "music('slow')")
        later = [each for each in onsets(heard, 1000) / RATE if each > 2.53]
        self.assert_near(later[:3], 2.5 + starts[3:6] - (starts[2] + starts[3]) / 2, 0.01)

    def test_an_echo_in_rows_falls_on_rows_through_ramps_round_the_loop_and_in_the_ending(self):
        song = self.song(RAMPS.format("C-9 click", *"." * 7, instrument=CLICK
                                      + "echo_rows: 1; echo_level: 1; echo_feedback: 0.9"))
        self.assert_near(onsets(self.render(song, "--repeat", 2), 2000)[:12],
                         row_starts(2)[:12] * RATE, 6)

    def test_a_looped_file_repeats_the_ramp_and_leaves_out_the_ending(self):
        song = self.song(RINGING)
        samples = self.render(song, "--loop")
        start, end = loop_points(self.folder / "out.wav")
        self.assert_near(end - start, sum(ramp(100, 200, 4)) * RATE, 1)
        heard = np.concatenate([samples, samples[start:], samples[start:]])
        endless = self.render(song, "--repeat", 9)[:len(heard)]
        self.assertLess(db(rms(heard - endless) / rms(endless)), -25)
        heard[-500:] *= np.hanning(1000)[500:]
        self.assertLess(click_db(heard), -55)

    def test_a_master_with_an_ending_loops_without_a_click(self):
        self.song(RINGING)
        self.master()
        heard, _ = self.play(5, "if frame == 150 then audio.finish() end")
        self.assertLess(click_db(heard), -55)
        self.assertGreater(peak(heard[round(row_starts(3)[-2] * RATE):]), 0.1)

    def test_a_master_of_two_passes_plays_as_the_song_does_whenever_it_is_finished(self):
        self.song(RINGING)
        plays = [("", "music('test', {loop = false})")] + [
            (f"if frame == {frame} then audio.finish() end",) for frame in (5, 50, 100, 150)]
        wanted = [self.play(5, *each)[0] for each in plays]
        self.master("--repeat", 2)
        for each, source in zip(plays, wanted):
            heard, _ = self.play(5, *each)
            self.assertLess(db(rms(heard - source) / rms(source)), -25, each)

    def test_the_picture_marks_each_tempo_and_underlines_a_ramp(self):
        def marks(rows):
            picture = np.asarray(Image.open(self.export(self.song(rows), out="out.png")))
            return (picture[..., :3] == (0xff, 0xcc, 0xaa)).all(axis=2)[:100]

        steady, changed, ramped = (marks(f"A-4; .; {line}; .; .") for line in
                                   ("", "tempo 60", "tempo 60 over 2"))
        self.assertTrue(steady[:, :200].any() and not steady[:, 200:].any())
        self.assertTrue(changed[:, 400:500].any() and not changed[:, 600:].any())
        self.assertTrue(ramped[:, 600:1250].all(axis=1).any())


if __name__ == "__main__":
    unittest.main()
