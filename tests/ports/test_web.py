"""Exported pages, as a player meets them in Chromium and Firefox."""

import base64
import functools
import http.server
import io
import json
import subprocess
import threading
import unittest
import zipfile

import numpy
from PIL import Image

from browser import Browser, wait_for
from cross import PICO8_MATHS
from support import BUILD, FROZEN, ROOT, SpratTest

GAME = ROOT / "carts/curious-fishing.cart"
HUM = "__file hum.song__\nsprat song 1\nloop_to: 1\nC-4 saw\n.\n.\n.\n"

# It prints the buttons whenever they change, and the pointer at each press.
ECHO = """
local last = 0
music("hum")
printh("started")
function _update60()
  if btn() ~= last then last = btn() printh("buttons " .. last) end
  if pointer.pressed() then printh(string.format("press %d,%d", pointer.position())) end
  if pointer.released() then printh("release") end
end
function _draw()
  for x = 0, 127 do line(x, 0, x, 127, x % 2 * 7) end
end
"""

COUNTER = """
local count = store.load("count") or 0
printh("count " .. count)
function _update60()
  if btnp(4) then count = count + 1 store.save("count", count) printh("saved " .. count) end
end
"""


def setUpModule():
    """The first export through ./run builds the player."""
    subprocess.run([ROOT / "run", "export", GAME, "-o", BUILD / "game.html"], check=True,
                   stdout=subprocess.DEVNULL)


class PageTest(SpratTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser(cls.__name__.removeprefix("In").lower())
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        super().setUp()
        self.browser.resize(640, 420)

    def tearDown(self):
        self.assertEqual(self.browser.value("probe.errors"), [])

    def export(self, cart, name="game.html"):
        self.sprat("export", cart, "-o", name)
        return (self.folder / name).as_uri()

    def page(self, code=ECHO, header="", name="game.html"):
        return self.export(self.cart(code, header, HUM), name)

    def serve(self, host="127.0.0.1"):
        """Serves the folder with no special header, and notes what is asked for."""
        asked = self.asked = []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                asked.append(self.path)

        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Handler, directory=self.folder))
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://{host}:{server.server_port}"

    def open_in_frame(self, name="game.html", attributes=""):
        outer = self.serve("localhost")
        self.write("site.html", f"""<!doctype html><link rel=icon href=data:,>
            <body style="margin: 0; height: 4000px"><iframe src="{self.serve()}/{name}"
            width=400 height=300 style="border: 0" {attributes}></iframe>
            <textarea style="vertical-align: top"></textarea>""")
        self.browser.open(f"{outer}/site.html")
        self.browser.enter_frame()

    def start(self, address=None, device="mouse"):
        if address:
            self.browser.open(address)
        self.browser.wait("window.probe?.isReady")
        self.browser.click("#cover", 0.5, 0.4, device=device)
        self.browser.wait("probe.views || probe.failure()")

    def expect(self, *lines):
        """Waits for the cart to print those lines, and forgets them and all before."""
        for line in lines:
            self.browser.wait(f"probe.lines.splice(0, probe.lines.indexOf({json.dumps(line)}) + 1)"
                              ".length")

    def text_of(self, element):
        return self.browser.wait(f"document.querySelector('{element}').textContent")

    def replay_in_page(self, cart, frames, *options):
        """Returns the native samples and the page's. A picture that differs fails the replay."""
        self.sprat("run", cart, "--headless", "--frames", frames, "--record", "a.replay", "--wav",
                   "a.wav", *options)
        self.browser.open(self.export(cart))
        self.browser.wait("probe.isReady")
        self.rush((self.folder / "a.replay").read_text(), frames)
        self.assertIsNone(self.browser.value("probe.failure()"))
        heard = numpy.frombuffer(base64.b64decode(self.browser.value("probe.rushedSamples()")), "f")
        native = numpy.frombuffer(subprocess.check_output(
            ["sox", self.folder / "a.wav", "-t", "s16", "-"]), "h")
        self.assertGreater(abs(native).max(), 1000)
        return native, numpy.clip(numpy.rint(heard * 32768), -32768, 32767)

    def rush(self, replay, frames):
        self.browser.value(f"probe.dropReplay({json.dumps(replay)})")
        self.browser.wait("probe.isReady")
        self.browser.value(f"probe.rush({frames}, true)")
        self.browser.wait("!!probe.rushed || probe.failure()")


class EveryBrowser:
    """What depends on the browser."""

    def test_from_disk_it_waits_on_the_label_and_one_tap_starts_picture_and_sound(self):
        self.browser.open(self.page())
        self.browser.wait("probe.isReady")
        self.assertEqual(self.browser.value("[probe.lines, probe.peak()]"), [[], 0])
        self.start()
        self.expect("started")
        self.browser.wait("probe.peak() > 0.02")
        self.assertEqual(self.browser.value("probe.source"), "AudioWorkletNode")
        self.browser.click("#picture", 40.5 / 128, 100.5 / 128)
        self.expect("press 40,100", "release")

    def test_in_a_frame_it_keeps_the_keys_and_asks_the_server_for_nothing_more(self):
        self.page(name="game.zip")
        with zipfile.ZipFile(self.folder / "game.zip") as archive:
            self.assertEqual(archive.namelist(), ["index.html"])
            archive.extractall(self.folder)
        self.open_in_frame("index.html")
        self.start()
        self.browser.wait("probe.peak() > 0.02")
        self.browser.keys("Space +Down +Down +Down")
        self.expect("buttons 8")
        self.browser.context = self.browser.tab
        self.browser.click("textarea")
        self.browser.enter_frame()
        self.expect("buttons 0")
        self.browser.keys("-Down")
        self.browser.click("#picture")
        self.browser.keys("z")
        self.expect("buttons 16", "buttons 0")
        self.assertEqual(self.browser.value("scrollY", self.browser.tab), 0)
        self.assertEqual(self.asked, ["/index.html"])
        self.assertFalse(self.browser.value("crossOriginIsolated"))

    def test_an_endless_loop_leaves_the_sound_playing_and_can_be_stopped(self):
        self.start(self.page('music("hum") function _update60() while btn(4) do end end'))
        self.browser.keys("z")
        self.browser.wait("!document.querySelector('#busy').hidden")
        self.assertGreater(self.browser.value("probe.peak()"), 0.02)
        self.browser.keys("Escape")
        self.assertIn("stopped", self.browser.wait("probe.failure()"))
        views = self.browser.value("probe.views")
        self.browser.click("#again")
        self.browser.wait(f"probe.views > {views} + 2 && probe.peak() > 0.02")

    def test_a_save_outlasts_a_new_upload_and_can_be_downloaded_and_restored(self):
        site = self.serve()
        self.page(COUNTER, "id: reef\n", "first.html")
        self.page(COUNTER + "-- mended", "id: reef\n", "second.html")
        self.start(f"{site}/first.html")
        self.browser.keys("z")
        self.expect("saved 1")
        self.browser.keys("z")
        self.expect("saved 2")
        self.start(f"{site}/second.html")
        self.expect("count 2")
        self.browser.click("#tool-menu")
        self.browser.click("#download")
        download = self.browser.downloads / "reef.store"
        wait_for(lambda: download.exists() and download.read_text(), lambda: "no download")
        self.write("saves/reef.store", download.read_text())
        self.assertEqual(self.printed(COUNTER, "--frames", 1, "--save-dir", "saves",
                                      header="id: reef\n"), ["count 2"])
        for name, fault in ("other.store", "not this game's"), ("reef.store", "damaged"):
            self.browser.choose_file("#save-chooser", self.write(name, "count: 9"))
            self.browser.wait(f'probe.fault().includes("{fault}")')
        mine = self.write("reef (1).store", "\ufeffsprat save 1\r\ncount: 40\r\nend\r\n")
        self.browser.choose_file("#save-chooser", mine)
        self.expect("count 40")
        self.browser.click("#tool-menu")
        self.browser.click("#undo")
        self.expect("count 2")

    def test_with_storage_blocked_it_plays_on_and_says_so(self):
        self.page(COUNTER, "id: reef\n")
        self.open_in_frame(attributes="sandbox=allow-scripts")
        self.start()
        self.browser.keys("z")
        self.expect("saved 1")
        self.assertIn("will not last", self.text_of("#toast"))

    def test_on_a_phone_thumbs_slide_over_the_case_and_pixels_are_sharp(self):
        address = self.page(header="case: #d03050 10\n")
        for width, height, layout in (360, 640, "upright"), (700, 340, "sideways"):
            self.browser.resize(width, height, 2, touch=True)
            self.start(address, "left")
            self.browser.wait(f"document.documentElement.dataset.layout == '{layout}'")
            place, point = self.browser.place, self.browser.point
            point("left", place("#pad", 0.9, 0.5), "down")
            self.expect("buttons 2")
            point("left", place("#pad", 0.8, 0.2))
            self.expect("buttons 6")
            point("right", place("#o"), "down")
            self.expect("buttons 22")
            point("right", place("#pair"))
            self.expect("buttons 54")
            point("right", place("#x"))
            self.expect("buttons 38")
            point("right", "up")
            point("left", "up")
            self.expect("buttons 0")
            point("left", place("#picture", 64.5 / 128, 8.5 / 128), "down", "up", "down", "up")
            self.expect("press 64,8", "release", "press 64,8", "release")
            self.assertEqual(self.browser.value("visualViewport.scale"), 1)
            self.assertFalse(self.browser.value("""document.querySelector("#pad").dispatchEvent(
                new Event("contextmenu", {bubbles: true, cancelable: true}))"""))

            shot = numpy.array(Image.open(io.BytesIO(self.browser.screenshot())).convert("RGB"))
            (left, _), (right, middle) = place("#picture", 0), place("#picture", 1)
            row = shot[2 * middle, 2 * left + 1:2 * right - 1]
            self.assertEqual({tuple(pixel) for pixel in row}, {(0, 0, 0), (255, 241, 232)})
            stripes = numpy.diff(numpy.flatnonzero(numpy.diff(row[:, 0])))
            self.assertEqual(set(stripes), {(right - left) // 64})
            red, green, _ = map(int, shot[-30, 12])
            self.assertGreater(red, 2 * green)

    def test_the_game_replays_with_the_native_pictures_and_samples(self):
        native, heard = self.replay_in_page(GAME, 600, "--monkey", "--seed", 7)
        numpy.testing.assert_array_equal(heard, native)

    def test_a_song_plays_with_its_scopes_and_rows_moving(self):
        self.browser.open(self.export(ROOT / "music/music_menu.song"))
        self.browser.wait("document.querySelector('#time').textContent == '0:00'")
        pictures = "[...document.querySelectorAll('canvas')].map(canvas => canvas.toDataURL())"
        before = self.browser.value(pictures)
        self.browser.click("#order button:nth-child(3)")
        self.browser.wait("probe.peak() > 0.02")
        self.assertNotEqual(self.text_of("#time"), "0:00")
        for which in 1, -1:
            self.browser.wait(f"{pictures}.at({which}) != '{before[which]}'")
        for channel in 1, 2, 3, 4:
            self.browser.click(f"#channels button:nth-child({channel})")
        self.browser.wait("probe.audio.state == 'running' && probe.peak() < 0.001")
        self.browser.click("#play")
        self.browser.wait("probe.audio.state == 'suspended'")


class InFirefox(EveryBrowser, PageTest):
    pass


class InChromium(EveryBrowser, PageTest):
    """Also what is the page's own logic, and so the same in any browser."""

    def test_it_keeps_60_frames_a_second_on_any_display(self):
        self.start(self.page())
        self.browser.value("probe.display(60, 0.1)")
        for hertz in 30, 60, 75, 144, 240:
            self.assertAlmostEqual(self.browser.value(f"probe.display({hertz}, 1)"), 60, delta=1)
        self.assertAlmostEqual(self.browser.value("probe.display(60, 0.1, 60000)"), 6, delta=1)

    def test_sound_that_the_phone_has_stopped_comes_back_at_the_next_tap(self):
        self.start(self.page())
        self.browser.wait("probe.peak() > 0.02")
        self.browser.value("probe.audio.suspend()")
        self.browser.click("#picture", device="thumb")
        self.browser.wait("probe.peak() > 0.02")

    def test_a_cart_that_waits_for_a_sound_goes_on_with_a_device_and_without(self):
        self.write("blip.sfx", "sprat sound 1\nC-5 saw\n.\n")
        self.start(self.page("""
            local handle
            function _update60()
              if btnp(4) then handle = sfx("blip")
              elseif handle and not audio.playing(handle) then handle = nil printh("over") end
            end""", "include: blip.sfx\n"))
        self.browser.keys("z")
        self.expect("over")
        self.browser.value("(probe.audio.resume = () => {}, probe.audio.suspend())")
        self.browser.keys("z")
        self.expect("over")

    def test_it_has_sound_where_a_plain_server_gets_no_worklet(self):
        address = self.page()
        page = self.folder / "game.html"
        page.write_text(page.read_text().replace(
            "<head>", "<head><script>delete BaseAudioContext.prototype.audioWorklet</script>"))
        self.start(address)
        self.browser.wait("probe.peak() > 0.02")
        self.assertEqual(self.browser.value("probe.source"), "ScriptProcessorNode")

    def test_an_error_shows_its_own_file_and_line_and_nothing_of_the_disk(self):
        self.write("sea/fish.lua", "\n\nerror('<b>no</b> bait')")
        self.start(self.export(self.cart("\nrequire('sea.fish')", "include: sea/*.lua\n")))
        failure = self.browser.wait("probe.failure()")
        self.assertIn("sea/fish.lua:3: <b>no</b> bait", failure)
        self.assertIn("test.cart:5", failure)
        self.assertNotIn(self.folder.name, failure)

    def test_title_and_author_stay_text_and_the_notices_are_there(self):
        title = "</title><script>probe.errors.push(1)</script>\"' {{carts}} &amp; 魚 <!--"
        self.browser.open(self.page(header=f"title: {title}\nauthor: \"><img src=x>\n"))
        self.browser.wait("probe.isReady")
        self.assertEqual(self.browser.value("""[document.title, document.images.length,
            ...["og:title", "og:description"].map(
                name => document.querySelector(`[property="${name}"]`).content)]"""),
                         [title, 0, title, 'A game by "><img src=x>'])
        self.browser.click("#tool-menu")
        self.browser.click("summary")
        for name in "lua5.4", "fribidi", "libsamplerate", "musl", "SIL OPEN FONT LICENSE":
            self.assertIn(name, self.text_of("#notices-text"))

    def test_the_label_is_the_icon_and_the_preview(self):
        self.browser.open(self.export(self.cart("", sections="__label__\n8c\n")))
        for address, side in zip(self.browser.value("""[document.querySelector("#icon").href,
                document.querySelector("[property='og:image']").content]"""), (128, 512)):
            label = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("RGB")
            self.assertEqual((label.size, label.getpixel((0, 0))), ((side, side), (255, 0, 77)))

    def test_a_running_cart_recolours_and_hides_its_case(self):
        self.browser.resize(360, 640, touch=True)
        self.start(self.page("""function _update60()
              if btnp(4) then gfx.case_colours(8, nil, "#123") end
              if btnp(5) then gfx.show_case(false) end
            end"""), "thumb")
        self.browser.click("#o", device="thumb")
        style = "getComputedStyle(document.body).getPropertyValue"
        self.browser.wait(f"{style}('--body') + {style}('--trim') == '#ff004d#112233'")
        self.browser.click("#x", device="thumb")
        self.browser.wait("!document.querySelector('#pad').checkVisibility()")
        self.browser.click("#tool-menu", device="thumb")
        self.browser.wait("document.querySelector('#panel').open")
        self.browser.click("#show-case", device="thumb")
        self.browser.wait("document.querySelector('#pad').checkVisibility()")

    def test_the_pause_menu_keeps_its_volume_and_goes_fullscreen(self):
        address = self.page(ECHO + 'menuitem(1, "bait", function() printh("chosen") end)')
        self.start(address)
        self.browser.keys("Escape")
        self.browser.value("new Promise(done => setTimeout(done, 200))")
        self.browser.keys("Down z")
        self.expect("chosen")
        self.browser.keys("Escape")
        self.browser.value("new Promise(done => setTimeout(done, 200))")
        self.browser.keys("Down Down Left Down z")
        self.browser.wait("!!document.fullscreenElement")
        self.assertEqual(self.browser.value("localStorage['sprat/settings']"),
                         "sprat settings 1\nvolume: 9\n")
        self.browser.value("(localStorage.clear(), document.exitFullscreen())")

    def test_pads_take_places_and_let_go_when_unplugged(self):
        self.start(self.page())
        pads = "navigator.getGamepads = () => [{}]".format
        first = "{index: 0, axes: [-0.9, 0], buttons: [{pressed: true}]}"
        second = "{index: 1, axes: [0, 0.2], buttons: [{}, {pressed: true}]}"
        self.browser.value(f"void ({pads(first + ',' + second)})")
        self.expect(f"buttons {1 + 16 + (32 << 8)}")
        self.browser.value(f"void ({pads('null,' + second)})")
        self.expect(f"buttons {32 << 8}")

    def test_a_cart_gets_typed_text_the_date_and_the_browsers_language(self):
        self.write("strings.csv", "key,fr,en\nhello,salut,hello\n")
        self.start(self.page("""
            printh(text.get("hello") .. " " .. calendar.date().year)
            function _update60()
              local typed = keyboard.typed()
              if typed ~= "" then printh("typed " .. typed) end
              if keyboard.pressed("left") then printh("left") end
            end""", "include: strings.csv\n"))
        self.expect(f"hello {self.browser.value('new Date().getFullYear()')}")
        self.browser.keys("é")
        self.expect("typed é")
        self.browser.keys("Left")
        self.expect("left")

    def test_a_touch_screen_gets_a_field_while_the_cart_asks_for_text(self):
        self.browser.resize(360, 640, touch=True)
        self.start(self.page("""
            local name, done = "ab", false
            function _update()
              if not done then name, done = keyboard.edit(name, 40) printh(name) end
              if btnp(4) then printh("jump") end
            end"""), device="finger")
        self.browser.wait("!document.querySelector('#typing').hidden")
        self.browser.click("#typing", device="finger")
        self.browser.wait("document.activeElement.id == 'typing-field'")
        self.browser.keys("Backspace z o")
        self.expect("azo")
        # As a phone does it when a suggestion is taken: no keys, and more than a frame's worth.
        self.browser.value("""(document.activeElement.value = 'zé, and the longest name',
                               document.activeElement.dispatchEvent(new Event('input')))""")
        self.expect("azé, and the longest name")
        self.browser.keys("Enter")
        self.browser.wait("document.querySelector('#typing').hidden")
        self.browser.keys("z")
        self.expect("jump")

    def test_pico8_carts_load_each_other(self):
        # The last spells out ../p, which is beside them and must not have gone into the page.
        for name, code in {"menu": 'load("#level"..1, nil, "hi")', "p": "",
                           "level1": 'printh(stat(6).." "..1/3) load("deep/end.p8")',
                           "deep/end": 'printh("end "..tostr(load(chr(46,46,47,112))))'}.items():
            self.write(f"{name}.p8", f"pico-8 cartridge\nversion 41\n__lua__\n{code}\n")
        listed = self.sprat("export", "menu.p8", "-o", "game.html").stdout.splitlines()[:-1]
        self.assertEqual(listed, ["a cart that it loads: level1.p8",
                                  "a cart that it loads: deep/end.p8"])
        self.start((self.folder / "game.html").as_uri())
        self.expect("hi 0.3333", "end false")

    def test_a_pico8_cart_replays_with_the_native_pictures_and_samples(self):
        self.write("a.p8", (FROZEN / "v1.p8").read_text().split("__lua__")[0] + "__lua__\n"
                   "function _update() if(rnd()<.1) sfx(0) end\n"
                   "function _draw() cls() circfill(rnd(128),64+sin(t())*9,rnd(9),8) end\n"
                   "__sfx__\n000400001805020150242502835030650\n")
        numpy.testing.assert_array_equal(*self.replay_in_page("a.p8", 120))

    def test_pico8s_maths_and_clock_are_the_native_ones(self):
        expected = self.sprat(self.write("a.p8", PICO8_MATHS), "--headless").stdout.splitlines()
        self.assertEqual(len(expected), 5)
        self.start(self.export("a.p8"))
        self.expect(*expected)

    def test_recordings_of_each_kind_give_the_native_samples(self):
        for ending, tolerance in ("wav", 0), ("flac", 0), ("ogg", 1), ("opus", 1), ("mp3", 1):
            with self.subTest(ending):
                # This is long enough to be streamed.
                subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=7:r=48000",
                                "-ac", "2", self.folder / f"tone.{ending}"], check=True)
                cart = self.cart('music("tone") function _draw() end', f"include: tone.{ending}\n")
                native, heard = self.replay_in_page(cart, 40)
                self.assertLessEqual(abs(heard - native).max(), tolerance)

    def test_maps_pictures_and_a_carts_own_colours_are_in_the_page(self):
        Image.new("RGB", (8, 8), (10, 200, 90)).save(self.folder / "tiles.png")
        self.write("sea.hex", "000000\n0ac85a\n")
        self.write("bay.tmx", """<map orientation="orthogonal" width="1" height="1" tilewidth="8"
            tileheight="8"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8" columns="1"
            tilecount="1"><image source="tiles.png" width="8" height="8"/></tileset>
            <layer name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>""")
        self.start(self.page('tilemap.open("bay"):draw() function _update() end',
                             "palette: sea.hex\ninclude: bay.tmx\n"))
        self.assertEqual(self.browser.value("""[...document.querySelector("#picture")
            .getContext("2d").getImageData(7, 7, 2, 1).data]"""), [10, 200, 90, 255, 0, 0, 0, 255])

    def test_a_replay_whose_picture_differs_is_noticed(self):
        self.run_lua("function _draw() cls(1) end", "--frames", 9, "--record", "a.replay")
        self.browser.open(self.page("function _draw() cls(2) end"))
        self.browser.wait("probe.isReady")
        self.rush((self.folder / "a.replay").read_text(), 9)
        self.assertIn("differs from the recording", self.browser.value("probe.failure()"))


class Files(SpratTest):
    def test_pages_are_within_their_sizes(self):
        self.sprat("new", "small")
        self.sprat("export", "small.cart", "-o", "small.html")
        self.assertLess((self.folder / "small.html").stat().st_size, 650_000)
        self.assertLess((BUILD / "game.html").stat().st_size, 1_000_000)

    def test_an_export_replaces_only_its_own_unchanged_file(self):
        self.cart("")
        for name in "jeu de pêche 魚.html", "game.zip":
            self.sprat("export", "test.cart", "-o", name)
            self.sprat("export", "test.cart", "-o", name)
            self.write(name, (self.folder / name).read_bytes() + b" ")
            self.assertIn("--force", self.sprat("export", "test.cart", "-o", name, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
