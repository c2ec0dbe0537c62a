/* Works a studio without a window, in a folder of its own that is the current one. */
#pragma once

#include "studio/sound/composer.h"
#include "unit.h"

enum { DRIVER_RATE_HZ = 48000, DRIVER_FRAME_SAMPLES = DRIVER_RATE_HZ / FRAMES_PER_SECOND };

extern Studio *studio;
/* The project's top folder, with its last slash. */
extern char source_folder[1024];

int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
#define STUDIO_TEST(name)                                                                          \
    cmocka_unit_test_setup_teardown(name, enter_scratch_folder, leave_scratch_folder)

/* Ends any studio that is open as a signal would, and returns its errors. */
const char *end_studio(void);
/* Does that, and opens another. Both may be NULL. */
void start(const char *path, const char *tab);

/* Chords parted by spaces, as "z x Ctrl+S". Each goes down, types its letter, and comes up. */
void keys(const char *chords);
void key_down(const char *chord);
void key_up(const char *chord);
void type(const char *text);
void act(const char *name);
/* Types into the list that is open, and takes its first match. */
void pick(const char *filter);

/* Types into the dialog that is open, and presses Enter. */
void answer(const char *text);
void finish_export(void);

void mouse(EventKind kind, int x, int y, unsigned button, unsigned mods);
void click(int x, int y);
void drag(Point from, Point to, unsigned button);
/* Returns a point at which the status line's help contains `help`, or fails. */
Point find(const char *help);
void click_on(const char *help);

/* Runs frames with their sound, and returns the left side of all of it, valid until the next call.
 */
const float *wait_frames(int count);
/* Runs frames until a song that was started far in has found its row. */
void wait_until_heard(void);
/* How strong that note is in the samples, as an amplitude. */
double strength(const float *samples, int count, int note);

void write_text(const char *path, const char *text);
/* From tests/frozen. */
void copy_frozen(const char *name, const char *path);
/* These three are valid until the next call of any. A missing file reads as "". */
const char *read_text(const char *path);
/* Fails unless exactly one file matches. */
const char *read_match(const char *pattern);
const char *edited_text(void);
const char *clipboard_text(void);
void set_clipboard_text(const char *text);

void check_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
