#include "studio/samples.h"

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
