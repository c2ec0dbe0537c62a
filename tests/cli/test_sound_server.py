"""The player against a private PulseAudio that starts late, restarts, and loses its output."""

import shutil
import signal
import subprocess
import unittest

import numpy as np

from desktop import wait_for
from listening import RATE, SoundTest, level
from support import SPRAT


@unittest.skipUnless(shutil.which("pulseaudio"), "PulseAudio is not installed")
class SoundServer(SoundTest):
    def player_command(self):
        return SPRAT, "test.cart"

    def setUp(self):
        super().setUp()
        self.socket = self.folder / "socket"
        (self.folder / "run").mkdir(mode=0o700)
        (self.folder / "home").mkdir()
        # With no ALSA devices or session bus, nothing but this test's server can be reached.
        self.environment.update(
            PULSE_SERVER=f"unix:{self.socket}", XDG_RUNTIME_DIR=str(self.folder / "run"),
            PULSE_RUNTIME_PATH=str(self.folder / "run"), SDL_VIDEODRIVER="dummy",
            SDL_AUDIODRIVER="pulseaudio,alsa", ALSA_CONFIG_PATH=str(self.write("alsa.conf", "")),
            DBUS_SESSION_BUS_ADDRESS=f"unix:path={self.folder}/no-bus",
            DBUS_SYSTEM_BUS_ADDRESS=f"unix:path={self.folder}/no-bus",
            ASAN_OPTIONS="exitcode=99:detect_leaks=0")
        self.song("A-4; .; .; .", "tone")
        self.cart('music("tone") function _update() printh("frame") end', "include: tone.song\n")

    def start(self, *command, **streams):
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment, **streams)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def control(self, *arguments):
        return subprocess.run(["pactl", *arguments], env=self.environment,
                              capture_output=True).returncode == 0

    def add_output(self):
        self.assertTrue(self.control("load-module", "module-null-sink", "norewinds=1"))

    def start_server(self):
        self.server = self.start(
            "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no",
            "--disable-shm", "-L",
            f"module-native-protocol-unix auth-anonymous=1 socket={self.socket}",
            stderr=subprocess.DEVNULL)
        wait_for(lambda: self.control("info"), "the sound server")

    def start_player(self):
        with open(self.folder / "frames", "w") as frames, open(self.folder / "log", "w") as log:
            self.player = self.start(*self.player_command(), stdout=frames, stderr=log)
        self.let_it_run()

    def let_it_run(self):
        """For long enough to look for a server twice."""
        def frames():
            self.assertIsNone(self.player.poll(), (self.folder / "log").read_text())
            return (self.folder / "frames").read_text().count("frame")

        wanted = frames() + 35
        wait_for(lambda: frames() >= wanted, "more frames")

    def assert_heard(self):
        listener = self.start("parec", "-d", "@DEFAULT_MONITOR@", "--format=float32le",
                              f"--rate={RATE}", "--channels=1", "--latency-msec=50",
                              stdout=subprocess.PIPE)
        wait_for(lambda: level(np.frombuffer(listener.stdout.read(RATE // 10 * 4), np.float32),
                               440) > 0.02, "the song")
        listener.kill()

    def test_sound_comes_when_the_server_starts_late(self):
        self.start_player()
        self.start_server()
        self.add_output()
        self.assert_heard()
        self.assertRegex((self.folder / "log").read_text(), r"\A.*without sound.*\n\Z")

    def test_sound_comes_back_after_restarts_that_begin_with_no_output(self):
        self.start_server()
        self.start_player()
        for stop in "kill", "terminate":
            self.add_output()
            self.assert_heard()
            getattr(self.server, stop)()
            self.server.wait()
            self.start_server()
            self.let_it_run()
        self.add_output()
        self.assert_heard()

    def test_sound_comes_back_after_the_only_output_goes(self):
        self.start_server()
        self.add_output()
        self.start_player()
        self.assert_heard()
        # A busy player hears of a change to the output only when it has gone.
        self.player.send_signal(signal.SIGSTOP)
        self.assertTrue(self.control("set-sink-volume", "@DEFAULT_SINK@", "50%"))
        self.assertTrue(self.control("unload-module", "module-null-sink"))
        self.player.send_signal(signal.SIGCONT)
        self.let_it_run()
        self.add_output()
        self.assert_heard()


if __name__ == "__main__":
    unittest.main()
