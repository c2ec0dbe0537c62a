#include "studio/samples.h"

#include <math.h>

#include "base/maths.h"
#include "os/file.h"

#include <stdlib.h>
#include <string.h>

void open_sample_song(void) {
    write_text("a.song", SONG);
    start("a.song", NULL);
}

void open_sample_cart(const char *includes) {
    char *text = text_printf("sprat cart 1\n%s__lua__\nx = 1\n", includes);
    write_text("game/g.cart", text);
    write_text("game/s/hit.sfx", "sprat sound 1\nC-4\n");
    write_text("shared.sfx", "sprat sound 1\nD-4\n");
    start("game/g.cart", "sfx");
    free(text);
}

void open_rows(const char *rows) {
    Buffer text = {0};
    buffer_printf(&text, "sprat song 1\n%s", rows);
    write_text("a.song", text.data);
    buffer_free(&text);
    start("a.song", NULL);
}

void assert_rows(const char *expected) {
    Buffer text = {0};
    for (const char *c = strchr(edited_text(), '\n') + 1; *c; c++)
        if (*c != ' ' || c[1] != ' ')
            buffer_append(&text, c, 1);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

void write_tone(const char *path) {
    /* 16 bits, two sides and 48,000 Hz. */
    static const char HEAD[] =
        "RIFF\x24\xee\2\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0\4\0\x10\0"
        "data\0\xee\2\0";
    Buffer bytes = {0};
    Report report = {0};
    buffer_append_span(&bytes, (Span){HEAD, sizeof HEAD - 1});
    for (int i = 0; i < 2 * DRIVER_RATE_HZ; i++) {
        int frame = i / 2;
        unsigned sample = (unsigned)lround(16384 * maths_sin(440.0 * frame / DRIVER_RATE_HZ));
        buffer_append_span(&bytes, (Span){(const char[]){(char)sample, (char)(sample >> 8)}, 2});
    }
    write_text(path, "");
    assert_true(file_write(path, buffer_span(&bytes), &report));
    buffer_free(&bytes);
}
