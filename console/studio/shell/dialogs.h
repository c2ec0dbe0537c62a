/* Questions that hold up everything else. One is open at a time. */
#pragma once

#include "studio/studio.h"
#include "studio/ui/widgets.h"

enum { DIALOG_CHOICES_MAX = 3, DIALOG_SUGGESTIONS_MAX = 8 };

/* The dialog has closed by the time that this is called. */
typedef void DialogAnswer(Studio *studio, int choice);
/* Returning false keeps the dialog open, with the report's error on show. */
typedef bool DialogAccept(Studio *studio, const char *text, Report *report);

typedef struct Dialog {
    void (*lay_out)(Studio *studio); /* NULL while none is open */
    char *title, *message, *error;
    const char *choices[DIALOG_CHOICES_MAX];
    int choice_count;
    bool wants_focus; /* on its first button */
    DialogAnswer *answer;
    DialogAccept *accept;
    TextField field;
    char suggestions[DIALOG_SUGGESTIONS_MAX][24];
    int suggestion_count;
    void *state;
    void (*release)(void *state);
} Dialog;

void dialog_open(Studio *studio, const char *title, void (*lay_out)(Studio *studio));
void dialog_close(Studio *studio);
/* Paints the dialog's ground and title, and returns the room inside. */
Box dialog_sheet(Studio *studio, int width, int height);
/* Cuts a row of buttons off the bottom, and returns the one chosen or -1. Esc is the last, and
   Enter, unless a widget has the focus, the first. */
int dialog_buttons(Studio *studio, Box *inside, const char *const *choices, int count);
/* The same, where Enter is that button. */
int dialog_buttons_led_by(Studio *studio, Box *inside, const char *const *choices, int count,
                          int usual);
/* The dialog's own text field, which has the keyboard unless a widget does. */
bool dialog_field(Studio *studio, Box box, const char *hint);

/* A path that is not absolute starts at the project's folder. Release with free(). */
char *dialog_whole_path(const Studio *studio, const char *typed);

typedef struct Destination {
    char *path; /* whole; release with free() */
    bool was_edited, browses;
} Destination;

/* Cuts from the top of `inside` the field that says where to write, with its Browse button. */
Destination dialog_destination(Studio *studio, Box *inside);

/* `choices` are static and end with NULL. `answer` may be NULL. */
void dialog_ask(Studio *studio, const char *title, const char *message, const char *const *choices,
                DialogAnswer *answer);
void dialog_lay_out_question(Studio *studio);
/* Lays that question out and returns the choice or -1, leaving the dialog open. */
int dialog_question(Studio *studio);
/* Shows the report's errors, and releases it. */
void dialog_report(Studio *studio, const char *title, Report *report);
/* Puts the cause of the report's first error in the dialog's `error`. */
void dialog_show_error(Studio *studio, const Report *report);
void dialog_prompt(Studio *studio, const char *title, const char *message, const char *text,
                   DialogAccept *accept);
/* Adds to the open prompt an answer that one click gives. */
void dialog_suggest(Studio *studio, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef void BrowserAnswer(Studio *studio, const char *path);

/* browser.c. `start` is a path whose folder is shown. With an `ending`, such as ".song", it asks
   for a name to write to; without, for a file that the studio opens. `answer` gets NULL on Cancel.
 */
void browser_open(Studio *studio, const char *title, const char *start, const char *ending,
                  BrowserAnswer *answer);
/* Asks for a file to read that has one of those endings, which are parted by spaces and must be
 * static. */
void browser_open_kind(Studio *studio, const char *title, const char *start, const char *ending,
                       BrowserAnswer *answer);
