"""Numbered sounds: their voices, the channels that they share, and their export."""

import struct
import unittest

import mido
import numpy
from meters import Clip
from p8 import Pico8Test, sfx

TICK, RATE = 183, 22050
A4, TRIANGLE, SAW, SQUARE, NOISE = 33, 0, 2, 3, 6
HELD = [(A4, TRIANGLE, 7, 0)] * 32
# Pattern 0 is an intro, and patterns 1 and 2 the loop. The channels run at different speeds.
SONG = ("__sfx__\n" + sfx([(24 + i % 12, SAW, 5, 5) for i in range(32)], speed=6)
        + sfx([(12, TRIANGLE, 6, 0), (0, 0, 0, 0)] * 2, speed=4, loop=(0, 4), filters=24)
        + sfx([(40, NOISE, 3, 5)] * 32, speed=6, loop=(16, 0))
        + "__music__\n00 00424344\n01 01004344\n02 42010244\n00 41424344\n04 00424344\n")
INTRO, LOOP = 192 * TICK, (192 + 96) * TICK


class SoundTest(Pico8Test):
    def render(self, sections, *options, out="a.wav"):
        self.p8("", sections)
        self.sprat("render", "test.p8", "-o", out, *options)
        return self.clip(out) if out.endswith(".wav") else self.folder / out

    def clip(self, name):
        return Clip.read(self.folder / name)

    def sound(self, *lines, number=0):
        return self.render("__sfx__\n" + "".join(lines), "--sound", number)


def row_of(clip, row, speed=16):
    return Clip(clip.samples[(row * speed + 1) * TICK:(row + 1) * speed * TICK], clip.rate)


class Voices(SoundTest):
    def test_a_sound_is_exported_as_pico8_exports_it(self):
        clip = self.sound(sfx(HELD[:2], speed=3))
        self.assertEqual((clip.rate, clip.samples.shape), (RATE, (32 * 3 * TICK, 1)))
        phase = numpy.arange(64, 6 * TICK) * 1307 % 65536 / 65536
        numpy.testing.assert_allclose(clip.samples[64:6 * TICK, 0] * 32768,
                                      (1 - abs(4 * phase - 2)) * 16128, atol=1.5)
        self.assertFalse(clip.samples[6 * TICK + 64:].any())

    def test_each_waveform_has_its_peak_and_mean(self):
        clip = self.sound(sfx([(A4, wave, 7, 0) for wave in range(6)]))
        for wave, (peak, mean) in enumerate(
                [(1, 0), (1, 0), (2 / 3, 0), (.5, 0), (.5, -.187), (2 / 3, -.111)]):
            samples = row_of(clip, wave).samples * 32768 / 16128
            numpy.testing.assert_allclose([abs(samples).max(), samples.mean()], [peak, mean],
                                          atol=.01)

    def test_noise_grows_louder_with_its_key(self):
        clip = self.sound(sfx([(key, NOISE, 2, 0) for key in (12, 36, 60)], speed=200))
        numpy.testing.assert_allclose(
            [row_of(clip, row, 200).samples.std() * 32768 / 4608 for row in range(3)],
            [.38, .51, 1.04], rtol=.15)

    def test_effects_move_pitch_and_volume(self):
        clip = self.sound(sfx([(21, 0, 7, 0), (45, 0, 7, 1), (A4, 0, 7, 3), (A4, 0, 7, 5),
                               (24, 0, 7, 7), (28, 0, 0, 0), (31, 0, 0, 0), (36, 0, 0, 0)], 128))

        def at(row, tick, ticks=4):
            return Clip(clip.samples[(row * 128 + tick) * TICK:][:ticks * TICK], RATE)

        self.assertAlmostEqual(at(1, 62).strongest_note(), 69, delta=.3)
        self.assertAlmostEqual(at(2, 62).strongest_note(), 57, delta=.3)
        self.assertAlmostEqual(at(3, 64).peak / at(0, 64).peak, .5, delta=.01)
        self.assertEqual([round(at(4, 8 * turn, 8).strongest_note()) for turn in range(5)],
                         [60, 64, 67, 72, 60])

    def test_filters_dampen_and_echo(self):
        plain, damped, echoed = (self.sound(sfx([(A4, SAW, 7, 0)], filters=filters))
                                 for filters in (0, 144, 48))
        self.assertAlmostEqual(damped.band_level(4000, 5000) - plain.band_level(4000, 5000), -12.5,
                               delta=1)
        numpy.testing.assert_allclose(echoed.samples[4 * TICK:8 * TICK], plain.samples[
            4 * TICK:8 * TICK] + plain.samples[:4 * TICK] / 2, atol=1e-4)

    def test_a_sound_can_be_an_instrument_and_restarts_on_a_new_key(self):
        clip = self.sound(sfx([(24, 0, 7, 0), (36, 0, 3, 0)]),
                          sfx([(A4, 8, 7, 0), (A4, 8, 7, 0), (35, 8, 7, 0)]), number=1)
        self.assertEqual([round(row_of(clip, row).strongest_note()) for row in range(3)],
                         [69, 81, 71])
        self.assertAlmostEqual(row_of(clip, 1).peak / row_of(clip, 0).peak, 3 / 7, delta=.01)

    def test_a_drawn_wave_is_an_instrument(self):
        cycle = [(0, 1, 0, 4)] * 16 + [(0, 11, 0, 4)] * 16  # 0x4040, then 0xc0c0
        clip = row_of(self.sound(sfx(cycle, speed=1, loop=(0x80, 0)), sfx([(A4, 8, 7, 0)]),
                                 number=1), 0)
        self.assertEqual((round(clip.strongest_note()), round(clip.peak * 32768)), (57, 8064))


class Channels(SoundTest):
    SOUNDS = ("__sfx__\n" + "".join(sfx(HELD, speed) for speed in (9, 5, 7, 8, 6))
              + sfx(HELD[:4], 2, loop=(0, 4)) + sfx([], 4)
              + "__music__\n00 06054344\n04 00424344\n")

    def test_a_sound_takes_an_idle_channel_then_the_musics_then_the_quickest(self):
        self.assertEqual(self.printed("""
            music(0,0,1) printh(sfx(0)..sfx(1)..sfx(2)..sfx(3)..sfx(0)..sfx(4,0))
            sfx(3,-2) sfx(-1,1) printh(stat(46)..stat(47)..stat(48)..stat(49))""",
                                      sections=self.SOUNDS), ["231320", "4-10-1"])

    def test_status_follows_the_music_even_through_rests(self):
        lines = self.printed("""
            music(0) sfx(1,1,0,2)
            function _update60()
             printh(stat(54).." "..stat(50).." "..stat(47).." "..tostr(stat(57)))
            end""", "--frames", 220, sections=self.SOUNDS)
        self.assertEqual([lines[frame] for frame in (0, 31, 75, 219)],
                         ["0 0 1 true", "0 15 5 true", "1 2 -1 true", "-1 -1 -1 false"])

    def test_a_loop_plays_until_it_is_released(self):
        self.assertEqual(self.printed(
            "sfx(5) for i=1,30 do flip() end printh(stat(46))\n"
            "sfx(-2) for i=1,4 do flip() end printh(stat(46))", sections=self.SOUNDS), ["5", "-1"])

    def test_a_poke_is_heard_and_music_fades(self):
        self.run_lua("music(1) n=0 function _update60() n+=1\n"
                     "if (n==30) for i=0,31 do poke(0x3200+2*i,45) end\n"
                     "if (n==60) music(-1,1000)\nend", "--frames", 130, "--wav", "a.wav",
                     sections=self.SOUNDS)
        clip = self.clip("a.wav")
        self.assertEqual([round(clip.cut(at, at + .3).strongest_note()) for at in (.1, .6)],
                         [69, 81])
        self.assertAlmostEqual(clip.cut(1.49, 1.51).peak / clip.cut(.6, .9).peak, .5, delta=.03)
        self.assertEqual(clip.cut(2.1, 2.15).peak, 0)

    def test_samples_are_played_at_their_own_rate(self):
        self.run_lua("for i=0,999 do poke(0x4300+i,128+100*sin(i/10)) end function _update60()\n"
                     "while(stat(108)<stat(109)) serial(0x808,0x4300,100)\nend",
                     "--frames", 30, "--wav", "a.wav")
        self.assertAlmostEqual(self.clip("a.wav").strongest_note(),
                               69 + 12 * numpy.log2(551.25 / 440), delta=.05)

    def test_native_carts_play_them_too_and_calls_are_not_limited(self):
        self.cart("for i = 1, 5000 do music(-1) sfx(0) sfx(-2) end function _draw() end", "",
                  self.SOUNDS)
        self.sprat("run", "test.cart", "--headless", "--frames", 30, "--wav", "a.wav")
        self.assertEqual(round(self.clip("a.wav").strongest_note()), 69)

    def test_a_named_song_takes_a_fade_in_milliseconds_and_a_named_sound_no_channel(self):
        self.write("tone.song", "sprat song 1\nA-4\n" + ".\n" * 31)
        self.cart("music('tone', 1000) function _draw() end", "include: tone.song\n")
        self.sprat("run", "test.cart", "--headless", "--frames", 90, "--wav", "a.wav")
        clip = self.clip("a.wav")
        self.assertLess(clip.cut(0, .1).peak, clip.cut(1.1, 1.4).peak / 4)
        self.cart("sfx('tone', 1)", "include: tone.song\n")
        self.assertIn("takes no channel",
                      self.sprat("run", "test.cart", "--headless", status=1).stderr)


class Export(SoundTest):
    def test_a_song_follows_its_patterns_at_any_rate(self):
        self.assertEqual(len(self.render(SONG, "--song", 0).samples), INTRO + LOOP)
        self.assertEqual(len(self.render(SONG, "--song", 2, "--repeat", 3).samples), 3 * LOOP)
        first = self.render(SONG, "--song", 0, "--fade", 1)
        other = self.render(SONG, "--song", 0, "--fade", 1, "--rate", 44100)
        self.assertEqual(len(other.samples), 2 * len(first.samples))
        self.assertGreater(numpy.corrcoef(first.samples.T, other.samples[::2].T)[0, 1], .99)
        self.assertLess(first.cut(first.seconds - .05, 99).peak, .01)

    def test_stems_add_up_to_the_mix_even_when_it_is_squashed(self):
        loud = "__sfx__\n" + sfx(HELD, 1) + "__music__\n00 00004300\n"
        for sections in (SONG, loud):
            self.render(sections, "--song", 0, "--stems", out="out")
            stems = [self.clip(f"out/music-00.{number}.wav").samples for number in range(1, 5)]
            mix = self.clip("out/music-00.wav")
            numpy.testing.assert_allclose(sum(stems), mix.samples, atol=3 / 32768)
        self.assertAlmostEqual(mix.peak * 32768, 24576 + (3 * 16128 - 24576) / 25, delta=5)

    def test_a_loop_has_its_points_and_no_seam(self):
        steady = "__sfx__\n" + sfx(HELD, 1) + "__music__\n00 00424344\n03 00424344\n"
        for sections, start, length in ((SONG, INTRO, LOOP), (steady, 32 * TICK, 32 * TICK)):
            samples = self.render(sections, "--song", 0, "--loop").samples[:, 0]
            data = (self.folder / "a.wav").read_bytes()
            self.assertEqual(struct.unpack_from("<2I", data, data.index(b"smpl") + 52),
                             (start, start + length - 1))
            self.assertAlmostEqual(samples[-1], samples[start - 1], delta=1e-3)

    def test_midi_and_the_clean_voices_keep_the_notes_and_their_times(self):
        midi = mido.MidiFile(self.render(SONG, "--song", 0, out="a.mid"))
        self.assertAlmostEqual(midi.length, (INTRO + LOOP) / RATE, delta=.001)
        self.assertEqual([event.note for event in midi.tracks[1] if event.type == "note_on"][:34],
                         [60 + i % 12 for i in range(32)] + [48, 48])
        clean = self.render(SONG, "--song", 0, "--clean")
        self.assertEqual((clean.rate, clean.samples.shape[1]), (44100, 2))
        self.assertAlmostEqual(clean.cut(9 * 6 * TICK / RATE, 10 * 6 * TICK / RATE)
                               .strongest_note(), 69, delta=.1)

    def test_all_takes_each_sound_and_each_song_once(self):
        out = self.render(SONG, "--all", "--lufs", -20, "--format", "flac", out="out")
        self.assertEqual(sorted(path.stem for path in out.iterdir()),
                         ["music-00", "music-04", "sfx-00", "sfx-01", "sfx-02"])
        self.assertIn("its songs start at 0, 4",
                      self.sprat("render", "test.p8", "--song", 3, "-o", "a.png", status=1).stderr)

    def test_a_named_copy_sounds_as_the_clean_export_does(self):
        for option, name in (("--song", "tune.song"), ("--sound", "blip.sfx")):
            clean = self.render(SONG, option, 1, "--clean")
            self.sprat("import", "test.p8", option, 1, "-o", name)
            self.sprat("render", name, "-o", "named.wav")
            numpy.testing.assert_allclose(self.clip("named.wav").samples, clean.samples, atol=1e-4)

    def test_what_a_named_copy_cannot_hold_is_named(self):
        for sounds, loss in ((sfx(HELD) * 2, "^$"),
                             (sfx(HELD) + sfx(HELD, filters=4), "buzz"),
                             (sfx(HELD) + sfx([(A4, SAW, 7, 6), (A4, SAW, 7, 7)]), "arpeggio"),
                             (sfx([(A4, SAW, 7, 2)]) + sfx([(A4, 8, 7, 5)]), "one effect")):
            self.p8("", "__sfx__\n" + sounds)
            for command in ("import", "-o", "a.sfx"), ("render", "--clean", "-o", "a.wav"):
                self.assertRegex(self.sprat(*command, "test.p8", "--sound", 1).stderr, loss)

    def test_a_flat_drawn_wave_is_silent_in_a_named_copy_too(self):
        self.p8("", "__sfx__\n" + sfx([], loop=(0x80, 0)) + sfx([(A4, 8, 7, 0), (A4, SAW, 7, 0)]))
        self.sprat("import", "test.p8", "--sound", 1, "-o", "a.sfx")
        self.sprat("render", "a.sfx", "-o", "a.wav")
        clip = self.clip("a.wav")
        self.assertEqual((clip.cut(0, .12).peak, round(clip.strongest_note())), (0, 69))

    def test_a_song_of_too_many_rows_is_refused(self):
        self.p8("", "__sfx__\n" + sfx(HELD, 255, loop=(255, 0)) + sfx(HELD, 1)
                + "__music__\n" + "00 00014344\n" * 17)
        for command, out, limit in ("import", "a.song", "1048576 rows"), ("render", "a.wav", "2 h"):
            self.assertIn(limit,
                          self.sprat(command, "test.p8", "--song", 0, "-o", out, status=1).stderr)

    def test_a_mock_up_has_the_music_and_the_sounds_apart(self):
        self.run_lua("music(0) function _update() if (btnp(4)) sfx(2)\nend", "--frames", 60,
                     "--press", "31:o", "--record", "play", sections=SONG)
        self.sprat("render", "test.p8", "--replay", "play", "-o", "play.rpp")
        self.assertGreater(self.clip("play-media/numbered-music.played.wav").seconds, .95)
        self.assertAlmostEqual(self.clip("play-media/numbered-sounds.played.wav").seconds, .48,
                               delta=.03)


if __name__ == "__main__":
    unittest.main()
