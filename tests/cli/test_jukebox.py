"""Works the jukebox's controls, and measures the sound that each makes."""

import unittest

import numpy as np
from PIL import Image

from meters import Clip
from support import ROOT, SpratTest

PAGES = ["songs", "band", "groups", "boat", "sounds", "voices", "master"]
SILENT_DB = -80
YELLOW, GREEN = (255, 236, 39), (0, 228, 54)


def taps(seconds, buttons):
    """A --press for each button in turn, two frames apart."""
    return [f"{round(seconds * 60) + 2 * i + 1}:{name}" for i, name in enumerate(buttons.split())]


class JukeboxTest(SpratTest):
    def play(self, page, seconds, *steps, point=None):
        """Opens a page, then takes steps of (time, buttons). Times start once it is open."""
        presses = taps(0, "x " * PAGES.index(page)) + [
            tap for at, buttons in steps for tap in taps(0.25 + at, buttons)]
        self.sprat(
            "run", ROOT / "carts/jukebox.cart", "--headless", "--frames", round(seconds * 60) + 15,
            "--wav", "out.wav", "--screenshot", "out.png",
            *(["--press", ",".join(presses)] if presses else []),
            *(["--point", point] if point else []))
        return Clip.read(self.folder / "out.wav").cut(0.25, 0.25 + seconds)

    def scene_pixels(self, colour):
        """How many pixels of the last run's scene have the colour."""
        scene = np.array(Image.open(self.folder / "out.png").convert("RGB"))[8:56, 16:112]
        return int((scene == colour).all(axis=2).sum())

    def assert_same(self, first, second):
        self.assertGreater(first.level, -45)
        self.assertLess(Clip(first.samples - second.samples, first.rate).level, first.level - 40)

    def assert_differ(self, first, second):
        self.assertGreater(Clip(first.samples - second.samples, first.rate).level, first.level - 12)

    def notes(self, clip, start, count):
        """The pitches of sounds that come every fifth of a second."""
        return [clip.cut(start + i / 5 + 0.04, start + i / 5 + 0.1).strongest_note()
                for i in range(count)]

    def test_check_finds_nothing(self):
        self.assertEqual(self.sprat("check", ROOT / "carts/jukebox.cart").stderr, "")

    def test_songs_crossfade_without_a_dip_even_when_changed_half_way(self):
        alone = self.play("songs", 5)
        changed = self.play("songs", 5, (1, "down"), (2, "right"), (2.6, "right"))
        self.assert_differ(alone.cut(4, 5), changed.cut(4, 5))
        levels = [changed.cut(start, start + 0.4).level for start in np.arange(1.6, 4, 0.2)]
        self.assertLess(max(levels) - min(levels), 8)

    def test_the_same_song_carries_on_and_stop_takes_the_fade_time(self):
        alone = self.play("songs", 3)
        asked = self.play("songs", 5, (0, "down down down"), (2, "o"), (3, "down o"))
        self.assert_same(alone.cut(1, 3), asked.cut(1, 3))
        self.assertAlmostEqual(asked.audible_span()[1], 3 + 1.2, delta=0.2)

    def test_a_layer_fades_out_and_comes_back_in_step(self):
        whole = self.play("band", 7)
        thinned = self.play("band", 7, (0, "down down down down o"), (4, "o"))
        bass = [clip.cut(2.5, 4).band_level(70, 140) for clip in (whole, thinned)]
        self.assertLess(bass[1], bass[0] - 6)
        self.assert_same(whole.cut(5.5, 7), thinned.cut(5.5, 7))

    def test_a_change_of_arrangement_keeps_the_row(self):
        day = self.play("band", 9)
        both = self.play("band", 9, (0, "down"), (1, "o"), (4, "o"))
        self.assert_differ(day.cut(2.5, 4), both.cut(2.5, 4))
        for start in np.arange(6, 9, 0.5):
            self.assertAlmostEqual(day.cut(start, start + 0.5).level,
                                   both.cut(start, start + 0.5).level, delta=0.5)

    def test_the_first_cue_lights_the_lighthouse_as_the_intro_ends(self):
        intro_seconds = 4 * 60 / 92 - 0.25
        self.play("band", intro_seconds - 0.05)
        dark = self.scene_pixels(YELLOW)
        self.play("band", intro_seconds + 0.05)
        self.assertGreater(self.scene_pixels(YELLOW), dark + 300)

    def test_each_group_control_changes_the_sound(self):
        master = (0, "down left")
        plain = self.play("groups", 3).cut(1, 3)
        halved = self.play("groups", 3, master, (0.2, "down" + " left" * 5)).cut(1, 3)
        self.assertAlmostEqual(plain.level - halved.level, 6, delta=0.2)
        muffled = self.play("groups", 3, master, (0.2, "down down o")).cut(1, 3)
        self.assertLess(muffled.band_level(2000, 8000), plain.band_level(2000, 8000) - 25)
        wet = self.play("groups", 3, master, (0.2, "down down down o"), (2, "down o"))
        self.assertGreater(wet.cut(2.3, 3).level, -50, "the room rings on after a pause")

    def test_a_paused_group_is_silent_until_it_resumes_or_the_page_turns(self):
        for undo in ("o", "x"):
            sound = self.play("groups", 3, (0, "down left up up"), (1, "o"), (2, undo))
            self.assertLess(sound.cut(1.1, 2).level, SILENT_DB)
            self.assertGreater(sound.cut(2.2, 3).level, -35)

    def test_the_boat_pans_and_fades_with_its_place(self):
        def heard(buttons):
            return self.play("boat", 2, (0, "down down down " + buttons)).cut(1.3, 2)
        left, middle, right = heard(""), heard("right " * 6), heard("right " * 12)
        self.assertLess(left.balance, -3)
        self.assertAlmostEqual(middle.balance, 0, delta=0.1)
        self.assertGreater(right.balance, 3)
        self.assertLess(heard("o").level, middle.level - 15)
        self.assertAlmostEqual(heard("down down" + " left" * 6).balance, 0, delta=0.1)

    def test_the_engine_changes_pitch_and_runs_down(self):
        sound = self.play("boat", 4, (0, "down down"), (1, "o"), (2.5, "up o"))
        rise = sound.cut(1.5, 2.5).strongest_note() - sound.cut(0.4, 1).strongest_note()
        self.assertAlmostEqual(rise, 9, delta=0.2)
        self.assertAlmostEqual(sound.audible_span()[1], 2.5 + 0.7, delta=0.1)

    def test_sounds_vary_as_their_files_say(self):
        sound = self.play("sounds", 7, (0, "down"), (0.5, "o"), (2.2, "down"), (2.5, "o"),
                          (4.5, "down"), (5, "o"))
        self.assertGreater(np.ptp(self.notes(sound, 0.5, 8)), 3)
        self.assertEqual(np.round(self.notes(sound, 2.5, 6)).tolist(), [55, 52, 57] * 2)
        knocks = np.round(self.notes(sound, 5, 8))
        self.assertTrue(np.diff(knocks).all() and len(set(knocks)) > 2, knocks)

    def test_a_cooldown_thins_requests_and_five_at_once_play_as_one(self):
        sound = self.play("sounds", 3.5, (0, "up up"), (0.5, "o"), (2, "down"), (3, "o"))
        sounding = [sound.cut(at, at + 0.02).level > -70 for at in np.arange(0.4, 2, 0.02)]
        self.assertEqual(np.count_nonzero(np.diff(sounding)), 2 * 5)
        self.sprat("render", ROOT / "sfx/grab_fish.sfx", "-o", "one.wav")
        self.assertAlmostEqual(sound.cut(3, 3.5).peak, Clip.read(self.folder / "one.wav").peak, 2)

    def test_the_bell_takes_a_voice_from_the_hums_and_does_not_stack(self):
        fill = (0.2, "down down o")
        hums = self.play("voices", 2.5, fill).cut(2, 2.5)
        lamp_pixels = self.scene_pixels(GREEN) / 32
        rung = self.play("voices", 2.5, fill, (2, "down o")).cut(2, 2.5)
        self.assertEqual(self.scene_pixels(GREEN), 31 * lamp_pixels)
        self.assertGreater(rung.band_level(2000, 2200), hums.band_level(2000, 2200) + 10)
        once = self.play("voices", 1.5, (0.2, "up up up o"))
        repeated = self.play("voices", 1.5, (0.2, "up up o"))
        self.assertGreater(repeated.cut(1, 1.5).level, once.cut(1, 1.5).level + 6)
        self.assertLess(repeated.peak, once.peak * 1.5)

    def test_the_recording_stands_in_with_its_source_s_loop_and_release(self):
        draft = self.play("master", 2).cut(1, 2)
        master = self.play("master", 8, (0, "down o"), (6.5, "up up o"))
        self.assertLess(np.abs(np.diff(draft.samples)).max(), 1e-4, "the draft is mono")
        self.assertGreater(np.abs(np.diff(master.cut(1, 2).samples)).max(), 0.01)
        self.assert_same(master.cut(1, 3.4), master.cut(3.4, 5.8))
        self.assertAlmostEqual(master.audible_span()[1], 6.5 + 0.9, delta=0.15)

    def test_the_pointer_turns_pages_and_drags_sliders_and_the_boat(self):
        turn = "2:110x62+left,4:110x62+left,6:110x62+left,"
        for drag in ("20:80x90+left,21:90x20+left,22:104x20+left", "20:40x30+left,21:88x30+left"):
            sound = self.play("songs", 1.5, point=turn + drag)
            self.assertGreater(sound.cut(1, 1.5).balance, 3)

    def test_random_input_raises_no_error(self):
        random = np.random.default_rng(1)
        buttons = random.choice(["up", "down", "down", "left", "right", "o", "o"], 600)
        places = ",".join(f"{frame}-{frame + 2}:{x}x{y}+left" for frame, (x, y) in
                          zip(range(1, 1200, 4), random.integers(0, 128, (300, 2))))
        self.assertGreater(self.play("songs", 20, (0, " ".join(buttons)), point=places).level, -45)


if __name__ == "__main__":
    unittest.main()
