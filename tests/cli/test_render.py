"""What `sprat render` puts in its files, as other programs read them."""

import re
import unittest
import zlib

import mido
import numpy as np
from PIL import Image

from listening import (LEVEL, RATE, SoundTest, click_db, cut, db, level, loop_points, lufs, onsets,
                       peak, probe, read, rms, sndfile_info)
from reaper import read_project
from support import NARROW, ROOT, SPRAT

BAND = """bpm: 150
beats_per_bar: 3
key: E minor
order: intro verse verse
loop_to: 2
channel_names: lead pad bass
channel_pan: -0.5 0.5
instrument bell; decay_ms: 300; sustain: 0; echo_ms: 130
pattern intro
E-5 bell 15 | B-3 organ 10; .; .; .
pattern verse
G-5 bell 12 | E-4 saw 6 | E-2 triangle 15 | C-8 noise 6 fade-out; .
cue hit
B-5         | off; ."""
BAND_ROW = RATE // 10
LOUD = "gain_db: 12; channel_pan: -0.5; C-3 saw | E-3 square | G-3 organ | C-4 noise; .; .; C-5"


class Formats(SoundTest):
    def test_the_default_is_16_bit_stereo_at_44100(self):
        stream = probe(self.export(self.song(BAND)))
        self.assertEqual([stream[key] for key in ("codec_name", "channels", "sample_rate")],
                         ["pcm_s16le", 2, "44100"])

    def test_each_lossless_format_holds_the_same_samples(self):
        song = self.song(BAND)
        exact = read(self.export(song, "--bits", 32))
        self.assertEqual(probe(self.folder / "out.wav")["codec_name"], "pcm_f32le")
        for ending, bits, codec in (("wav", 16, "pcm_s16le"), ("wav", 24, "pcm_s24le"),
                                    ("flac", 16, "flac"), ("FLAC", 24, "flac")):
            path = self.export(song, "--bits", bits, out=f"{bits}.{ending}")
            self.assertEqual(probe(path)["codec_name"], codec)
            self.assert_near(read(path), exact, 2 ** -bits + 1e-7)
        self.assert_near(read(self.folder / "16.wav"), read(self.folder / "16.flac"), 0)

    def test_ogg_is_as_long_and_nearly_the_same(self):
        song = self.song(BAND)
        exact, path = read(self.export(song)), self.export(song, "--format", "ogg", out="out.ogg")
        self.assertEqual(probe(path)["codec_name"], "vorbis")
        self.assertLess(db(rms(read(path) - exact) / rms(exact)), -20)

    def test_any_rate_keeps_the_length(self):
        sound = self.sfx("row_ms: 100; A-4; C-5")
        for rate in 8000, 11025, 22050, 48000, 88200, 192000:
            path = self.export(sound, "--rate", rate, "--mono", "--bits", 24)
            self.assertRegex(sndfile_info(path),
                             rf"Sample Rate : {rate}\nFrames +: {rate // 5}\nChannels +: 1\n")
            self.assertNotIn("(should be", sndfile_info(path))

    def test_the_same_input_gives_the_same_bytes_whatever_went_before(self):
        self.song(BAND, "band")
        self.song(LOUD, "aloud")
        for ending in "wav", "flac", "ogg", "mid", "png":
            alone = self.export("band.song", out=f"alone.{ending}").read_bytes()
            self.sprat("render", "aloud.song", "band.song", "-o", "both", "--format", ending)
            self.assertEqual(alone, (self.folder / f"both/band.{ending}").read_bytes(), ending)
        self.assertNotIn(b"PEAK", self.export("band.song", "--bits", 32).read_bytes())

    def test_a_cpu_without_avx2_gives_the_same_bytes(self):
        songs = [self.song(BAND), ROOT / "music/music_boss.song", *(ROOT / "sfx").glob("*.sfx")]
        for options in (["--bits", 32], ["--mono", "--rate", 11025, "--lufs", -5]):
            results = []
            for program in (SPRAT, NARROW):
                said = self.sprat("render", *songs, "-o", "out", *options, program=program).stdout
                results.append((said, {path.name: zlib.crc32(path.read_bytes())
                                       for path in (self.folder / "out").iterdir()}))
            self.assertEqual(*results)

    def test_a_wav_carries_tempo_and_named_markers(self):
        path = self.export(self.song(BAND))
        self.assertRegex(sndfile_info(path), r"Meter +: 3/4\n +Tempo +: 150\.0")
        self.assertEqual([(c["tags"]["title"], c["start"] / BAND_ROW)
                          for c in probe(path)["chapters"]],
                         [("intro", 0), ("verse", 4), ("hit", 6), ("verse", 8), ("hit", 10)])

    def test_a_picture_shows_each_note_above_its_sound(self):
        pictures = [np.asarray(Image.open(self.export(self.song(rows), out="out.png")).convert("L"))
                    for rows in ("C-4; C-6; .; .; .; .; C-4; .", "C-4; C-6; .; .; .; .; C-6; .")]
        height, width = pictures[0].shape
        changed = np.abs(pictures[0].astype(int) - pictures[1]) > 48
        for panel in changed[height // 12:height * 2 // 5], changed[height // 2:]:
            self.assertFalse(panel[:, :width * 2 // 3].any())
            self.assertGreater(panel[:, width * 4 // 5:].sum(), 200)


class Midi(SoundTest):
    def tracks(self, source, *options):
        """Each track's messages, with their times in beats."""
        file = mido.MidiFile(self.export(source, *options, out="out.mid"))
        self.assertEqual(file.type, 1)
        return [list(zip(np.cumsum([m.time for m in track]) / file.ticks_per_beat, track))
                for track in file.tracks]

    def test_it_has_tempo_markers_and_a_track_for_each_channel(self):
        conductor, *channels = self.tracks(self.song(BAND), "--loop")
        first = {message.type: message for _, message in conductor}
        self.assertEqual((mido.tempo2bpm(first["set_tempo"].tempo), first["key_signature"].key,
                          first["time_signature"].numerator), (150, "Em", 3))
        self.assertEqual([(beat, m.text) for beat, m in conductor if m.type == "marker"],
                         [(0, "intro"), (1, "loopStart"), (1, "verse"), (1.5, "hit"), (2, "verse"),
                          (2.5, "hit"), (3, "loopEnd")])
        self.assertEqual([track[0][1].name for track in channels],
                         ["lead", "pad", "bass", "channel 4"])
        self.assertEqual(
            [(beat, m.note, m.velocity if m.type == "note_on" else 0)
             for beat, m in channels[1] if m.type.startswith("note")],
            [(0, 59, 104), (1, 59, 0), (1, 64, 80), (1.5, 64, 0), (2, 64, 80), (2.5, 64, 0)])

    def test_an_arpeggio_is_notes_and_a_slide_is_a_bend(self):
        _, first, second, *_ = self.tracks(self.song(
            "C-4 . . arpeggio:3,7 | C-4; off | C-5 . . slide"))
        self.assertEqual([m.note for _, m in first if m.type == "note_on"], [60, 63, 67])
        bends = [m.pitch for _, m in second if m.type == "pitchwheel"]
        self.assertEqual((bends[:2], bends[1:]), ([0, -4096], sorted(bends[1:])))


class Length(SoundTest):
    def test_a_song_starts_at_once_plays_its_order_and_rings_out(self):
        samples = self.render(self.song(BAND))
        self.assertLessEqual(onsets(samples)[0], 1)
        self.assertGreater(db(peak(samples[12 * BAND_ROW:])), -40)
        self.assertLess(db(peak(samples[-50:])), -70)
        self.assertTrue(samples[-200:].any())

    def test_an_effect_lasts_its_rows_with_its_gain_and_no_variation(self):
        plain = self.render(self.sfx("row_ms: 30; A-4; C-5; E-5"))
        self.assertEqual(len(plain), RATE * 0.09)
        self.assert_near(self.render(self.sfx(
            "row_ms: 30; gain_db: -6.0206; random_semitones: 5; random_gain_db: 9; A-4; C-5; E-5")),
            plain / 2, 1e-6)

    def test_repeat_plays_the_loop_that_many_times_and_the_intro_once(self):
        song = self.song(BAND)
        once, thrice = self.render(song), self.render(song, "--repeat", 3)
        self.assertEqual(len(thrice) - len(once), 16 * BAND_ROW)
        self.assert_near(thrice[:12 * BAND_ROW], once[:12 * BAND_ROW], 0)

    def test_a_fade_ends_the_file_in_silence(self):
        song = self.song(BAND)
        faded = self.render(song, "--repeat", 2, "--fade", 1)
        whole = self.render(song, "--repeat", 2)[:20 * BAND_ROW]
        left = np.minimum(np.arange(len(whole))[::-1] / RATE, 1)
        self.assert_near(faded, whole * left ** 2 * (3 - 2 * left), 1e-5)


class Loops(SoundTest):
    def test_every_format_has_the_loop_points_and_a_one_shot_has_none(self):
        song = self.song("bpm: 131; loop_to: 2; pattern a; C-4; pattern b; E-4; G-4; off")
        for ending in "wav", "flac", "ogg":
            path = self.export(song, "--loop", out=f"out.{ending}")
            self.assertEqual(loop_points(path), (5050, 20198), ending)
            self.assertEqual(len(read(path)), 20198)
            for source, *options in (song,), (self.sfx("A-4"), "--loop"):
                self.assertIsNone(loop_points(self.export(source, *options, out=f"out.{ending}")))

    def test_the_tail_comes_round_to_the_start_of_a_loop(self):
        song = self.song(BAND.replace("intro verse verse", "verse verse").replace("to: 2", "to: 1"))
        endless = self.render(song, "--repeat", 6)
        self.assert_near(self.render(song, "--loop"), endless[32 * BAND_ROW:40 * BAND_ROW], 3e-4)
        self.assertEqual(loop_points(self.folder / "out.wav"), (0, 8 * BAND_ROW))

    def test_a_looping_player_hears_the_song_as_it_plays_on_with_a_clean_intro(self):
        song = self.song(BAND)
        endless = self.render(song, "--repeat", 8)
        samples = self.render(song, "--loop")
        start, end = loop_points(self.folder / "out.wav")
        self.assertEqual((end - start, end), (8 * BAND_ROW, len(samples)))
        heard = np.concatenate([samples, samples[start:], samples[start:]])
        self.assert_near(heard[:end], endless[:end], 0)
        self.assert_near(heard, endless[:len(heard)], 3e-4)

    def test_a_tone_held_through_the_loop_has_no_seam(self):
        for source in (self.sfx("row_ms: 77; loop_to: 2; C-3; .; .; ."),
                       self.song("bpm: 97; loop_to: 2; pattern a; C3 | G3; pattern b; .; . | A3")):
            samples = self.render(source, "--loop")
            start, _ = loop_points(self.folder / "out.wav")
            heard = np.concatenate([samples, samples[start:], samples[start:]])
            heard[-500:] *= np.hanning(1000)[500:]
            self.assertLess(click_db(heard), -55, source.name)


class Stems(SoundTest):
    def stems(self, text, *options):
        done = self.sprat("render", self.song(text), "-o", "out", "--stems", "--bits", 32, *options)
        mix, *stems = (read(self.folder / f"out/test{n}.wav") for n in ("", ".1", ".2", ".3", ".4"))
        self.assert_near(np.sum(stems, axis=0), mix, 1e-6)
        return mix, stems, done.stdout

    def test_stems_sum_to_the_mix_with_any_option(self):
        for options in [], ["--loop"], ["--mono", "--repeat", 2, "--fade", 1], ["--lufs", -14]:
            _, stems, _ = self.stems(BAND, *options)
            self.assertTrue(all(stem.any() for stem in stems))

    def test_a_mix_that_would_clip_is_limited_and_its_stems_with_it(self):
        for options, remark in ([], "limited by up to"), (["--loop"], "turned down"):
            mix, _, said = self.stems(LOUD, *options)
            self.assert_near(peak(mix), 0.98, 1e-4)
            self.assertIn(remark, said)

    def test_the_reaper_project_has_the_stems_on_the_grid(self):
        mix, _, _ = self.stems(BAND, "--loop")
        project = read_project(self.folder / "out/test.rpp")
        self.assertEqual(project.all("TEMPO"), [["150", "3", "4"]])
        self.assertEqual(project.all("MARKER")[:5],
                         [["1", "0", "intro", "1"], ["1", "0.4", "", "1"],
                          ["2", "0.4", "verse", "1"], ["2", "0.8", "", "1"],
                          ["1", "0.6", "hit", "0"]])
        self.assert_near([project.number("SELECTION", i) * RATE for i in (0, 1)],
                         loop_points(self.folder / "out/test.1.wav"), 0.01)
        self.assertEqual(list(project.tracks())[:4], ["lead", "pad", "bass", "test 4"])
        for number, track in enumerate(project.blocks[:4], 1):
            (item,) = track.blocks
            self.assert_near([item.number("POSITION"), item.number("LENGTH") * RATE],
                             [0, len(mix)], 0.01)
            self.assertEqual(item.blocks[0].text("FILE"), f"test.{number}.wav")

    def test_names_with_quote_marks_stay_text_in_a_project(self):
        name = """it's "x" <y>"""
        self.sprat("render", self.song('channel_names: "a"; A-4', name), "-o", "out", "--stems")
        track = read_project(self.folder / f"out/{name}.rpp").blocks[0]
        self.assertEqual(track.text("NAME"), '"a"')
        self.assertEqual(track.blocks[0].blocks[0].text("FILE"), f"{name}.1.wav")


class Loudness(SoundTest):
    def test_each_file_reports_its_length_peak_and_loudness(self):
        song = self.song(BAND)
        for options in [], ["--mono", "--rate", 22050]:
            said = self.sprat("render", song, "-o", "out.wav", *options).stdout
            found = re.fullmatch(r"out\.wav: (\S+) s, peak (\S+) dBFS, (\S+) LUFS\n", said)
            path = self.folder / "out.wav"
            self.assert_near(np.array(found.groups(), float),
                             [float(probe(path)["duration"]), db(peak(read(path))), lufs(path)],
                             0.11)

    def test_a_short_file_reports_rms(self):
        said = self.sprat("render", self.sfx("row_ms: 300; A-4"), "-o", "out.wav").stdout
        self.assertEqual(said, "out.wav: 0.300 s, peak -12.4 dBFS, RMS -15.5 dBFS\n")

    def test_lufs_reaches_its_target(self):
        self.assert_near(lufs(self.export(self.song(BAND), "--lufs", -23, "--repeat", 4)), -23,
                         0.11)

    def test_a_batch_keeps_no_samples_of_the_files_that_it_has_measured(self):
        sound = self.sfx("variant; A-4;" * 150)
        self.assertLess(self.peak_mib("render", sound, "-o", "out/", "--lufs", -20, "--rate",
                                      384000), 200)

    def test_a_batch_gets_one_gain(self):
        self.sfx("row_ms: 2000; A-5 sine 15", "loud")
        self.sfx("row_ms: 100; A-5 sine 3", "soft")
        self.sprat("render", "loud.sfx", "soft.sfx", "-o", "out", "--lufs", -20, "--bits", 24)
        loud, soft = (level(cut(read(self.folder / f"out/{name}.wav")[:, 0], 0.01, 0.09), 880)
                      for name in ("loud", "soft"))
        self.assert_near(loud / soft, 5, 0.001)
        self.assert_near(db(loud / LEVEL), -7.4, 0.2)


if __name__ == "__main__":
    unittest.main()
