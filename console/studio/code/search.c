/* The bar that finds and replaces. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "studio/code/code.h"
#include "studio/code/debug/debug.h"

enum { BAR_HEIGHT = 15, BUTTONS_WIDTH = 254 };

static Search *search_of(Studio *studio) {
    return &code_editor(studio)->search;
}

int search_match(const Search *search, Span text, int at) {
    const char *wanted = search->wanted.text;
    /* This test only spares the others. */
    if (at >= (int)text.size || (text.data[at] | 32) != (wanted[0] | 32))
        return 0;
    size_t size = strlen(wanted);
    bool matches = span_starts_with(span_skip(text, (size_t)at), wanted) &&
                   (!search->matches_case || memcmp(text.data + at, wanted, size) == 0);
    return matches ? (int)size : 0;
}

/* Returns -1 if it comes to an end of the text first. */
static int find_from(const Search *search, Span text, int at, int direction) {
    for (; at >= 0 && at < (int)text.size; at += direction)
        if (search_match(search, text, at))
            return at;
    return -1;
}

/* It goes round, by way of the other modules if they are wanted. */
static bool select_match(Studio *studio, int from, int direction) {
    const Search *search = search_of(studio);
    Document *document = studio->spot.document;
    int at = find_from(search, code_text(studio), from, direction);
    for (bool is_round = false; at < 0 && !is_round; is_round = document == studio->spot.document) {
        document =
            search->spans_modules ? code_beside(studio->project, document, direction) : document;
        at = find_from(search, buffer_span(&document->bytes),
                       direction > 0 ? 0 : (int)document->bytes.size - 1, direction);
    }
    if (at < 0)
        return false;
    code_open(studio, document);
    code_select(studio, at, at + (int)strlen(search->wanted.text));
    return true;
}

static void open_bar(Studio *studio, int replaces) {
    Search *search = search_of(studio);
    Extent selection = code_selection(studio);
    Span text = code_text(studio);
    bool is_word = selection.from < selection.to && selection.to <= line_end(text, selection.from);
    char *wanted = span_copy(is_word ? span_between(text, selection.from, selection.to)
                                     : span_of(search->wanted.text));
    text_field_set(&search->wanted, wanted);
    free(wanted);
    search->is_open = true;
    search->replaces = replaces;
    search->typing = TYPING_WANTED;
    studio->ui.focus = 0;
    debug_leave_prompt(studio);
}

static void find_next(Studio *studio, int direction) {
    const char *wanted = search_of(studio)->wanted.text;
    Extent selection = code_selection(studio);
    if (!*wanted)
        open_bar(studio, false);
    else if (!select_match(studio, direction > 0 ? selection.to : selection.from - 1, direction))
        studio_say(studio, "'%s' is not in %s", wanted,
                   search_of(studio)->spans_modules ? "any module" : "this module");
}

static void replace_one(Studio *studio, int unused) {
    const Search *search = search_of(studio);
    Extent selection = code_selection(studio);
    int size = search_match(search, code_text(studio), selection.from);
    (void)unused;
    if (size && size == selection.to - selection.from)
        code_replace(studio, selection, span_of(search->replacement.text), "replace");
    find_next(studio, 1);
}

/* Returns how many, or -1 if the change was refused. */
static int replace_in_module(Studio *studio) {
    const Search *search = search_of(studio);
    Span text = code_text(studio);
    Buffer changed = {0};
    int count = 0, done = 0, old_cursor = studio->spot.text.at, cursor = old_cursor;
    for (int at; changed.size <= CART_SIZE_MAX && (at = find_from(search, text, done, 1)) >= 0;
         count++) {
        buffer_append_span(&changed, span_between(text, done, at));
        buffer_append_text(&changed, search->replacement.text);
        done = at + search_match(search, text, at);
        /* From within a match, it goes to the replacement's end. */
        if (at < old_cursor)
            cursor = (int)changed.size + int_max(0, old_cursor - done);
    }
    if (count && !code_replace(studio, (Extent){0, done}, buffer_span(&changed), "replace all"))
        count = -1;
    code_move(studio, count < 0 ? old_cursor : cursor, false);
    buffer_free(&changed);
    return count;
}

static void replace_all(Studio *studio, int unused) {
    Document *first = studio->spot.document;
    int total = 0, count;
    (void)unused;
    studio_edit(studio, NULL, "replace all");
    do {
        total += count = replace_in_module(studio);
        if (search_of(studio)->spans_modules)
            code_open(studio,
                      count < 0 ? first : code_beside(studio->project, studio->spot.document, 1));
    } while (studio->spot.document != first);
    for (size_t i = 0; count < 0 && i < studio->project->count; i++)
        if (studio->project->documents[i]->touch)
            document_restore(studio->project->documents[i]);
    if (count >= 0)
        studio_say(studio, "Replaced: %d", total);
}

static bool is_open(Studio *studio) {
    return search_of(studio)->is_open;
}

static void close_bar(Studio *studio, int unused) {
    (void)unused;
    search_of(studio)->is_open = false;
    search_of(studio)->typing = TYPING_CODE;
}

static int count_matches(Studio *studio) {
    Search *search = search_of(studio);
    const Page *page = code_editor(studio)->page;
    int64_t facts[] = {page->version, search->matches_case, page->document->revision};
    uint64_t subject = hash_bytes(hash_bytes(0, span_of(search->wanted.text)),
                                  (Span){(const char *)facts, sizeof facts});
    if (subject == search->counted)
        return search->match_count;
    search->counted = subject;
    search->match_count = 0;
    for (int at = 0; (at = find_from(search, code_text(studio), at, 1)) >= 0; search->match_count++)
        at += (int)strlen(search->wanted.text);
    return search->match_count;
}

/* Returns whether its text has changed. */
static bool lay_out_field(Studio *studio, Box box, Typing which, const char *hint) {
    Search *search = search_of(studio);
    TextField *field = which == TYPING_WANTED ? &search->wanted : &search->replacement;
    Ui *ui = &studio->ui;
    if (ui_take_press(ui, box, MOUSE_LEFT)) {
        text_field_click(field, box, ui->pointer.x, ui->event.clicks);
        search->typing = which;
        debug_leave_prompt(studio);
    }
    bool has_keys = search->typing == which && !ui->focus;
    TextField old = *field;
    if (has_keys)
        ui_take_typing(ui, field);
    text_field_paint_among(field, &ui->surface, box, hint, has_keys);
    return strcmp(old.text, field->text) != 0;
}

static void take_keys(Studio *studio) {
    Search *search = search_of(studio);
    Ui *ui = &studio->ui;
    if (search->typing == TYPING_CODE || ui->focus)
        return;
    if (ui_take_key(ui, "Enter"))
        studio->clicked_action =
            search->typing == TYPING_WANTED ? "code.find_next" : "code.replace_one";
    else if (ui_take_key(ui, "Shift+Enter"))
        studio->clicked_action = "code.find_previous";
    else if (search->replaces && (ui_take_key(ui, "Tab") || ui_take_key(ui, "Shift+Tab")))
        search->typing = search->typing == TYPING_WANTED ? TYPING_REPLACEMENT : TYPING_WANTED;
    if (search->typing == TYPING_WANTED) {
        search->replacement.is_selected = true;
        search->replacement.cursor = strlen(search->replacement.text);
    }
    if (!ui->top_layer)
        ui_set_help(ui, search->replaces ? "Tab swaps the fields. Enter finds, or replaces one; "
                                           "Ctrl+Enter replaces all. Esc closes."
                                         : "Enter finds the next, and Shift+Enter the one before. "
                                           "Esc closes.");
}

void search_lay_out(Studio *studio, Box *area) {
    Search *search = search_of(studio);
    Ui *ui = &studio->ui;
    if (!search->is_open)
        return;
    Box row = cut_bottom(area, BAR_HEIGHT);
    paint_fill(&ui->surface, row, COLOUR_PANEL);
    row = box_inset(row, 3, 2);
    ui_next_panel(ui);
    take_keys(studio);
    int width = (box_width(row) - BUTTONS_WIDTH) / 2;
    if (lay_out_field(studio, ui_next_cell(&row, width), TYPING_WANTED, "Find"))
        select_match(studio, code_selection(studio).from, 1);
    action_cell(studio, &row, "code.find_previous", (Look){.icon = ICON_UP});
    action_cell(studio, &row, "code.find_next", (Look){.icon = ICON_DOWN});
    ui_toggle(ui, ui_next_cell(&row, 27), (Look){"Aa", .help = "Capitals must match too"},
              &search->matches_case);
    ui_toggle(ui, ui_next_cell(&row, 54),
              (Look){"All tabs", .help = "Find and replace in every module"},
              &search->spans_modules);
    char count[32];
    snprintf(count, sizeof count, "%d here", count_matches(studio));
    paint_label(&ui->surface, cut_left(&row, 46), search->wanted.text[0] ? count : "", ALIGN_CENTRE,
                search->match_count ? COLOUR_DIM : COLOUR_PINK);
    if (search->replaces) {
        lay_out_field(studio, ui_next_cell(&row, width + 14), TYPING_REPLACEMENT, "Replace with");
        action_cell(studio, &row, "code.replace_one", (Look){.label = "Replace"});
        action_cell(studio, &row, "code.replace_all", (Look){.label = "All"});
    } else {
        action_cell(studio, &row, "code.replace", (Look){.label = "Replace…"});
    }
    action_button(studio, cut_right(&row, 13), "code.close_find", (Look){.icon = ICON_DELETE});
}

static bool is_replacing(Studio *studio) {
    return search_of(studio)->is_open && search_of(studio)->replaces;
}

const ActionGroup CODE_SEARCH_ACTIONS = {
    "Finding in code",
    (const Action[]){
        {"code.find", "Find…", "Ctrl+F", IN(CODE), open_bar, false, NULL},
        {"code.replace", "Find and replace…", "Ctrl+H", IN(CODE), open_bar, true, NULL},
        {"code.find_next", "Find the next", "F3", IN(CODE), find_next, 1, NULL},
        {"code.find_previous", "Find the one before", "Shift+F3", IN(CODE), find_next, -1, NULL},
        {"code.replace_one", "Replace this match and find the next", "", IN(CODE), replace_one, 0,
         is_replacing},
        {"code.replace_all", "Replace every match", "Ctrl+Enter", IN(CODE), replace_all, 0,
         is_replacing},
        {"code.close_find", "Close the find bar", "Esc", IN(CODE), close_bar, 0, is_open},
        {0},
    },
};
