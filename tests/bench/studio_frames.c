/* Times frames of the studio, each with any edit that it brings, and without the sound's own cost.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "studio/driver.h"

enum { FRAMES = 300, LONG_PATTERNS = 500, PATTERN_ROWS = 64, CODE_LINES = 20000 };

static const Point DRAG_FROM = {500, 200};
static bool is_dragging;

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* In a window of 1920 by 1080, at its usual zoom. */
static void open_in_full(const char *path, const char *tab) {
    start(path, tab);
    studio_resize(studio, 960, 540);
}

/* `chords` are pressed in turn, one in each frame. NULL is a frame without one. */
static void measure(const char *scene, const char *const *chords, int chord_count) {
    double times[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        float sound[2 * DRIVER_FRAME_SAMPLES];
        studio_render(studio, sound, DRIVER_FRAME_SAMPLES);
        double began = cpu_ms();
        if (chord_count && chords[frame % chord_count]) {
            key_down(chords[frame % chord_count]);
            key_up(chords[frame % chord_count]);
        } else if (is_dragging) {
            mouse(EVENT_MOVE, DRAG_FROM.x + frame % 8 * 20, DRAG_FROM.y, 0, 0);
        }
        studio_frame(studio, 1);
        times[frame] = cpu_ms() - began;
    }
    qsort(times, FRAMES, sizeof *times, compare_times);
    printf("%s\t%.3f\t%.3f\t%.3f\n", scene, times[FRAMES / 2], times[FRAMES * 99 / 100],
           times[FRAMES - 1]);
}

static void measure_song(const char *name, int pattern_count, bool as_roll) {
    static const char *const NOTES[] = {"z", "x", "c", "v", "b"};
    Buffer text = {0};
    buffer_append_text(&text, "sprat song 1\nkey: C major\n");
    for (int pattern = 0; pattern < pattern_count; pattern++) {
        buffer_printf(&text, "pattern p%d\n", pattern);
        for (int row = 0; row < PATTERN_ROWS; row++)
            buffer_printf(&text,
                          "%c-4 saw 12 vibrato | C-3 organ 9 | E-5 pulse 7 arpeggio:3,7 | C-7 "
                          "noise 5 fade-out\n",
                          'A' + row % 7);
    }
    write_text("a.song", text.data);
    open_in_full("a.song", NULL);
    for (int place = 0; place < pattern_count * 3 / 4; place++)
        keys("Ctrl+Right");
    if (as_roll)
        keys("Tab");
    const struct {
        const char *name, *keys_before;
        const char *const *chords;
        int chord_count;
    } scenes[] = {
        {"playing", "F7", NULL, 0},
        {"a note in every frame", "F8", NOTES, 5},
        {"both", as_roll ? "F7 Right" : "F7 Down", NOTES, 5},
        {"undoing while it plays", "Home", (const char *[]){"Ctrl+Z", "Ctrl+Z", "Ctrl+Y"}, 3},
        {"notes in a looped pattern", "F6 Home", NOTES, 5},
        {"transposing while it plays", "F7 Home", (const char *[]){"Ctrl+Up", "Ctrl+Down"}, 2},
        {"starting to play", "F8", (const char *[FRAMES]){"F7"}, FRAMES},
        {"a new BPM in every frame", "F7 F10", (const char *[]){"Right", "Left"}, 2},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        keys(scenes[i].keys_before);
        wait_until_heard();
        buffer_truncate(&text, 0);
        buffer_printf(&text, "%s, %s", name, scenes[i].name);
        measure(text.data, scenes[i].chords, scenes[i].chord_count);
    }
    buffer_truncate(&text, 0);
    buffer_printf(&text, "%s, %s", name, as_roll ? "stretching a note" : "selecting");
    keys("Esc F8");
    mouse(EVENT_PRESS, DRAG_FROM.x, DRAG_FROM.y, MOUSE_LEFT, 0);
    is_dragging = true;
    measure(text.data, NULL, 0);
    is_dragging = false;
    mouse(EVENT_RELEASE, DRAG_FROM.x, DRAG_FROM.y, MOUSE_LEFT, 0);
    keys("Ctrl+Q Right Enter");
    buffer_free(&text);
}

static void measure_code(void) {
    Buffer text = {0};
    buffer_append_text(&text, "sprat cart 1\n__lua__\n");
    for (int line = 0; line < CODE_LINES; line++)
        buffer_printf(&text, "fish%d = {x = rnd(%d), name = \"cod\"} -- swims\n", line, line);
    write_text("a.cart", text.data);
    buffer_free(&text);
    open_in_full("a.cart", NULL);
    static const char *const WORD[] = {"f", "i", "s", "h", "Enter"};
    measure("20,000 lines, typing at the top", WORD, 5);
    measure("20,000 lines, a page down in every frame", (const char *[]){"PageDown"}, 1);
    keys("Ctrl+End");
    assert_true(studio->spot.text.at > CODE_LINES * 40);
    measure("20,000 lines, typing at the end", WORD, 5);
    keys("Ctrl+Q Right Enter");
}

static void measure_art(const char *cart) {
    static const char *const DOTS[] = {"Space", "Right", "Space", "Down"};
    open_in_full(cart, "sprite");
    keys("Shift+= Shift+= Shift+= Shift+=");
    measure("the whole sheet, drawing", DOTS, 4);
    keys("Alt+3 . . . g Space b");
    measure("a full map, drawing", DOTS, 4);
    keys("- - -");
    measure("the same, zoomed right out", DOTS, 4);
}

static double lap_ms(double *began) {
    double last = *began;
    *began = cpu_ms();
    return *began - last;
}

/* Prints one line: the time of each step that tests/bench/studio.py names. */
static void measure_files(int count) {
    Buffer text = {0};
    for (int i = 0; i < count; i++) {
        buffer_truncate(&text, 0);
        buffer_printf(&text, i % 2 ? "s/sound%d.sfx" : "s/m%d.lua", i / 2 + 1);
        write_text(text.data, i % 2 ? "sprat sound 1\nC-4\n" : "x = 1\n");
    }
    buffer_free(&text);
    write_text("a.cart", "sprat cart 1\ninclude: s/*\n");
    static const char *const STEPS[] = {
        "x Ctrl+S Ctrl+S", "Ctrl+Shift+N Enter", "Down", "Alt+7", "Down", "Alt+1 F2", "Ctrl+R"};
    double began = cpu_ms();
    start("a.cart", "sfx");
    printf("%.3f", lap_ms(&began));
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        keys(STEPS[i]);
        printf("\t%.3f", lap_ms(&began));
    }
    printf("\n");
}

/* With a number, it times a cart of that many files instead. */
int main(int count, char **words) {
    if (enter_scratch_folder(NULL) != 0)
        return 1;
    if (count > 1) {
        measure_files((int)strtol(words[1], NULL, 10));
        return leave_scratch_folder(NULL);
    }
    open_in_full(NULL, NULL);
    measure("start screen", NULL, 0);
    measure_song("rows, 5 patterns", 5, false);
    measure_song("rows, 500 patterns", LONG_PATTERNS, false);
    measure_song("roll, 5 patterns", 5, true);
    measure_song("roll, 500 patterns", LONG_PATTERNS, true);
    char *cart = text_printf("%scarts/curious-fishing.cart", source_folder);
    open_in_full(cart, "sfx");
    measure("SFX graph, a bar moved in every frame", (const char *[]){"Up", "Down"}, 2);
    keys("Alt+5 Alt+6 Down");
    measure("instrument", NULL, 0);
    keys("Alt+7 Space");
    measure("mixing desk, playing", NULL, 0);
    keys("F1");
    measure("the list of commands over that", NULL, 0);
    keys("Esc Alt+4 Up Ctrl+Q Right Enter");
    measure_code();
    measure_art(cart);
    free(cart);
    return leave_scratch_folder(NULL);
}
