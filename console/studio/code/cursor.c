/* Moving and selecting in code. */
#include <stdlib.h>

#include "studio/code/code.h"
#include "studio/code/debug/debug.h"

typedef enum Motion {
    TO_LEFT,
    TO_RIGHT,
    TO_WORD_LEFT,
    TO_WORD_RIGHT,
    TO_HOME,
    TO_END,
    TO_TOP,
    TO_BOTTOM,
    TO_ABOVE,
    TO_BELOW,
    TO_PAGE_ABOVE,
    TO_PAGE_BELOW,
    SELECTING = 16,
} Motion;

Extent code_selection(const Studio *studio) {
    const Spot *spot = &studio->spot;
    return (Extent){int_min(spot->text.at, spot->text.anchor),
                    int_max(spot->text.at, spot->text.anchor)};
}

void code_select(Studio *studio, int anchor, int cursor) {
    studio->spot.text.anchor = anchor;
    studio->spot.text.at = cursor;
}

void code_move(Studio *studio, int cursor, bool selects) {
    code_select(studio, selects ? studio->spot.text.anchor : cursor, cursor);
    code_editor(studio)->shown_cursor = -1;
}

bool code_has_keys(Studio *studio) {
    return !studio->ui.focus && code_editor(studio)->search.typing == TYPING_CODE &&
           !debug_prompt_has_keys(studio);
}

Extent code_word_at(Span text, int at) {
    Extent word = {at, at};
    while (word.from > 0 && is_word_byte(text.data[word.from - 1]))
        word.from--;
    while (word.to < (int)text.size && is_word_byte(text.data[word.to]))
        word.to++;
    return word;
}

typedef enum ByteKind { BYTE_NONE, BYTE_SPACE, BYTE_WORD, BYTE_SYMBOL } ByteKind;

static ByteKind kind_at(Span text, int at) {
    if (at < 0 || at >= (int)text.size || text.data[at] == '\n' || text.data[at] == '\r')
        return BYTE_NONE;
    return (unsigned char)text.data[at] <= ' ' ? BYTE_SPACE
           : is_word_byte(text.data[at])       ? BYTE_WORD
                                               : BYTE_SYMBOL;
}

int code_word_beside(Span text, int at, int direction) {
    int behind = direction < 0;
    if (kind_at(text, at - behind) == BYTE_NONE)
        return (behind ? character_before : character_after)(text, at);
    while (kind_at(text, at - behind) == BYTE_SPACE)
        at += direction;
    for (ByteKind kind = kind_at(text, at - behind); kind && kind_at(text, at - behind) == kind;)
        at += direction;
    return at;
}

static int place_in_another_row(Studio *studio, Motion motion) {
    CodeEditor *editor = code_editor(studio);
    Page *page = editor->page;
    int at = studio->spot.text.at, direction = motion % 2 ? 1 : -1;
    int distance = direction * (motion >= TO_PAGE_ABOVE ? int_max(1, editor->rows - 1) : 1);
    int row = page_row_at(page, at) + distance;
    if (editor->kept_at != at + 1)
        editor->kept_x = code_x_of(studio, at);
    page->scroll += motion >= TO_PAGE_ABOVE ? distance : 0;
    at = row < 0                       ? 0
         : row >= (int)page->row_count ? (int)page->seen.size
                                       : code_place_at(studio, row, editor->kept_x);
    editor->kept_at = at + 1;
    return at;
}

static int place_after(Studio *studio, Motion motion) {
    Span text = code_text(studio);
    int at = studio->spot.text.at;
    if (motion < TO_ABOVE)
        code_editor(studio)->kept_at = 0;
    switch (motion) {
    case TO_LEFT:
        return character_before(text, at);
    case TO_RIGHT:
        return character_after(text, at);
    case TO_WORD_LEFT:
    case TO_WORD_RIGHT:
        return code_word_beside(text, at, motion == TO_WORD_LEFT ? -1 : 1);
    case TO_HOME:
        return at == line_indent_end(text, at) ? line_start(text, at) : line_indent_end(text, at);
    case TO_END:
        return line_end(text, at);
    case TO_TOP:
        return 0;
    case TO_BOTTOM:
        return (int)text.size;
    default:
        return place_in_another_row(studio, motion);
    }
}

static void move(Studio *studio, int motion) {
    Extent selection = code_selection(studio);
    if (motion <= TO_RIGHT && selection.from < selection.to)
        code_move(studio, motion == TO_LEFT ? selection.from : selection.to, false);
    else
        code_move(studio, place_after(studio, (Motion)(motion % SELECTING)), motion & SELECTING);
}

static void select_all(Studio *studio, int unused) {
    (void)unused;
    code_select(studio, 0, (int)code_text(studio).size);
}

static bool accept_line(Studio *studio, const char *text, Report *report) {
    int64_t line;
    if (!span_to_int(span_of(text), &line) || line < 1 || line > INT32_MAX)
        return report_error(report, where_file("line"), "Type the number of a line");
    Document *document = studio->spot.document;
    code_show_line(studio, document, (int)line - code_first_line(studio, document));
    return true;
}

static void ask_for_line(Studio *studio, int unused) {
    const Page *page = code_editor(studio)->page;
    int first = code_first_line(studio, page->document);
    char *message =
        text_printf("From %d to %d", first, first + page->rows[page->row_count - 1].line);
    (void)unused;
    dialog_prompt(studio, "Go to line", message, "", accept_line);
    free(message);
}

static void switch_mark(Studio *studio, int is_breakpoint) {
    Page *page = code_editor(studio)->page;
    page_switch_mark(page, page_line_at(page, studio->spot.text.at), is_breakpoint);
}

/* Through this page's later marks, the other pages', and then its earlier ones. */
static void go_to_next_mark(Studio *studio, int unused) {
    Document *document = studio->spot.document;
    int after = page_line_at(code_editor(studio)->page, studio->spot.text.at);
    (void)unused;
    for (size_t turn = 0; turn <= studio->project->count; turn++, after = -1) {
        const Page *page = code_page(studio, document);
        int best = INT32_MAX;
        for (size_t i = 0; i < page->mark_count; i++)
            best = page->marks[i].line > after ? int_min(best, page->marks[i].line) : best;
        if (best < INT32_MAX) {
            code_show_line(studio, document, best);
            return;
        }
        document = code_beside(studio->project, document, 1);
    }
    studio_say(studio, "There are no bookmarks. %s sets one.", action_key(studio, "code.bookmark"));
}

/* A movement, and the same with Shift to select. */
#define MOTION(name, title, mods, key, motion)                                                     \
    IN_TEXT(name, "Cursor " title, mods key, move, motion),                                        \
        IN_TEXT("select_" name, "Select " title, mods "Shift+" key, move, (motion) | SELECTING)

const ActionGroup CODE_CURSOR_ACTIONS = {
    "Moving in code",
    (const Action[]){
        {"code.line", "Go to line…", "Ctrl+G or Ctrl+L", IN(CODE), ask_for_line, 0, NULL},
        {"code.bookmark", "Bookmark on or off", "Ctrl+F2", IN(CODE), switch_mark, false, NULL},
        {"code.breakpoint", "Breakpoint on or off", "F9", IN(CODE), switch_mark, true, NULL},
        {"code.next_mark", "Next bookmark or breakpoint", "F2", IN(CODE), go_to_next_mark, 0, NULL},
        IN_TEXT("select_all", "Select all", "Ctrl+A", select_all, 0),
        MOTION("left", "left", "", "Left", TO_LEFT),
        MOTION("right", "right", "", "Right", TO_RIGHT),
        MOTION("up", "up", "", "Up", TO_ABOVE),
        MOTION("down", "down", "", "Down", TO_BELOW),
        MOTION("word_left", "a word left", "Ctrl+", "Left", TO_WORD_LEFT),
        MOTION("word_right", "a word right", "Ctrl+", "Right", TO_WORD_RIGHT),
        MOTION("home", "to the line's start", "", "Home", TO_HOME),
        MOTION("end", "to the line's end", "", "End", TO_END),
        MOTION("page_up", "a page up", "", "PageUp", TO_PAGE_ABOVE),
        MOTION("page_down", "a page down", "", "PageDown", TO_PAGE_BELOW),
        MOTION("top", "to the top", "Ctrl+", "Home", TO_TOP),
        MOTION("bottom", "to the bottom", "Ctrl+", "End", TO_BOTTOM),
        {0},
    },
};
