/* What the parts of the code editor share. */
#pragma once

#include "script/api/api.h"
#include "studio/code/page.h"
#include "studio/code/places.h"
#include "text/layout.h"

enum { CODE_ADVANCE = 6, CODE_ROW_HEIGHT = 10, COMPLETIONS_MAX = 8, COMPLETION_SIZE = 64 };

typedef enum Typing { TYPING_CODE, TYPING_WANTED, TYPING_REPLACEMENT } Typing;

typedef struct Search {
    bool is_open, replaces, matches_case, spans_modules;
    Typing typing;
    TextField wanted, replacement;
    int match_count; /* on the page, as of `counted` */
    uint64_t counted;
} Search;

/* The words that Tab can complete. They stand while the cursor and the text stay as they were. */
typedef struct Completions {
    char words[COMPLETIONS_MAX][COMPLETION_SIZE];
    char parameters[COMPLETIONS_MAX][COMPLETION_SIZE]; /* of a module's function, or empty */
    int count, highlight, start, cursor;
    bool was_steered; /* so that Enter takes one too */
    const Page *page;
    int64_t version;
} Completions;

enum { PROBLEMS_MAX = 64 };

typedef struct Problem {
    Place place;
    bool is_error;
    char text[UI_HELP_SIZE];
} Problem;

typedef struct Problems {
    Problem list[PROBLEMS_MAX];
    int count;
    int64_t seen_change, checked_change; /* of the history, plus 1 */
    int64_t due_frame;
    size_t row_count; /* of the page on show, before the last change */
} Problems;

/* For the letters that the studio lacks. They are read when one is first met. */
typedef struct CodeFonts {
    Font fonts[FACE_FONTS_MAX];
    Face face;
    uint64_t stamp; /* of the cart's font files, as of that change of the history */
    int64_t change;
} CodeFonts;

typedef struct CodeEditor {
    Page **pages; /* by the document's index; NULL until it is first wanted */
    size_t page_count;
    Page *page; /* on show */
    bool wraps;
    int columns, rows; /* that are visible */
    Box text_box;
    int first_tab;

    /* The cursor as it was last scrolled to, and when. */
    const Page *shown_page;
    int shown_cursor;
    int64_t shown_version, shown_frame;
    int kept_x, kept_at; /* that Up and Down aim for, while the cursor is just before that */
    int64_t typing_gesture, typing_version;
    int typing_at;

    /* Of the cart as it was at `measured_frame`, which `measured` stands for. */
    int lines_before_code, token_count, character_count, packed_size;
    uint64_t measured;
    int64_t measured_frame;

    CodeFonts fonts;
    TextLayout phrase; /* the last that was laid out from right to left */
    Search search;
    Completions completions;
    Problems problems;
} CodeEditor;

static inline CodeEditor *code_editor(Studio *studio) {
    return studio_state(studio, EDITOR_CODE);
}

static inline Span code_text(const Studio *studio) {
    return buffer_span(&studio->spot.document->bytes);
}

typedef struct Extent {
    int from, to;
} Extent;

/* code.c */
/* Whether it is code, or other text that this editor can show. */
bool code_can_show(const Document *document);
/* Brought up to date. */
Page *code_page(Studio *studio, Document *document);
void code_open(Studio *studio, Document *document);
/* Goes to the code tab, at a line from 0. */
void code_show_line(Studio *studio, Document *document, int line);
/* The number that messages give the document's first line. */
int code_first_line(Studio *studio, const Document *document);
/* The next document that can be shown, going round. */
Document *code_beside(const Project *project, const Document *document, int direction);

/* modules.c: an Action's `run`. */
enum { MODULE_ADD, MODULE_RENAME, MODULE_DELETE };
void module_change(Studio *studio, int change);

/* cursor.c */
Extent code_selection(const Studio *studio);
void code_select(Studio *studio, int anchor, int cursor);
void code_move(Studio *studio, int cursor, bool selects);
Extent code_word_at(Span text, int at);
int code_word_beside(Span text, int at, int direction);
/* For `takes_key`: the code itself has the keyboard. */
bool code_has_keys(Studio *studio);

#define IN_TEXT(name, title, keys, run, argument)                                                  \
    { "code." name, title, keys, IN(CODE), run, argument, code_has_keys }

/* typing.c */
/* Leaves the cursor after the new text. Returns false after refusing it with a warning. */
bool code_replace(Studio *studio, Extent old, Span text, const char *label);
void code_type(Studio *studio, const char *text);

/* letters.c */
void code_paint_character(Studio *studio, Span character, Box cell, int colour);
const Face *code_face(Studio *studio);
void code_fonts_free(CodeFonts *fonts);

/* pieces.c: a row is shown piece by piece. A piece is a character, or a phrase that runs from right
   to left as Arabic does, which is joined and takes as many columns as it then needs. */
typedef struct Piece {
    int from, to;
    int left, right; /* in pixels from the row's first column */
    bool is_phrase;
} Piece;

/* On the page that is on show. The first gives an empty one at the row's start, for the second to
 * go on from. That returns false at the row's end. */
Piece piece_before_row(const Page *page, int row);
bool piece_next(Studio *studio, int row, Piece *piece);
/* These two are for the piece that piece_next() last gave. The first is the x of a place in it. */
int piece_x(Studio *studio, Piece piece, int at);
void piece_paint(Studio *studio, Piece piece, Point row_corner, int colour);
/* Between a place and its x. */
int code_x_of(Studio *studio, int at);
int code_place_at(Studio *studio, int row, int x);

/* view.c */
void code_lay_out_text(Studio *studio, Box box);
Point code_point_of(Studio *studio, int at);

/* search.c */
void search_lay_out(Studio *studio, Box *area);
/* The size of the match that begins there, or 0. */
int search_match(const Search *search, Span text, int at);

/* completion.c */
/* Call after typing. */
void completion_find(Studio *studio, int letters_min);
void completion_ask(Studio *studio, int unused);
/* The first takes their keys and clicks, before the text does, and the second paints them. */
void completion_take_event(Studio *studio);
void completion_paint(Studio *studio);

/* members.c: visits what the module that this page requires as `alias` has. `parameters` has its
   brackets, and is empty for what is no function. */
typedef void MemberVisitor(void *context, Span name, Span parameters);
void members_list(Studio *studio, Span alias, MemberVisitor *visit, void *context);

/* problems.c */
void problems_tick(Studio *studio);
/* The first on that line of the page on show, or NULL. */
const Problem *problem_at(Studio *studio, int line);
void problems_paint(Studio *studio, Box box);
/* Cuts a button off the row's end, if there are any. */
void problems_lay_out_count(Studio *studio, Box *row);
void problems_go_to_next(Studio *studio, int unused);

/* help.c */
/* Steps through the API, from NULL to NULL. `group` keeps its place. */
const ApiFunction *api_next(const ApiFunction *function, size_t *group);
const ApiFunction *api_find(Span name);
/* Both put a function's parameters on the status line: that one's, or the call's that the cursor is
 * in. */
void help_hint(Studio *studio, const ApiFunction *function);
void help_hint_at_cursor(Studio *studio);

/* outline.c */
void outline_open(Studio *studio, int unused);
