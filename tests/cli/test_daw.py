"""Reaper and DAWproject files. Set DAWPROJECT_SCHEMAS to a folder with the format's Project.xsd and
MetaData.xsd, and xmllint checks against those too."""

import os
import re
import shutil
import unittest
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from listening import RATE, SoundTest, read, tool
from reaper import read_project
from support import FROZEN

TUNE = """bpm: 120; channel_names: lead bass; loop_to: 2
pattern intro; C-4 | C-2; .; E-4; .
pattern verse; metre: 6/8; tempo 60; G-4 saw 4; .; cue hit; A-4; off | off"""
LONGER = TUNE.replace("bpm: 120", "bpm: 100").replace("verse", "chorus") + "; B-4; ."
USERS_TRACK = """  <TRACK {11111111-2222-3333-4444-555555555555}
    NAME voice
    <ITEM
      POSITION 0.5
      LENGTH 1
      <SOURCE WAVE
        FILE "take 1.wav"
      >
    >
  >
"""
USERS_MIX = """    VOLPAN 0.5 -0.2 -1 -1 1
    <FXCHAIN
      <VST "VST: An EQ" eq.so 0 ""
        ZXEgc2V0dGluZ3M=
      >
    >
"""


def notes_of(track):
    """As (beat, pitch)."""
    source = track.blocks[-1].blocks[0]
    events = source.all("E")
    beats = np.cumsum([int(event[0]) for event in events]) / source.number("HASDATA", 1)
    return [(beat, int(event[2], 16)) for beat, event in zip(beats, events) if event[1][0] == "9"]


class Reaper(SoundTest):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "daw/test.rpp"
        self.render_stems(TUNE)

    def render_stems(self, text, *options):
        return self.sprat("render", self.song(text), "--stems", "-o", "daw", *options)

    def edit(self, *changes):
        """Mixes it, adds a track and a marker, makes those changes, and saves as Windows would."""
        text = self.path.read_text()
        for old, new in (('    NAME "lead"\n', '    NAME Flute\n' + USERS_MIX),
                         ("  <TRACK\n",
                          '  MARKER 7 0.3 "my note" 0\n' + USERS_TRACK + "  <TRACK\n"),
                         *changes):
            text, count = re.subn(old, new, text, count=1)
            self.assertEqual(count, 1, old)
        self.path.write_bytes(text.replace("\n", "\r\n").encode())
        return self.path.read_bytes()

    def assert_fits_its_stems(self, project):
        lengths = [(item.number("LENGTH") * RATE, len(read(self.path.parent / name)))
                   for track in project.inside("TRACK") for item in track.inside("ITEM")
                   for (name,) in item.blocks[0].all("FILE") if name.startswith("test.")]
        self.assertTrue(lengths)
        self.assert_near(*zip(*lengths), 0.01)

    def test_it_has_the_tempo_map_regions_and_muted_notes(self):
        project = read_project(self.path)
        self.assertEqual(project.inside("TEMPOENVEX")[0].all("PT"),
                         [["0", "120", "1", str(4 << 16 | 4), "0", "5"],
                          ["0.5", "60", "1", str(8 << 16 | 6), "0", "5"]])
        self.assertEqual([marker[1:] for marker in project.all("MARKER")],
                         [["0", "intro", "1"], ["0.5", "", "1"], ["0.5", "verse", "1"],
                          ["1.5", "", "1"], ["1", "hit", "0"]])
        tracks = project.tracks()
        self.assertEqual([name for name in tracks if tracks[name].number("MUTESOLO")],
                         ["lead notes", "bass notes"])
        self.assertEqual(notes_of(tracks["lead notes"]), [(0, 60), (0.5, 64), (1, 67), (1.5, 69)])

    def test_a_kept_project_is_brought_up_to_date_with_its_mix_and_a_backup(self):
        saved = self.edit(('"test.2.wav"', f'"{self.path.parent.resolve()}/test.2.wav"'))
        self.assertIn("your own items keep their places", self.render_stems(LONGER).stderr)
        self.assertEqual((self.folder / "daw/test.backup.rpp").read_bytes(), saved)
        project = read_project(self.path)
        self.assert_fits_its_stems(project)
        self.assertEqual(project.all("TEMPO"), [["100", "4", "4"]])
        self.assertEqual(project.inside("TEMPOENVEX")[0].all("PT")[1][0], "0.6")
        self.assertEqual([marker[:3] for marker in project.all("MARKER") if marker[2]],
                         [["7", "0.3", "my note"], ["1", "0", "intro"], ["2", "0.6", "chorus"],
                          ["8", "1.1", "hit"]])
        self.assertEqual(notes_of(project.tracks()["lead notes"])[-1], (2, 71))
        for part in USERS_MIX, USERS_TRACK, "NAME Flute":
            self.assertIn(part, self.path.read_text())
        self.assertNotRegex(self.path.read_bytes(), rb"[^\r]\n")

    def test_only_the_users_own_saves_are_backed_up_and_the_mix_outlives_many_updates(self):
        saved = self.edit()
        self.assertIn("up to date, with your mix", self.render_stems(TUNE).stdout)
        self.assertEqual(self.path.read_bytes(), saved)
        for text in LONGER, TUNE, LONGER + "; C-5 | . | G-3":
            self.render_stems(text)
            self.assert_fits_its_stems(read_project(self.path))
        self.assertEqual(len(list(self.path.parent.glob("*backup*"))), 1)
        self.assertIn(USERS_MIX, self.path.read_text())
        self.assertEqual(len(read_project(self.path).all("MARKER")), 6)
        self.assertIn("test 3 notes", read_project(self.path).tracks())
        self.path.write_text(self.path.read_text().replace("VOLPAN 0.5", "VOLPAN 0.6"))
        self.assertIn("test.backup-2.rpp", self.render_stems(TUNE).stdout)

    def test_a_record_that_a_merge_has_doubled_is_replaced_by_one(self):
        self.edit((r"(?s) *<SPRAT\n.*?>\n", r"\g<0>\g<0>"))
        for song in LONGER, TUNE:
            self.render_stems(song)
            self.assert_fits_its_stems(read_project(self.path))
            self.assertEqual(self.path.read_text().count("<SPRAT"), 1)

    def test_notes_that_the_user_has_edited_are_theirs(self):
        self.edit(("90 40 7f", "90 41 7f"), ("80 40 40", "80 41 40"))
        self.assertIn("edited or deleted lead notes", self.render_stems(LONGER).stderr)
        self.assertEqual(notes_of(read_project(self.path).tracks()["lead notes"])[1], (0.5, 65))

    def test_where_an_update_is_not_safe_a_new_project_goes_beside_it(self):
        for change, options, why in (
                (("POSITION 0\n", "POSITION 4\n"), [], "moved the item of test.1.wav"),
                (("LENGTH 1.5", "LENGTH 1.2"), [], "trimmed or split"),
                (("PLAYRATE 1 ", "PLAYRATE 0.9 "), [], "stretched"),
                (("test.2.wav", "test.1.wav"), [], "split or copied"),
                (("\n>\n$", "\n"), [], "not a whole Reaper project"),
                (("LOOP", "LOOP"), ["--by", "name"],
                 "uses test.1.wav, which this export does not")):
            with self.subTest(why):
                self.render_stems(TUNE, "--force")
                saved = self.edit(change)
                self.assertRegex(self.render_stems(LONGER, *options).stderr,
                                 f"{why}.*the new project is test.new.rpp")
                self.assertEqual(self.path.read_bytes(), saved)
                self.assert_fits_its_stems(read_project(self.folder / "daw/test.new.rpp"))

    def test_projects_of_earlier_releases_are_brought_up_to_date(self):
        for name in "v1-stems.rpp", "v2-stems.rpp":
            shutil.copy(FROZEN / name, self.path)
            self.edit()
            self.render_stems(LONGER.replace("chorus", "verse"))
            project = read_project(self.path)
            self.assert_fits_its_stems(project)
            self.assertEqual(project.number("TEMPO"), 100)
            self.assertEqual([marker[2] for marker in project.all("MARKER") if marker[2]],
                             ["my note", "intro", "verse", "hit"])
            self.assertEqual(len(project.tracks()), 7)


class DawProject(SoundTest):
    def open(self, song, *options):
        with zipfile.ZipFile(self.export(song, *options, out="a.dawproject")) as archive:
            self.assertIsNone(archive.testzip())
            archive.extractall(self.folder / "inside")
        schemas = os.environ.get("DAWPROJECT_SCHEMAS")
        for name, schema in ("project.xml", "Project.xsd"), ("metadata.xml", "MetaData.xsd"):
            tool("xmllint", "--noout", *(["--schema", Path(schemas) / schema] if schemas else []),
                 self.folder / "inside" / name)
        project = ElementTree.parse(self.folder / "inside/project.xml").getroot()
        ids = [each.get("id") for each in project.iter() if each.get("id")]
        self.assertEqual(len(set(ids)), len(ids))
        self.assertLessEqual({each.get(key) for each in project.iter() for key in
                              ("track", "destination", "parameter") if each.get(key)}, set(ids))
        return project

    def numbers(self, project, tag, *keys):
        return [tuple(float(each.get(key)) for key in keys) for each in project.iter(tag)]

    def test_it_holds_the_stems_on_the_songs_grid_with_its_notes_and_markers(self):
        song = self.song(TUNE)
        project = self.open(song, "--bits", 32)
        self.assertEqual([(track.get("name"), track.find("Channel/Mute").get("value"))
                          for track in project.iter("Track")],
                         [("lead", "false"), ("bass", "false"), ("lead notes", "true"),
                          ("bass notes", "true"), ("Master", "false")])
        stems = [read(self.folder / "inside" / file.get("path")) for file in project.iter("File")]
        self.assert_near(sum(stems), read(self.export(song, "--bits", 32)), 1e-6)
        self.assertEqual(self.numbers(project, "Warp", "time", "contentTime")[:3],
                         [(0, 0), (1, 0.5), (2, 1.5)])
        self.assertEqual(self.numbers(project, "RealPoint", "time", "value"),
                         [(0, 120), (1, 120), (1, 60)])
        self.assertEqual(self.numbers(project, "TimeSignaturePoint", "time", "numerator"),
                         [(0, 4), (1, 6)])
        self.assertEqual(self.numbers(project, "Note", "time", "duration", "key")[2:],
                         [(1, 0.5, 67), (1.5, 0.25, 69), (0, 1.75, 36)])
        self.assertEqual([(each.get("time"), each.get("name")) for each in project.iter("Marker")],
                         [("0", "intro"), ("1", "verse"), ("1.5", "hit")])

    def test_every_kind_of_song_gives_a_valid_one_and_names_stay_text(self):
        name = """<a&"b'>"""
        project = self.open(self.song(f"channel_names: {name}; pattern {name}; A-4", name))
        self.assertEqual([project.find(path).get("name") for path in (".//Track", ".//Marker")],
                         [name, name])
        for song, *options in ((FROZEN / "v2.song", "--loop", "--by", "instrument", "--dry"),
                               (self.sfx("A-4"), "--mono"), (self.song(TUNE), "--repeat", 3)):
            self.assertIsNotNone(self.open(song, *options).find(".//Note"))


if __name__ == "__main__":
    unittest.main()
