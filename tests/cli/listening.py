"""What the sound tests share. sox decodes every file, so none is read by the code that wrote it."""

import json
import re
import subprocess

import numpy as np

from support import SpratTest

RATE = 44100
LEVEL = 0.24  # a channel's peak at volume 15
WAVES = ["sine", "organ", "noise", "triangle", "tilted-saw", "saw", "square", "pulse", "phaser"]
TONES = [wave for wave in WAVES if wave != "noise"]
NOTES = "C- C# D- D# E- F- F# G- G# A- A# B-".split()


def tool(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout


def read(path):
    """The samples as floats, in a column for each channel."""
    channels = int(tool("sox", "--info", "-c", path))
    raw = tool("sox", path, "-t", "f32", "-")
    return np.frombuffer(raw, np.float32).astype(float).reshape(-1, channels)


def probe(path):
    """ffprobe's view of the stream, with its tags and the container's, and the chapters."""
    found = json.loads(tool("ffprobe", "-v", "error", "-of", "json", "-show_streams",
                            "-show_format", "-show_chapters", path))
    stream = found["streams"][0]
    tags = {**found["format"].get("tags", {}), **stream.get("tags", {})}
    return {**stream, "tags": tags, "chapters": found["chapters"]}


def sndfile_info(path):
    return tool("sndfile-info", path).decode(errors="replace")


def loop_points(path):
    """The first frame of the loop and the one after its last, or None."""
    if path.suffix == ".wav":
        found = re.search(r"Start : +(\d+) +End : +(\d+)", sndfile_info(path))
        return found and (int(found[1]), int(found[2]) + 1)
    tags = probe(path)["tags"]
    start, length = (int(tags.get(name, 0)) for name in ("LOOPSTART", "LOOPLENGTH"))
    return (start, start + length) if length else None


def lufs(path):
    """By FFmpeg's meter."""
    done = subprocess.run(["ffmpeg", "-nostdin", "-i", path, "-af", "ebur128", "-f", "null", "-"],
                          check=True, capture_output=True, text=True)
    return float(re.findall(r"I: +(\S+) LUFS", done.stderr)[-1])


def note_hz(name):
    return 440 * 2 ** ((NOTES.index(name[:2]) + 12 * int(name[2]) - 57) / 12)


def db(amplitude):
    return 20 * np.log10(np.maximum(amplitude, 1e-12))


def cents(hz, reference_hz):
    return 1200 * np.log2(hz / reference_hz)


def peak(samples):
    return np.abs(samples).max()


def rms(samples):
    return np.sqrt(np.mean(samples ** 2))


def cut(samples, start_seconds, end_seconds, rate=RATE):
    return samples[round(start_seconds * rate):round(end_seconds * rate)]


def spectrum(samples, rate=RATE, padding=1):
    """Frequencies and amplitudes, through a window whose own leakage is 120 dB down."""
    window = np.kaiser(len(samples), 16)
    size = padding * len(samples)
    return (np.fft.rfftfreq(size, 1 / rate),
            np.abs(np.fft.rfft(samples * window, size)) * 2 / window.sum())


def pitch(samples, rate=RATE):
    """The frequency of the strongest partial."""
    hz, levels = spectrum(samples, rate, padding=2)
    top = levels.argmax()
    before, at, after = np.log(levels[top - 1:top + 2])
    return hz[top] + hz[1] * (before - after) / (2 * (before - 2 * at + after))


def level(samples, hz, rate=RATE):
    """The amplitude of the partial at that frequency."""
    window = np.hanning(len(samples))
    turns = np.exp(-2j * np.pi * hz / rate * np.arange(len(samples)))
    return abs((samples * window * turns).sum()) * 2 / window.sum()


def follow(samples, hz=None, width_hz=300):
    """One partial's amplitude and frequency at each sample: the only one, or that near `hz`."""
    size = 1 << (len(samples) + RATE // 10).bit_length()
    bins = np.fft.fftfreq(size, 1 / RATE)
    weights = 2.0 * (bins > 0) if hz is None else 2 * np.exp(-((bins - hz) / width_hz * 2) ** 4)
    analytic = np.fft.ifft(np.fft.fft(samples, size) * weights)[:len(samples)]
    return np.abs(analytic), np.gradient(np.unwrap(np.angle(analytic))) * RATE / (2 * np.pi)


def at(curve, *seconds):
    return np.array([curve[round(time * RATE)] for time in seconds])


def click_db(samples):
    """The sharpest corner in low sines, against a jump as high as one channel at full volume."""
    return db(peak(np.diff(np.pad(samples, 4), 4)) / (3 * LEVEL))


def onsets(samples, gap=100):
    """The first frame of each sound that follows `gap` frames of silence."""
    sounding = np.flatnonzero(samples)
    return sounding[np.diff(sounding, prepend=-gap - 1) > gap]


class SoundTest(SpratTest):
    def song(self, text, name="test"):
        """Writes a song in which `;` parts the lines, which start at line 2."""
        return self.write(f"{name}.song", "sprat song 1\n" + text.replace(";", "\n") + "\n")

    def sfx(self, text, name="test"):
        return self.write(f"{name}.sfx", "sprat sound 1\n" + text.replace(";", "\n") + "\n")

    def export(self, source, *options, out="out.wav"):
        self.sprat("render", source, "-o", out, *options)
        return self.folder / out

    def render(self, source, *options):
        """The samples of a float export in mono."""
        return read(self.export(source, "--bits", 32, "--mono", *options))[:, 0]

    def assert_near(self, actual, expected, tolerance):
        np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)
