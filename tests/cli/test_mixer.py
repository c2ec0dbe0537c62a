"""The mixer, by measuring what a headless cart plays."""

import re
import unittest

import numpy as np

from listening import (LEVEL, RATE, SoundTest, at, cents, click_db, cut, db, follow, level,
                       loop_points, onsets, peak, pitch, read, rms, tool)

FRAME = RATE // 60
HEADER = "".join(f"include: *.{ending}\n" for ending in ("song", "sfx"))
# Octaves of one note, so that each can be followed in a mix.
HZ = {"low": 220, "mid": 880, "high": 3520}


class MixerTest(SoundTest):
    def setUp(self):
        super().setUp()
        for name, note in ("low", "A-3"), ("mid", "A-5"), ("high", "A-7"):
            self.song(f"bpm: 60; rows_per_beat: 1; {note};" + ".;" * 19, name)
        self.sfx("row_ms: 5000; A-4", "tone")
        self.header = HEADER

    def play(self, seconds, script, each_frame="", seed=0):
        """Runs each piece of code at its time. Returns the sound, and keeps the prints."""
        steps = " ".join(f"if frame == {round(time * 60)} then {code} end"
                         for time, code in script.items())
        code = f"frame = 0 function _update60() {steps} {each_frame} frame = frame + 1 end"
        done = self.run_lua(code, "--frames", round(seconds * 60), "--wav", "heard.wav",
                            "--seed", seed, header=self.header)
        self.printed = done.stdout.split()
        return read(self.folder / "heard.wav")

    def hear(self, *arguments, **options):
        return self.play(*arguments, **options)[:, 0]

    def shares(self, samples, hz, *times):
        """The level of a partial at those times, as a share of a channel's."""
        return at(follow(samples, hz, 150)[0], *times) / LEVEL

    def assert_smooth(self, samples):
        self.assertLess(click_db(samples * np.kaiser(len(samples), 12)), -55)


class Songs(MixerTest):
    def test_a_cart_plays_what_an_export_holds(self):
        song = self.song("channel_pan: -0.5; gain_db: -2;"
                         "instrument bell; decay_ms: 200; sustain: 0; echo_ms: 90;"
                         "pattern a; C-5 bell | C-3 saw 9 vibrato | C-7 noise 5; .; E-5")
        exported = read(self.export(song, "--repeat", 4))
        self.assert_near(self.play(1, {0: 'music("test")'}), exported[:RATE], 1e-4)

    def test_an_intro_plays_once_and_a_song_without_a_loop_ends(self):
        patterns = "bpm: 60; pattern intro; A-3; pattern verse; A-4; A-5"
        self.song("loop_to: 2;" + patterns)
        samples = self.hear(1.75, {0: 'music("test")'})
        self.assert_near([pitch(row) for row in np.split(samples, 7)], [220] + [440, 880] * 3, 1)
        self.song("loop_to: none;" + patterns)
        samples = self.hear(1, {0: 'music("test")', 0.7: "printh(audio.song())",
                                0.8: "printh(tostring(audio.song()))"})
        self.assertEqual((self.printed, peak(cut(samples, 0.75, 1))), (["test", "nil"], 0))

    def test_asking_for_the_playing_song_does_nothing(self):
        self.assert_near(self.hear(1, {}, 'music("low", {fade = 0.3})'),
                         self.hear(1, {0: 'music("low", {fade = 0.3})'}), 0)

    def test_a_crossfade_keeps_its_power_when_others_interrupt_it(self):
        for third, last in ("high", [0, 0, 1]), ("low", [1, 0, 0]):
            samples = self.hear(3, {0: 'music("low")', 0.5: 'music("mid", {fade = 1})',
                                    1: f'music("{third}", {{fade = 1}})'})
            times = np.arange(0.2, 2.8, 0.002)
            shares = np.array([self.shares(samples, hz, *times) for hz in HZ.values()])
            self.assert_near((shares ** 2).sum(axis=0), 1, 0.02)
            self.assert_near(shares[:, 400], [0.707, 0.707, 0], 0.02)
            self.assert_near(shares[:, -1], last, 0.002)
            self.assertLess(peak(np.diff(shares)), 0.01)

    def test_a_song_changed_every_frame_stays_whole(self):
        samples = self.hear(2, {0: 'music("low")'},
                            'music(({"low", "mid", "high"})[frame % 3 + 1], {fade = 1})')
        self.assert_near(rms(cut(samples, 1.5, 2)) / LEVEL, 0.707, 0.03)

    def test_music_stops_with_a_fade_or_at_once_without_a_click(self):
        for stop, half_way in ("music(nil, {fade = 1})", 0.5), ("music(-1, 1000)", 0.5), ("music()",
                                                                                          0):
            samples = self.hear(2, {0: 'music("low")', 0.5: stop})
            self.assert_near(self.shares(samples, 220, 0.3, 1, 1.6), [1, half_way, 0], 0.01)
            self.assert_smooth(samples)

    def test_a_cue_reaches_the_frame_in_which_it_sounds(self):
        self.song("bpm: 137; instrument tick; wave: noise; decay_ms: 10; sustain: 0;"
                  "pattern a; .; cue hit; C-9 tick; .")
        samples = self.hear(10, {0: 'music("test")'}, 'if audio.cue("hit") then printh(frame) end')
        self.assertEqual(len(self.printed), 31)
        self.assertEqual(list(map(int, self.printed)), list(onsets(samples) // FRAME))

    def test_a_30_hz_cart_misses_no_cue(self):
        self.song("bpm: 900; cue a; A-4; cue b; .; cue c; .")
        done = self.run_lua('music("test") function _update() foreach(audio.cues(), printh) end',
                            "--frames", 59, header=HEADER)
        self.assertEqual(done.stdout.split(), (list("abc") * 20)[:59])

    def test_a_layer_fades_and_stays_in_step(self):
        self.song("channel_names: bass lead; A-3 | A-5; . | C-6; . | E-6; . | off")
        whole = self.hear(2, {0: 'music("test")'})
        samples = self.hear(2, {0: 'music("test") audio.layer("lead", 0)',
                                0.5: "audio.layer(2, 1, 1)"})
        self.assert_near(level(cut(samples, 0, 0.12), 880), 0, 1e-3)
        self.assert_near(self.shares(samples, 880, 1.06), 0.59, 0.02)
        self.assert_near(cut(samples, 1.51, 2), cut(whole, 1.51, 2), 0)

    def test_another_arrangement_takes_over_at_the_same_row(self):
        self.song("A-3 | C-5; .; . | D-5; .; . | E-5; .", "day")
        self.song("A-3 | C-6; .; . | D-6; .; . | E-6; .", "night")
        night = self.hear(2.5, {0: 'music("night")'})
        samples = self.hear(2.5, {0: 'music("day")',
                                  1.05: 'music("night", {fade = 0.3, sync = true})',
                                  1.3: "printh(audio.position())"})
        self.assert_near(cut(samples, 1.36, 2.5), cut(night, 1.36, 2.5), 1e-4)
        self.assert_near(self.shares(samples, 220, 1.1, 1.2, 1.3), 1, 0.01)
        self.assertEqual(self.printed, ["1"])


class Groups(MixerTest):
    def test_each_group_has_its_own_volume_under_the_masters(self):
        self.sfx("row_ms: 5000; group: birds; A-5", "bird")
        self.sfx("row_ms: 5000; group: ui; A-6", "click")
        samples = self.hear(3, {
            0: 'music("low") sfx("tone") sfx("bird") sfx("click") audio.volume("birds", 0.2)',
            0.5: 'audio.volume("music", 0, 1) audio.volume("ui", 0.6)',
            2: 'audio.volume("master", 0.5) audio.stop("ui")'})
        self.assert_near([self.shares(samples, hz, 0.3, 1, 2.5) for hz in (220, 440, 880, 1760)],
                         [[1, 0.5, 0], [1, 1, 0.5], [0.2, 0.2, 0.1], [1, 0.6, 0]], 0.01)

    def test_a_fade_asked_for_every_frame_still_arrives(self):
        for volume, expected in ("0.2", [0.6, 0.2]), ("0.2 + frame % 2 / 1000", [0.51, 0.21]):
            samples = self.hear(1.5, {0: 'music("low")'}, f'audio.volume("music", {volume}, 0.5)')
            self.assert_near(self.shares(samples, 220, 0.25, 1), expected, 0.02)
            self.assert_smooth(samples)

    def test_a_paused_group_holds_its_place_while_others_play(self):
        self.sfx("row_ms: 500; A-4; E-4")
        samples = self.hear(2.5, {0: 'music("low") sfx("test")', 0.25: 'audio.pause("sfx")',
                                  1.25: 'audio.resume("sfx")'})
        self.assert_near(self.shares(samples, 440, 0.15, 0.7, 1.4, 1.6), [1, 0, 1, 0], 0.02)
        self.assert_near(self.shares(samples, 220, 0.7, 2.2), 1, 0.01)
        self.assert_smooth(samples)

    def test_the_pause_menu_holds_sounds_and_lets_the_song_play(self):
        self.run_lua('music("low") sfx("tone") function _update() end', "--frames", 90,
                     "--press", "30:pause,60:pause", "--wav", "heard.wav", header=HEADER)
        samples = read(self.folder / "heard.wav")[:, 0]
        self.assert_near([self.shares(samples, hz, 0.25, 0.75, 1.25) for hz in (220, 440)],
                         [[1, 1, 1], [1, 0, 1]], 0.01)

    def test_a_lowpass_sweeps_one_group_and_opens_again(self):
        samples = self.hear(3, {0: 'music("high") sfx("tone", {pitch = 24})',
                                0.5: 'audio.lowpass("music", 880, 1)', 2: 'audio.lowpass("music")'})
        self.assert_near(db(self.shares(samples, 3520, 0.3, 1, 1.8, 2.5)), [0, -1.7, -24.4, 0], 0.3)
        self.assert_near(self.shares(samples, 1760, 1.8), 1, 0.01)

    def test_a_reverb_rings_for_its_decay_in_one_group(self):
        self.sfx("row_ms: 100; C-5 noise")
        for decay in 1, 3:
            stereo = self.play(1.5, {0: f'audio.reverb("sfx", 1, 0, {decay}) sfx("test")'})
            early, late = cut(stereo, 0.2, 0.45), cut(stereo, 0.5, 0.75)
            self.assert_near(60 * 0.3 / db(rms(early) / rms(late)) / decay, 1, 0.25)
            self.assertLess(abs(np.corrcoef(early.T)[0, 1]), 0.4)
        dry = self.hear(0.5, {0: 'audio.reverb("music", 1) sfx("test")'})
        self.assertEqual(peak(cut(dry, 0.1, 0.5)), 0)

    def test_effects_change_under_a_playing_sound_without_a_click(self):
        self.assert_smooth(self.hear(2, {
            0: 'music("low")', 0.6: 'audio.lowpass("music", 300)', 0.8: 'audio.lowpass("music")',
            1: 'audio.reverb("music", 1)', 1.2: 'audio.reverb("music", 0, 0, 0.2)',
            1.4: 'audio.volume("music", 0.1, 0)'}))

    def test_a_mix_too_loud_is_limited_and_not_clipped(self):
        samples = self.hear(1, {0: 'music("low", {volume = 4}) sfx("tone", {volume = 4})'})
        self.assert_near(peak(samples), 0.98, 0.001)
        self.assertLess(db(level(cut(samples, 0.5, 1), 660)), -70)


class Sounds(MixerTest):
    def starts(self, count, code='sfx("test")', **options):
        """A quarter of a second after each of several starts."""
        return np.split(self.hear(count / 4, {}, f"if frame % 15 == 0 then {code} end", **options),
                        count)

    def test_a_handle_changes_and_stops_its_own_sound(self):
        stereo = self.play(2, {
            0: 'a = sfx("tone") b = sfx("mid")',
            0.5: "audio.set(a, {volume = 0.5, pan = -1, pitch = -12})",
            1: "audio.stop(a) printh(audio.playing(a)) printh(audio.playing(b))",
            1.5: "audio.set(a, {volume = 1})"})
        self.assert_near([self.shares(side, 220, 0.8, 1.2, 1.8) for side in stereo.T],
                         [[0.5, 0, 0], [0, 0, 0]], 0.01)
        self.assert_near(self.shares(stereo[:, 1], 880, 0.8, 1.8), 1, 0.01)
        self.assertEqual(self.printed, ["false", "true"])

    def test_a_name_that_lua_reads_as_a_number_is_still_a_name(self):
        self.sfx("row_ms: 900; A-3", "1e3")
        self.song("bpm: 10; A-5", "1.5")
        samples = self.hear(0.5, {0: 'sfx("1e3") music("1.5")'})
        self.assert_near([self.shares(samples, hz, 0.25) for hz in (220, 880)], 1, 0.01)

    def test_a_place_gives_pan_and_distance(self):
        stereo = self.play(2.5, {0: 'a = sfx("tone", {x = 64, y = 10})',
                                 0.5: "audio.set(a, {x = 0, y = 10})",
                                 1: "audio.set(a, {x = 64, y = 192})",
                                 1.5: "audio.listener(500, 0)",
                                 2: "audio.listener(0, 100, 64, 200)"})
        self.assert_near([self.shares(side, 440, 0.3, 0.8, 1.3, 1.8, 2.3) for side in stereo.T],
                         [[1, 1, 0.25, 0, 0.588], [1, 0.588, 0.25, 0, 1]], 0.01)

    def test_random_pitch_and_volume_fill_their_ranges_and_follow_the_seed(self):
        self.sfx("row_ms: 200; gain_db: -6; random_semitones: 2; random_gain_db: 4; A-4")
        plays = self.starts(60)
        tunes = [cents(pitch(play[:RATE // 5]), 440) for play in plays]
        gains = [db(peak(play) / LEVEL) for play in plays]
        self.assert_near([min(tunes), max(tunes)], [-185, 185], 15.1)
        self.assert_near([min(gains), max(gains)], [-9.8, -6.2], 0.21)
        self.assert_near(self.starts(3), plays[:3], 0)
        self.assertGreater(peak(self.starts(3, seed=1)[0] - plays[0]), 0.01)

    def test_variation_leaves_the_carts_random_numbers_alone(self):
        self.sfx("random_semitones: 2; variants: random; variant; A-4; variant; A-5")
        self.play(0.1, {0.05: "printh(rnd())"})
        quiet = self.printed
        self.play(0.1, {0: 'sfx("test")', 0.05: "printh(rnd())"})
        self.assertEqual(self.printed, quiet)

    def test_variants_come_in_turn_at_random_or_as_asked(self):
        def picks(setting, code='sfx("test")'):
            self.sfx(f"row_ms: 200; {setting}; variant; A-4; variant; A-5; variant; A-6")
            return [round(np.log2(pitch(play) / 220)) for play in self.starts(18, code)]

        self.assertEqual(picks(""), [1, 2, 3] * 6)
        self.assertEqual(picks("", 'sfx("test", {variant = 2})'), [2] * 18)
        self.assertEqual(set(np.diff(picks("variants: random")) % 3), {1, 2})

    def test_a_stopped_loop_takes_its_release(self):
        self.sfx("loop_to: 2; release_ms: 600; A-4; .")
        samples = self.hear(2, {0: 'a = sfx("test")', 1: "audio.stop(a)"})
        self.assert_near(self.shares(samples, 440, 0.9, 1.3, 1.7), [1, 0.5, 0], 0.01)

    def test_a_cooldown_ignores_early_repeats(self):
        self.sfx("cooldown_ms: 240; C-9 noise")
        self.assert_near(onsets(self.hear(1, {}, 'sfx("test")')) / FRAME, [0, 15, 30, 45], 0.01)

    def test_twice_in_a_frame_plays_once_and_quick_repeats_do_not_stack(self):
        self.sfx("row_ms: 5000; copies: 4; A-4")
        samples = self.hear(0.5, {0: 'sfx("test", {volume = 0.5}) sfx("test") sfx("test")'})
        self.assert_near(peak(samples), LEVEL, 1e-3)
        samples = self.hear(1, {}, 'if frame % 3 == 0 then sfx("tone") end')
        self.assert_near(rms(samples) / LEVEL, 0.72, 0.05)
        self.assert_smooth(samples)

    def test_copies_lets_that_many_overlap(self):
        self.sfx("row_ms: 5000; copies: 2; A-3")
        samples = self.hear(1, {i / 10: f'sfx("test", {{pitch = {12 * i}}})' for i in range(3)})
        self.assert_near([self.shares(samples, hz, 0.7)[0] for hz in (220, 440, 880)], [0, 1, 1],
                         0.01)

    def test_the_33rd_sound_steals_by_priority_then_age_and_never_from_the_song(self):
        settings = {1: "priority: 6", 2: "loop_to: 1", 20: "priority: 2", 35: "priority: 1"}
        for number in range(1, 36):
            self.sfx(f"{settings.get(number, '')}; row_ms: 5000; A-5 sine 0", f"s{number}")
        samples = self.hear(1, {
            0: 'music("low") handles = {}',
            0.8: "for i = 1, 35 do if not audio.playing(handles[i]) then printh(i) end end"},
            'if frame < 35 then add(handles, sfx("s" .. frame + 1)) end')
        self.assertEqual(self.printed, ["3", "20", "35"])
        self.assert_near(self.shares(samples, 220, 0.8), 1, 0.01)


class Masters(MixerTest):
    def master(self, name, *effects, source="-n", options=()):
        """Makes a file with sox, as a DAW would: it keeps no loop points."""
        tool("sox", "-D", source, *options, self.folder / name, *effects)
        self.header = f"{HEADER}include: {name}\n"

    def test_any_format_and_rate_plays_in_tune(self):
        for name, rate in ("bell.wav", 96000), ("bell.flac", 22050), ("bell.ogg", 48000):
            self.master(name, "synth", 0.5, "sine", 1000, "vol", 0.5, options=("-r", rate))
            stereo = self.play(1, {0: 'sfx("bell")'})
            self.assert_near(level(cut(stereo[:, 1], 0.1, 0.4), 1000), 0.5, 0.02)
            self.assert_near(np.flatnonzero(stereo[:, 0])[-1] / RATE, 0.5, 0.005)

    def test_a_recording_loops_at_its_own_points(self):
        song = self.song("loop_to: 2; pattern a; A-3; pattern b; A-4; E-5", "source/theme")
        for name in "theme.wav", "theme.flac", "theme.ogg":
            path = self.export(song, "--loop", out=name)
            samples, (start, end) = read(path), loop_points(path)
            self.header = f"include: {name}\n"
            expected = np.concatenate([samples[:end], *[samples[start:end]] * 4])[:RATE]
            for call in "music", "sfx":
                self.assert_near(self.play(1, {0: f'{call}("theme")'}), expected, 1e-4)

    def test_a_master_stands_in_for_its_source_and_keeps_its_settings(self):
        self.sfx("group: ui; gain_db: -6.0206; cooldown_ms: 900; A-3", "bell")
        self.master("bell.wav", "synth", 0.5, "sine", 880, "vol", 2 * LEVEL)
        samples = self.hear(1, {0: 'audio.volume("ui", 0.5) sfx("bell")', 0.6: 'sfx("bell")'})
        self.assert_near(self.shares(samples, 880, 0.25, 0.8), [0.5, 0], 0.01)
        self.assert_near(self.shares(samples, 220, 0.015), 0, 0.02)
        self.assertIn("recording_gain_db", self.sprat("check", "test.cart").stderr)

    def test_a_master_without_loop_points_takes_its_songs_and_its_cues(self):
        song = self.song("loop_to: 2; instrument bell; decay_ms: 100; sustain: 0; echo_ms: 70;"
                         "pattern a; A-3; .; pattern b; cue top; A-4 bell; .; .; .; .; E-5",
                         "theme")
        script = {0: 'music("theme")'}, 'if audio.cue("top") then printh(frame) end'
        synthesised, cues = self.hear(4, *script), self.printed
        for options in [], ["--loop"], ["--repeat", 2]:
            self.master("theme.flac", "vol", 0.5, source=self.export(song, "--bits", 24, *options))
            with self.subTest(options):
                self.assert_near(self.hear(4, *script), synthesised / 2, 3e-4)
                self.assertEqual(self.printed, cues)

    def test_each_variant_may_have_a_master_of_its_own(self):
        self.sfx("variant; A-3; variant; A-3; variant; A-3", "knock")
        for name, hz in ("knock.wav", 500), ("knock.v2.wav", 700):
            self.master(name, "synth", 0.2, "sine", hz)
        self.header = HEADER + "include: *.wav\n"
        samples = self.hear(0.75, {}, 'if frame % 15 == 0 then sfx("knock") end')
        self.assert_near([pitch(play) for play in np.split(samples, 3)], [500, 700, 500], 1)

    def test_loop_tags_read_as_game_engines_read_them(self):
        for tags in (["LOOP_START=11025", "LOOP_END=22050"], ["loop-start=0.25", "loopend=0:00.5"],
                     ["LOOPSTART=00:00:00.250", "LOOP_LENGTH=11025"]):
            self.master("bell.flac", "synth", 1, "sine", "300-900", "vol", 0.5, options=(
                "-r", RATE, *(word for tag in tags for word in ("--add-comment", tag))))
            samples = self.hear(1, {0: 'music("bell")'})
            with self.subTest(tags):
                self.assert_near(samples[22050:33075], samples[11025:22050], 1e-4)

    def test_samples_that_are_not_numbers_do_not_spoil_the_mix(self):
        path = self.export(self.sfx("row_ms: 500; A-4", "source/bell"), "--bits", 32, "--mono",
                           out="bell.wav")
        self.write(path, path.read_bytes()[:-12] + np.float32([np.nan, np.inf, -1e30]).tobytes())
        self.header = "include: bell.wav\n"
        samples = self.hear(2, {0: 'audio.reverb("sfx", 0.1) sfx("bell", {pitch = 1})',
                                1.5: 'audio.reverb("sfx", 0) music("bell")'})
        self.assert_near(self.shares(samples, 440, 1.8), 1, 0.1)

    def test_a_master_that_will_not_play_as_meant_says_why(self):
        self.song("A-4; .; .; .", "theme")
        self.master("master", "synth", 0.5, "sine", 440, options=("-t", "wav"))
        self.master("short", "synth", 0.4, "sine", 440, options=("-t", "wav"))
        whole, short = ((self.folder / name).read_bytes() for name in ("master", "short"))
        for name, content, message in (
                ("theme.wav", whole, "^$"),
                ("Theme.wav", whole, "Theme.wav: warning: this does not stand in for 'theme'"),
                ("theme.m4a", whole, "theme.m4a: warning: .*save it as WAV, FLAC or Ogg"),
                ("theme.wav", whole[:len(whole) // 5], "theme.wav: warning: .*cut short at 0.1"),
                ("theme.wav", short, "theme.song: warning: .*0.400 s.*at least 0.500 s")):
            path = self.write(name, content)
            with self.subTest(message):
                header = f"include: theme.song\ninclude: {name}\n"
                self.assertRegex(self.run_lua("", header=header).stderr, message)
            path.unlink()

    def test_a_song_sound_or_recording_runs_on_its_own(self):
        song, sound = self.song("cue a; A-4; E-5", "it's 1"), self.sfx("row_ms: 250; A-4", "7")
        for path in song, sound, self.export(song):
            self.sprat("run", path, "--headless", "--frames", 45, "--press", "21:x",
                       "--wav", "heard.wav")
            heard = read(self.folder / "heard.wav")
            with self.subTest(path.name):
                alone = read(self.export(sound if path == sound else song, out="alone.wav"))
                self.assert_near(heard[:RATE // 5], alone[:RATE // 5], 1e-4)
                self.assert_near(pitch(cut(heard[:, 0], 0.39, 0.45)), 440, 3)
        self.assertIn("bad.song:2: ",
                      self.sprat(self.song("Q-4", "bad"), "--headless", status=1).stderr)

    def test_a_file_that_cannot_play_is_named(self):
        self.master("bell.wav", "synth", 0.1, "sine", 440, options=("-r", 2000))
        self.assertIn("bell.wav: its rate is 2000 Hz",
                      self.run_lua("", header=self.header, status=1).stderr)
        self.write("bell.wav", "not a sound")
        self.assertIn("bell.wav: this is not a sound file",
                      self.run_lua("", header=self.header, status=1).stderr)


class Replays(MixerTest):
    def test_a_replay_gives_the_cart_the_status_that_it_recorded(self):
        self.song("bpm: 450; A-4; cue hit; .", "beat")
        code = 'music("beat") sfx("tone") function _update60() printh(audio.cue("hit")) end'
        self.run_lua(code, "--frames", 4, "--record", "play.replay", header=HEADER)
        text = (self.folder / "play.replay").read_text()
        self.assertEqual(re.findall(r"(?m)^(\d+) .*audio=(\S+)", text),
                         [("1", "song:0/0,sound:1"), ("3", "song:0/1,sound:1,cue:0/0"),
                          ("4", "song:0/1,sound:1")])
        self.write("play.replay", text.replace("song:0/0,sound:1", "quiet,cue:0/0,cue:99/7"))
        done = self.run_lua(code, "--replay", "play.replay", header=HEADER)
        self.assertEqual(done.stdout.split(), ["true", "true", "true", "false"])


if __name__ == "__main__":
    unittest.main()
