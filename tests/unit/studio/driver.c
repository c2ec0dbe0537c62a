#include "studio/driver.h"

#include <ctype.h>
#include <ftw.h>
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/file.h"

Studio *studio;
char source_folder[1024];

static char scratch_folder[64], data_folder[80];
static Buffer clipboard, text_read, last_words;
static Settings settings;
static StudioHost host;
static float *heard;

static char *get_clipboard(void) {
    return span_copy(buffer_span(&clipboard));
}

void set_clipboard_text(const char *text) {
    buffer_truncate(&clipboard, 0);
    buffer_append_text(&clipboard, text);
}

const char *clipboard_text(void) {
    return buffer_text(&clipboard);
}

int enter_scratch_folder(void **state) {
    (void)state;
    char *here = getcwd(NULL, 0);
    snprintf(source_folder, sizeof source_folder, "%s/", here);
    free(here);
    snprintf(scratch_folder, sizeof scratch_folder, "/tmp/sprat-studio-XXXXXX");
    if (!mkdtemp(scratch_folder) || chdir(scratch_folder) != 0)
        return -1;
    snprintf(data_folder, sizeof data_folder, "%s/.data/", scratch_folder);
    char *home = text_printf("%s/home", scratch_folder);
    setenv("HOME", home, true);
    free(home);
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_CONFIG_HOME");
    settings_reset(&settings);
    host = (StudioHost){.data_folder = data_folder,
                        .share_folder = source_folder,
                        .rate_hz = DRIVER_RATE_HZ,
                        .clipboard = {get_clipboard, set_clipboard_text},
                        .settings = &settings};
    return !file_make_folder(data_folder, &(Report){0});
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

const char *end_studio(void) {
    Report report = {0};
    if (studio)
        studio_free(studio, &report);
    studio = NULL;
    buffer_free(&last_words);
    last_words = report.errors;
    buffer_free(&report.warnings);
    return buffer_text(&last_words);
}

int leave_scratch_folder(void **state) {
    (void)state;
    end_studio();
    buffer_free(&last_words);
    buffer_free(&clipboard);
    buffer_free(&text_read);
    free(heard);
    heard = NULL;
    return chdir(source_folder) || nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void start(const char *path, const char *tab) {
    Report report = {0};
    end_studio();
    studio = studio_new(&host, path, tab, &report);
    assert_string_equal(buffer_text(&report.errors), "");
    studio->random = 1;
    studio_frame(studio, 0);
    report_free(&report);
}

static void send_key(EventKind kind, const char *text) {
    Chord chord;
    assert_true(chord_parse(text, &chord));
    Event event = {.kind = kind, .position = chord.text};
    static const char *const PREFIXES[] = {"Ctrl+", "Alt+", "Shift+"};
    for (int i = 0; i < 3; i++) {
        if (span_starts_with(span_of(event.position), PREFIXES[i])) {
            event.position += strlen(PREFIXES[i]);
            event.mods |= 1u << i;
        }
    }
    event.label = event.position;
    studio_handle(studio, event);
    if (kind == EVENT_KEY && !event.mods && !event.position[1])
        type((char[]){(char)tolower((unsigned char)event.position[0]), '\0'});
}

void key_down(const char *chord) {
    send_key(EVENT_KEY, chord);
}

void key_up(const char *chord) {
    send_key(EVENT_KEY_UP, chord);
}

void keys(const char *chords) {
    for (Span rest = span_of(chords), word; (word = span_take_word(&rest)).size;) {
        char *chord = span_copy(word);
        key_down(chord);
        key_up(chord);
        free(chord);
    }
    studio_frame(studio, 0);
}

void type(const char *text) {
    studio_handle(studio, (Event){.kind = EVENT_TEXT, .text = text});
}

void act(const char *name) {
    studio->ui.gesture++;
    action_run(studio, name);
    studio_commit(studio);
    studio_frame(studio, 0);
}

void pick(const char *filter) {
    assert_true(studio->ui.picker.is_open);
    type(filter);
    keys("Enter");
}

void mouse(EventKind kind, int x, int y, unsigned button, unsigned mods) {
    studio_handle(studio,
                  (Event){.kind = kind, .at = {x, y}, .button = button, .mods = mods, .clicks = 1});
}

void drag(Point from, Point to, unsigned button) {
    mouse(EVENT_PRESS, from.x, from.y, button, 0);
    mouse(EVENT_MOVE, to.x, to.y, 0, 0);
    mouse(EVENT_RELEASE, to.x, to.y, button, 0);
    studio_frame(studio, 0);
}

void click(int x, int y) {
    drag((Point){x, y}, (Point){x, y}, MOUSE_LEFT);
}

Point find(const char *help) {
    const Surface *surface = &studio->ui.surface;
    for (int y = 6; y < surface->height; y += 6) {
        for (int x = 5; x < surface->width; x += 7) {
            mouse(EVENT_MOVE, x, y, 0, 0);
            if (strstr(studio->ui.help, help))
                return (Point){x, y};
        }
    }
    fail_msg("nothing on the screen is explained with '%s'", help);
    return (Point){0};
}

void click_on(const char *help) {
    Point at = find(help);
    click(at.x, at.y);
}

const float *wait_frames(int count) {
    heard = memory_resize(heard, (size_t)count * DRIVER_FRAME_SAMPLES * sizeof *heard);
    for (int frame = 0; frame < count; frame++) {
        float stereo[2 * DRIVER_FRAME_SAMPLES];
        studio_render(studio, stereo, DRIVER_FRAME_SAMPLES);
        for (int i = 0; i < DRIVER_FRAME_SAMPLES; i++)
            heard[frame * DRIVER_FRAME_SAMPLES + i] = stereo[2 * i];
        studio_frame(studio, 1);
    }
    return heard;
}

double strength(const float *samples, int count, int note) {
    double turns = 440 * exp2((note - NOTE_A4) / 12.0) / DRIVER_RATE_HZ, real = 0, imaginary = 0;
    for (int i = 0; i < count; i++) {
        double windowed = samples[i] * (1 - cos(MATHS_TAU * i / count));
        real += windowed * cos(MATHS_TAU * turns * i);
        imaginary += windowed * sin(MATHS_TAU * turns * i);
    }
    return 2 * hypot(real, imaginary) / count;
}

void write_text(const char *path, const char *text) {
    char *folder = file_folder_prefix(path);
    assert_true(!*folder || file_make_folder(folder, &(Report){0}));
    assert_true(file_write(path, span_of(text), &(Report){0}));
    free(folder);
}

const char *read_text(const char *path) {
    Report missing = {0};
    buffer_truncate(&text_read, 0);
    file_read(path, CART_SIZE_MAX, &text_read, &missing);
    report_free(&missing);
    return buffer_text(&text_read);
}

const char *edited_text(void) {
    buffer_truncate(&text_read, 0);
    document_write(studio->spot.document, &text_read);
    return buffer_text(&text_read);
}

void answer(const char *text) {
    type(text);
    keys("Enter");
}

const char *read_match(const char *pattern) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    const char *text = read_text(found.gl_pathv[0]);
    globfree(&found);
    return text;
}

void copy_frozen(const char *name, const char *path) {
    char *frozen = text_printf("%stests/frozen/%s", source_folder, name);
    Buffer bytes = {0};
    assert_true(file_read(frozen, SIZE_MAX, &bytes, &(Report){0}));
    write_text(path, ""); /* which makes its folder */
    assert_true(file_write(path, buffer_span(&bytes), &(Report){0}));
    buffer_free(&bytes);
    free(frozen);
}

void finish_export(void) {
    for (double done; export_is_under_way(studio, &done); wait_frames(1))
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part))
        return;
    print_error("'%s' is not in:\n%s\n", part, text ? text : "(nothing)");
    _fail(file, line);
}

void wait_until_heard(void) {
    while (playback_is_seeking(studio->playback, LANE_SONG))
        studio_frame(studio, 0);
}
