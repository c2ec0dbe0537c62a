#include "disk/song_as_cart.h"

#include <string.h>

#include "os/file.h"

static const char CODE[] = "local cue, cue_time = '', -1\n"
                           "local function play()\n"
                           "  if is_sound then sfx('it') else music() music('it') end\n"
                           "end\n"
                           "local function centred(text, y, colour)\n"
                           "  print(text, max(0, 64 - print(text, 0, -9) / 2), y, colour)\n"
                           "end\n"
                           "play()\n"
                           "function _update60()\n"
                           "  if btnp(4) or btnp(5) then play() end\n"
                           "  for found in all(audio.cues()) do cue, cue_time = found, t() end\n"
                           "end\n"
                           "function _draw()\n"
                           "  cls(1)\n"
                           "  centred(name, 26, 7)\n"
                           "  local beat, pattern, row = audio.position()\n"
                           "  circfill(64, 54, 11 - (beat or 0) % 1 * 5, 12)\n"
                           "  if beat then centred(pattern .. ' row ' .. row, 73, 6) end\n"
                           "  if t() - cue_time < 0.6 then centred(cue, 83, 10) end\n"
                           "  centred('z or x: play it again', 106, 13)\n"
                           "  centred('ctrl+r: hear what you saved', 114, 13)\n"
                           "end\n";

Cart *cart_that_plays(const char *path, Report *report) {
    Buffer text = {0};
    buffer_printf(&text, "sprat cart 1\n__lua__\nlocal is_sound, name = %s, '",
                  file_kind(path) == FILE_SOUND ? "true" : "false");
    for (const char *c = file_base_name(path); *c; c++)
        buffer_printf(&text, "\\%03d", (unsigned char)*c < ' ' ? ' ' : (unsigned char)*c);
    buffer_printf(&text, "'\n%s", CODE);
    Cart *cart = cart_parse(buffer_span(&text), path, report);
    buffer_free(&text);
    CartFile *file = cart_add_file(cart, (CartFile){.name = text_printf("it%s", strrchr(path, '.')),
                                                    .path = span_copy(span_of(path))});
    if (file_read(path, CART_SIZE_MAX, &file->bytes, report))
        return cart;
    cart_free(cart);
    return NULL;
}
