"""The least of a libretro frontend, for tests that must see each frame."""

import ctypes as c

from PIL import Image

JOYPAD, MOUSE, ANALOG, POINTER = 1, 2, 5, 6
PAD = {"b": 0, "y": 1, "start": 3, "up": 4, "down": 5, "left": 6, "right": 7, "a": 8, "x": 9}
SET_MESSAGE, SHUTDOWN, SET_PIXEL_FORMAT, SET_KEYBOARD_CALLBACK = 6, 7, 10, 12
GET_LOG_INTERFACE, GET_SAVE_DIRECTORY, GET_LANGUAGE, SET_SERIALIZATION_QUIRKS = 27, 31, 39, 44
KeyCallback = c.CFUNCTYPE(None, c.c_bool, c.c_uint, c.c_uint32, c.c_uint16)


class GameInfo(c.Structure):
    _fields_ = [("path", c.c_char_p), ("data", c.c_void_p), ("size", c.c_size_t),
                ("meta", c.c_char_p)]


def pointed_at(address, kind):
    return c.cast(address, c.POINTER(kind))


class Frontend:
    """`held` maps (port, device, index, id) to a value."""

    def __init__(self, library, save_folder):
        self.core = c.CDLL(str(library))
        self.save_folder = bytes(save_folder)
        self.held, self.messages, self.lines, self.sound = {}, [], [], b""
        self.language, self.quirks, self.has_shut_down = 0, 0, False
        # The core always logs one string.
        self.logger = c.CFUNCTYPE(None, c.c_int, c.c_char_p, c.c_char_p)(
            lambda level, form, text: self.lines.extend(text.decode().splitlines()))
        self.callbacks = {
            "environment": c.CFUNCTYPE(c.c_bool, c.c_uint, c.c_void_p)(self.environment),
            "video_refresh": c.CFUNCTYPE(None, c.c_void_p, c.c_uint, c.c_uint, c.c_size_t)(
                self.show),
            "audio_sample_batch": c.CFUNCTYPE(c.c_size_t, c.c_void_p, c.c_size_t)(self.play),
            "input_poll": c.CFUNCTYPE(None)(lambda: None),
            "input_state": c.CFUNCTYPE(c.c_int16, *[c.c_uint] * 4)(
                lambda *control: self.held.get(control, 0))}
        for name, callback in self.callbacks.items():
            getattr(self.core, "retro_set_" + name)(callback)
        for name in "load_game", "serialize", "unserialize":
            getattr(self.core, "retro_" + name).restype = c.c_bool
        self.core.retro_serialize_size.restype = c.c_size_t
        self.core.retro_init()

    def environment(self, command, data):
        if command == SET_MESSAGE:
            self.messages.append(pointed_at(data, c.c_char_p)[0].decode())
        elif command == SHUTDOWN:
            self.has_shut_down = True
        elif command == SET_KEYBOARD_CALLBACK:
            self.key = KeyCallback(pointed_at(data, c.c_void_p)[0])
        elif command == GET_LOG_INTERFACE:
            pointed_at(data, c.c_void_p)[0] = c.cast(self.logger, c.c_void_p)
        elif command == GET_SAVE_DIRECTORY:
            pointed_at(data, c.c_char_p)[0] = self.save_folder
        elif command == GET_LANGUAGE:
            pointed_at(data, c.c_uint)[0] = self.language
        elif command == SET_SERIALIZATION_QUIRKS:
            self.quirks = pointed_at(data, c.c_uint64)[0]
        else:
            return command == SET_PIXEL_FORMAT
        return True

    def show(self, pixels, width, height, pitch):
        self.picture = Image.frombytes("RGB", (width, height), c.string_at(pixels, pitch * height),
                                       "raw", "BGRX")

    def play(self, samples, count):
        self.sound += c.string_at(samples, 4 * count)
        return count

    def load(self, path):
        return self.core.retro_load_game(c.byref(GameInfo(bytes(path))))

    def run(self, frames=1):
        for _ in range(frames):
            self.core.retro_run()

    def press(self, button, port=0):
        self.held[port, JOYPAD, 0, PAD[button]] = 1
        self.run()
        self.held.clear()
        self.run()

    def save_state(self):
        state = c.create_string_buffer(self.core.retro_serialize_size())
        assert self.core.retro_serialize(state, c.c_size_t(len(state)))
        return state.raw

    def load_state(self, state):
        return self.core.retro_unserialize(state, c.c_size_t(len(state)))
