/* Changing code: typing, indentation, the clipboard, and commands that act on whole lines. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "studio/code/code.h"

static size_t project_size(const Project *project) {
    size_t size = 0;
    for (size_t i = 0; i < project->count; i++)
        size += project->documents[i]->exists ? project->documents[i]->bytes.size : 0;
    return size;
}

static const char *refusal(const Studio *studio, Extent old, Span text) {
    size_t removed = (size_t)(old.to - old.from);
    if (text.size > removed && project_size(studio->project) + text.size - removed > CART_SIZE_MAX)
        return "That would pass the limit of 64 MiB for a cart";
    if (span_utf8_size(text) < text.size)
        return "That is not UTF-8 text";
    return NULL;
}

bool code_replace(Studio *studio, Extent old, Span text, const char *label) {
    const char *why_not = refusal(studio, old, text);
    if (why_not) {
        studio_warn(studio, "%s, so nothing was changed", why_not);
        return false;
    }
    Buffer *bytes = &studio->spot.document->bytes, rest = {0};
    studio_edit(studio, studio->spot.document, label);
    buffer_append_span(&rest, text);
    buffer_append_span(&rest, span_skip(buffer_span(bytes), (size_t)old.to));
    buffer_truncate(bytes, (size_t)old.from);
    buffer_append_span(bytes, buffer_span(&rest));
    buffer_free(&rest);
    code_page(studio, studio->spot.document);
    code_move(studio, old.from + (int)text.size, false);
    return true;
}

static const char *newline_of(Span text) {
    int end = line_end(text, 0);
    if (end == (int)text.size || text.data[end] == '\n')
        return "\n";
    return character_after(text, end) == end + 2 ? "\r\n" : "\r";
}

static Span indent_of(Span text, int at) {
    return span_between(text, line_start(text, at), line_indent_end(text, at));
}

static const char *indent_step(Span text) {
    return strstr(text.data, "\n\t") ? "\t" : "  ";
}

static bool is_closer(TokenKind kind) {
    return kind == TOKEN_END || kind == TOKEN_ELSE || kind == TOKEN_ELSEIF || kind == TOKEN_UNTIL ||
           kind == TOKEN_CLOSE_BRACE;
}

static bool opens_block(Span line, Dialect dialect) {
    Lexer lexer = {.rest = line, .dialect = dialect};
    int depth = 0;
    for (TokenKind kind; (kind = lexer_next(&lexer).kind) != TOKEN_EOF;)
        depth = int_max(0, depth - is_closer(kind)) +
                (kind == TOKEN_THEN || kind == TOKEN_DO || kind == TOKEN_ELSE ||
                 kind == TOKEN_REPEAT || kind == TOKEN_FUNCTION || kind == TOKEN_OPEN_BRACE);
    return depth > 0;
}

/* Appends the indentation for a line that follows the text up to `at`. */
static void append_indent(const Page *page, int at, Buffer *out) {
    Span text = buffer_span(&page->seen), line = span_between(text, line_start(text, at), at);
    buffer_append(out, line.data, (size_t)int_min((int)indent_of(text, at).size, (int)line.size));
    if (document_is_code(page->document) && opens_block(line, page->dialect))
        buffer_append_text(out, indent_step(text));
}

static bool line_is_closer(Span text, int at) {
    Lexer lexer = {.rest = span_between(text, line_start(text, at), line_end(text, at))};
    return is_closer(lexer_next(&lexer).kind);
}

/* Typing has made the line begin with `end` or the like, or has made that a longer word. */
static void realign(Studio *studio, bool closes) {
    Span text = code_text(studio);
    int at = studio->spot.text.at, above = line_start(text, at);
    Extent old = {above, line_indent_end(text, at)};
    while (above && (unsigned char)text.data[above - 1] <= ' ')
        above--;
    Buffer indent = {0};
    append_indent(code_editor(studio)->page, above, &indent);
    size_t inner = indent.size, step = strlen(indent_step(text));
    size_t outer = inner > step ? inner - step : 0;
    if (above && at >= old.to && (size_t)(old.to - old.from) == (closes ? inner : outer) &&
        code_replace(studio, old, (Span){buffer_text(&indent), closes ? outer : inner}, "typing"))
        code_move(studio, studio->spot.text.at + at - old.to, false);
    buffer_free(&indent);
}

/* A word that is typed or erased without a pause to move is one step of the history. */
static void replace_as_typing(Studio *studio, Extent old, const char *text, bool begins_step) {
    CodeEditor *editor = code_editor(studio);
    bool joins = !begins_step && editor->typing_at == studio->spot.text.at &&
                 editor->typing_version == editor->page->version &&
                 studio->spot.text.at == studio->spot.text.anchor;
    bool was_closer = line_is_closer(code_text(studio), old.from);
    if (!code_replace(studio, old, span_of(text), "typing"))
        return;
    if (*text && document_is_code(editor->page->document) &&
        was_closer != line_is_closer(code_text(studio), old.from))
        realign(studio, !was_closer);
    studio->joined_gesture = editor->typing_gesture =
        joins ? editor->typing_gesture : studio->ui.gesture;
    editor->typing_at = studio->spot.text.at;
    editor->typing_version = editor->page->version;
}

void code_type(Studio *studio, const char *text) {
    Extent old = code_selection(studio);
    bool follows_word = old.from && code_text(studio).data[old.from - 1] != ' ';
    replace_as_typing(studio, old, text, text[0] == ' ' && follows_word);
    completion_find(studio, 2);
}

enum { WORD_LEFT = -2, LEFT = -1, RIGHT = 1, WORD_RIGHT = 2 };

static Extent reach_from(Span text, int at, int reach) {
    int column = at - line_start(text, at);
    if (reach == WORD_LEFT)
        return (Extent){code_word_beside(text, at, -1), at};
    if (reach > 0)
        return (Extent){at,
                        reach == RIGHT ? character_after(text, at) : code_word_beside(text, at, 1)};
    if (column && at <= line_indent_end(text, at))
        return (Extent){at - 1 - (column - 1) % (int)strlen(indent_step(text)), at};
    return (Extent){character_before(text, at), at};
}

static void erase(Studio *studio, int reach) {
    Extent old = code_selection(studio);
    replace_as_typing(
        studio, old.from < old.to ? old : reach_from(code_text(studio), old.to, reach), "", false);
}

static void break_line(Studio *studio, int unused) {
    Span text = code_text(studio);
    Extent old = code_selection(studio);
    Buffer added = {0};
    (void)unused;
    buffer_append_text(&added, newline_of(text));
    append_indent(code_editor(studio)->page, old.from, &added);
    if (old.from == line_indent_end(text, old.from) && old.from == line_end(text, old.from))
        old.from = line_start(text, old.from);
    code_replace(studio, old, buffer_span(&added), "new line");
    buffer_free(&added);
}

/* The lines that the selection touches, without the last one's end. */
static Extent selected_lines(const Studio *studio) {
    Span text = code_text(studio);
    Extent selection = code_selection(studio);
    if (selection.from < selection.to && selection.to == line_start(text, selection.to))
        selection.to = character_before(text, selection.to);
    return (Extent){line_start(text, selection.from), line_end(text, selection.to)};
}

typedef enum LineChange { INDENT, OUTDENT, COMMENT, UNCOMMENT } LineChange;

static void change_line(Span line, LineChange change, size_t margin, const char *step,
                        Buffer *out) {
    size_t indent = indent_of(line, 0).size, cut_at = 0, cut = 0;
    if (change == OUTDENT)
        cut = (size_t)int_min((int)indent, (int)strlen(step));
    if (change >= COMMENT && indent < line.size)
        cut_at = change == COMMENT ? margin : indent;
    if (change == UNCOMMENT && indent < line.size)
        cut = span_starts_with(span_skip(line, indent), "-- ") ? 3 : 2;
    buffer_append(out, line.data, cut_at);
    if (indent < line.size)
        buffer_append_text(out, change == INDENT ? step : change == COMMENT ? "-- " : "");
    buffer_append_span(out, span_skip(line, cut_at + cut));
}

static void change_lines(Studio *studio, int change) {
    Span text = code_text(studio);
    Extent old = selected_lines(studio), selection = code_selection(studio);
    size_t margin = SIZE_MAX;
    bool are_comments = true;
    for (int at = old.from; at < old.to; at = character_after(text, line_end(text, at))) {
        int code = line_indent_end(text, at);
        if (code == line_end(text, at))
            continue;
        margin = margin < (size_t)(code - at) ? margin : (size_t)(code - at);
        are_comments &= span_starts_with(span_skip(text, (size_t)code), "--");
    }
    change = change == COMMENT && are_comments ? UNCOMMENT : change;
    const char *step = indent_step(text);
    Buffer lines = {0};
    for (int at = old.from, next; at < old.to; at = next) {
        int end = line_end(text, at);
        next = int_min(character_after(text, end), old.to);
        change_line(span_between(text, at, end), (LineChange)change, margin, step, &lines);
        buffer_append_span(&lines, span_between(text, end, next));
    }
    if (code_replace(studio, old, buffer_span(&lines), change < COMMENT ? "indent" : "comment")) {
        int end = studio->spot.text.at, cursor = int_max(old.from, end - (old.to - selection.to));
        bool had_selection = selection.from < selection.to;
        code_select(studio, had_selection ? old.from : cursor, had_selection ? end : cursor);
    }
    buffer_free(&lines);
}

static void indent(Studio *studio, int unused) {
    Extent selection = code_selection(studio);
    (void)unused;
    if (selection.from < selection.to)
        change_lines(studio, INDENT);
    else
        code_replace(studio, selection, span_of(indent_step(code_text(studio))), "indent");
}

/* Replaces `old` with two pieces on lines of their own, and moves the selection along. */
static void rewrite_lines(Studio *studio, Extent old, Extent first, Extent second, int distance,
                          const char *label) {
    Span text = code_text(studio);
    Spot before = studio->spot;
    Buffer lines = {0};
    buffer_append_span(&lines, span_between(text, first.from, first.to));
    buffer_append_text(&lines, newline_of(text));
    buffer_append_span(&lines, span_between(text, second.from, second.to));
    if (code_replace(studio, old, buffer_span(&lines), label))
        code_select(studio, before.text.anchor + distance, before.text.at + distance);
    buffer_free(&lines);
}

static void duplicate(Studio *studio, int unused) {
    Extent lines = selected_lines(studio);
    (void)unused;
    rewrite_lines(studio, lines, lines, lines,
                  lines.to - lines.from + (int)strlen(newline_of(code_text(studio))), "duplicate");
}

static void move_lines(Studio *studio, int direction) {
    Span text = code_text(studio);
    Extent lines = selected_lines(studio);
    int beside =
        direction < 0 ? character_before(text, lines.from) : character_after(text, lines.to);
    Extent other = {line_start(text, beside), line_end(text, beside)};
    int distance = other.to - other.from + (int)strlen(newline_of(text));
    if (direction < 0 && beside < lines.from)
        rewrite_lines(studio, (Extent){other.from, lines.to}, lines, other, other.from - lines.from,
                      "move lines");
    else if (direction > 0 && beside > lines.to)
        rewrite_lines(studio, (Extent){lines.from, other.to}, other, lines, distance, "move lines");
}

/* Without a selection, the whole line. */
static void copy(Studio *studio, int cuts) {
    Span text = code_text(studio);
    Extent taken = code_selection(studio);
    if (taken.from == taken.to)
        taken =
            (Extent){line_start(text, taken.from), character_after(text, line_end(text, taken.to))};
    char *copied = span_copy(span_between(text, taken.from, taken.to));
    studio->ui.clipboard.set(copied);
    free(copied);
    if (cuts)
        code_replace(studio, taken, span_of(""), "cut");
}

/* It takes the document's line ends. */
static void paste(Studio *studio, int unused) {
    char *pasted = studio->ui.clipboard.get();
    const char *newline = newline_of(code_text(studio));
    Span text = span_of(pasted);
    Buffer lines = {0};
    (void)unused;
    for (int at = 0; at < (int)text.size; at = character_after(text, line_end(text, at))) {
        buffer_append_span(&lines, span_between(text, at, line_end(text, at)));
        buffer_append_text(&lines, line_end(text, at) < (int)text.size ? newline : "");
    }
    code_replace(studio, code_selection(studio), buffer_span(&lines), "paste");
    buffer_free(&lines);
    free(pasted);
}

static const char *const SYMBOLS[][2] = {
    {"⬅️", "left"},      {"➡️", "right"}, {"⬆️", "up"}, {"⬇️", "down"},
    {"🅾️", "button O"}, {"❎", "button X"},   {"♥", "heart"},   {"★", "star"},
    {"♪", "note"},           {"●", "circle"},     {"◆", "diamond"}, {"█", "block"},
    {"😐", "face"},           {"웃", "person"},    {"⌂", "house"},
};

static void type_symbol(Studio *studio, int index) {
    code_type(studio, SYMBOLS[index][0]);
}

static void type_picked(void *studio, int index) {
    type_symbol(studio, index);
}

static void choose_symbol(Studio *studio, int unused) {
    (void)unused;
    picker_open(&studio->ui.picker, (Box){0}, "Type a symbol", type_picked, studio);
    for (size_t i = 0; i < COUNT_OF(SYMBOLS); i++)
        picker_add(&studio->ui.picker, SYMBOLS[i][1], SYMBOLS[i][0], (int)i);
}

const ActionGroup CODE_TYPING_ACTIONS = {
    "Changing code",
    (const Action[]){
        IN_TEXT("cut", "Cut the selection or the line", "Ctrl+X", copy, true),
        IN_TEXT("copy", "Copy the selection or the line", "Ctrl+C", copy, false),
        IN_TEXT("paste", "Paste", "Ctrl+V", paste, 0),
        IN_TEXT("indent", "Indent", "Tab", indent, 0),
        IN_TEXT("outdent", "Outdent", "Shift+Tab", change_lines, OUTDENT),
        IN_TEXT("comment", "Comment on or off", "Ctrl+/ or Ctrl+B", change_lines, COMMENT),
        IN_TEXT("duplicate", "Duplicate the lines", "Ctrl+D", duplicate, 0),
        IN_TEXT("lines_up", "Move the lines up", "Alt+Up", move_lines, -1),
        IN_TEXT("lines_down", "Move the lines down", "Alt+Down", move_lines, 1),
        IN_TEXT("new_line", "New line", "Enter or Shift+Enter", break_line, 0),
        IN_TEXT("backspace", "Erase to the left", "Backspace or Shift+Backspace", erase, LEFT),
        IN_TEXT("delete", "Erase to the right", "Delete", erase, RIGHT),
        IN_TEXT("backspace_word", "Erase a word to the left", "Ctrl+Backspace", erase, WORD_LEFT),
        IN_TEXT("delete_word", "Erase a word to the right", "Ctrl+Delete", erase, WORD_RIGHT),
        IN_TEXT("symbol", "Type a symbol…", "Ctrl+K", choose_symbol, 0),
        IN_TEXT("symbol_left", "Type the left button's symbol", "Alt+L", type_symbol, 0),
        IN_TEXT("symbol_right", "Type the right button's symbol", "Alt+R", type_symbol, 1),
        IN_TEXT("symbol_up", "Type the up button's symbol", "Alt+U", type_symbol, 2),
        IN_TEXT("symbol_down", "Type the down button's symbol", "Alt+D", type_symbol, 3),
        IN_TEXT("symbol_o", "Type button O's symbol", "Alt+O", type_symbol, 4),
        IN_TEXT("symbol_x", "Type button X's symbol", "Alt+X", type_symbol, 5),
        {0},
    },
};
