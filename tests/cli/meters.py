"""Level, loudness and pitch of a stretch of sound."""

import wave

import numpy as np

# ITU-R BS.1770's two filters at 48 kHz, as numerator and denominator.
K_WEIGHTING = [
    ([1.53512485958697, -2.69169618940638, 1.19839281085285],
     [1, -1.69065929318241, 0.73248077421585]),
    ([1, -2, 1], [1, -1.99004745483398, 0.99007225036621]),
]


def decibels(power):
    return 10 * np.log10(power + 1e-20)


class Clip:
    """`samples` has a row for each frame and a column for each side, with full scale at 1."""

    def __init__(self, samples, rate):
        self.samples, self.rate = samples, rate

    @classmethod
    def read(cls, path):
        """Reads a 16-bit WAV."""
        with wave.open(str(path)) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
            return cls(samples.reshape(-1, file.getnchannels()), file.getframerate())

    @property
    def seconds(self):
        return len(self.samples) / self.rate

    @property
    def peak(self):
        return np.abs(self.samples).max()

    @property
    def level(self):
        """RMS, in decibels from full scale."""
        return decibels(np.mean(self.samples ** 2))

    @property
    def balance(self):
        """How many decibels louder the right side is than the left."""
        left, right = decibels(np.mean(self.samples ** 2, axis=0))
        return right - left

    def cut(self, start_seconds, end_seconds):
        return Clip(self.samples[round(start_seconds * self.rate):round(end_seconds * self.rate)],
                    self.rate)

    def audible_span(self):
        """The first and last time at which it passes -50 dB."""
        frames = np.flatnonzero(np.abs(self.samples).max(axis=1) > 10 ** (-50 / 20))
        return frames[0] / self.rate, frames[-1] / self.rate

    def _spectrum(self):
        size = 1 << max(len(self.samples), self.rate).bit_length()
        windowed = self.samples.mean(axis=1) * np.hanning(len(self.samples))
        return np.fft.rfftfreq(size, 1 / self.rate), np.abs(np.fft.rfft(windowed, size)) ** 2

    def band_level(self, low_hz, high_hz):
        """In decibels, for comparison with clips of the same length."""
        hz, power = self._spectrum()
        return decibels(power[(hz >= low_hz) & (hz < high_hz)].sum())

    def strongest_note(self):
        """As a MIDI number, with a fraction."""
        hz, power = self._spectrum()
        return 69 + 12 * np.log2(hz[1 + power[1:].argmax()] / 440)

    def _weighted_blocks(self, seconds):
        """The mean K-weighted power of blocks that overlap by three quarters."""
        block = round(seconds * self.rate)
        size = 1 << (len(self.samples) + block).bit_length()
        z = np.exp(2j * np.pi * np.fft.rfftfreq(size, 1 / self.rate) / 48000)
        response = np.prod([np.polyval(b, z) / np.polyval(a, z) for b, a in K_WEIGHTING], axis=0)
        sides = np.fft.irfft(np.fft.rfft(self.samples.T, size) * response)
        energy = np.cumsum(np.r_[0, (sides ** 2).sum(axis=0)])
        starts = np.arange(0, max(len(self.samples) - block, 0) + 1, block // 4)
        return (energy[starts + block] - energy[starts]) / block * 10 ** (-0.691 / 10)

    def lufs(self):
        """Integrated loudness, gated as in BS.1770."""
        blocks = self._weighted_blocks(0.4)
        blocks = blocks[decibels(blocks) > -70]
        return decibels(blocks[blocks > blocks.mean() / 10].mean())

    def loudest_lufs(self, seconds):
        """The loudness of the loudest stretch of that length."""
        return decibels(self._weighted_blocks(seconds).max())
