/* The rows of code that are on show, with their gutter, and what the pointer does there. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "studio/code/code.h"
#include "studio/code/debug/debug.h"

enum { MARK_WIDTH = 9, SCROLL_BAR_ROOM = 5, BLINK_FRAMES = 32, SIDE_COLUMNS = 4 };

Point code_point_of(Studio *studio, int at) {
    const CodeEditor *editor = code_editor(studio);
    const Page *page = editor->page;
    return (Point){editor->text_box.left + code_x_of(studio, at) -
                       page->scroll_columns * CODE_ADVANCE,
                   editor->text_box.top + (page_row_at(page, at) - page->scroll) * CODE_ROW_HEIGHT};
}

static int place_under(Studio *studio, Point pointer) {
    const CodeEditor *editor = code_editor(studio);
    const Page *page = editor->page;
    int below = pointer.y - editor->text_box.top;
    return code_place_at(studio, page->scroll + below / CODE_ROW_HEIGHT - (below < 0),
                         pointer.x - editor->text_box.left + page->scroll_columns * CODE_ADVANCE);
}

/* After a leap, the cursor comes to the middle. */
static void follow_cursor(Studio *studio) {
    CodeEditor *editor = code_editor(studio);
    Page *page = editor->page;
    int at = studio->spot.text.at;
    if (editor->shown_page == page && editor->shown_cursor == at &&
        editor->shown_version == page->version)
        return;
    int row = page_row_at(page, at), column = code_x_of(studio, at) / CODE_ADVANCE;
    if (!studio->ui.held && (row < page->scroll - 1 || row > page->scroll + editor->rows))
        page->scroll = row - editor->rows / 2;
    scroll_to_show(&page->scroll, row, editor->rows);
    page->scroll_columns =
        column < editor->columns || editor->wraps
            ? 0
            : int_clamp(page->scroll_columns, column - editor->columns + SIDE_COLUMNS,
                        column - SIDE_COLUMNS);
    editor->shown_page = page;
    editor->shown_cursor = at;
    editor->shown_version = page->version;
    editor->shown_frame = studio->ui.frame;
}

static void take_pointer(Studio *studio, Box gutter, Box box) {
    static const char *const MENU[] = {"code.cut",      "code.copy",
                                       "code.paste",    "code.select_all",
                                       "code.comment",  "code.duplicate",
                                       "code.indent",   "code.outdent",
                                       "code.symbol",   "code.line",
                                       "code.bookmark", "code.next_mark",
                                       "code.help",     NULL};
    CodeEditor *editor = code_editor(studio);
    Page *page = editor->page;
    Ui *ui = &studio->ui;
    Span text = code_text(studio);
    int clicks = ui->event.clicks, at = ui->held ? place_under(studio, ui->pointer) : 0;
    ui_help(ui, gutter, "Click to set a breakpoint  (%s), or right-click for a bookmark",
            action_key(studio, "code.breakpoint"));
    if (ui_take_press(ui, gutter, MOUSE_LEFT | MOUSE_RIGHT)) {
        page_switch_mark(page, page_line_at(page, at), ui->event.button == MOUSE_LEFT);
    } else if (ui_take_press(ui, box, MOUSE_LEFT)) {
        Extent word =
            clicks == 2 ? code_word_at(text, at)
                        : (Extent){line_start(text, at), character_after(text, line_end(text, at))};
        if (clicks >= 2)
            code_select(studio, word.from, word.to);
        else
            code_move(studio, at, ui->event.mods & MOD_SHIFT);
        editor->search.typing = TYPING_CODE;
        debug_leave_prompt(studio);
    } else if (ui_take_drag(ui, box, MOUSE_LEFT) && ui->has_moved) {
        code_move(studio, at, true);
    } else if (ui_take_press(ui, box, MOUSE_RIGHT)) {
        Extent selection = code_selection(studio);
        if (at < selection.from || at > selection.to)
            code_move(studio, at, false);
        actions_menu(studio, box_at(ui->pointer.x, ui->pointer.y, 1, 1), MENU);
    } else if (ui->event.mods & MOD_SHIFT && !editor->wraps) {
        page->scroll_columns = int_max(0, page->scroll_columns - 8 * ui_take_wheel(ui, box));
    }
}

/* `match_end` keeps the end of the last match of the search. */
static void paint_grounds(Studio *studio, Piece piece, Point corner, int *match_end) {
    const Search *search = &code_editor(studio)->search;
    Extent selection = code_selection(studio);
    Span text = code_text(studio);
    for (int at = piece.from, next; at < piece.to; at = next) {
        next = character_after(text, at);
        if (search->is_open && at >= *match_end)
            *match_end = at + search_match(search, text, at);
        bool is_selected = at >= selection.from && at < selection.to;
        if (!is_selected && at >= *match_end)
            continue;
        int from = piece_x(studio, piece, at), to = piece_x(studio, piece, next);
        paint_fill(&studio->ui.surface,
                   box_at(corner.x + int_min(from, to), corner.y, abs(to - from), CODE_ROW_HEIGHT),
                   is_selected ? COLOUR_SELECTED : COLOUR_CHANGED);
    }
}

static void paint_characters(Studio *studio, int row, Box box, const uint8_t *colours) {
    const Page *page = code_editor(studio)->page;
    Point corner = {box.left - page->scroll_columns * CODE_ADVANCE, box.top};
    int match_end = 0;
    for (Piece piece = piece_before_row(page, row);
         corner.x + piece.right < box.right && piece_next(studio, row, &piece);) {
        paint_grounds(studio, piece, corner, &match_end);
        if (corner.x + piece.right > box.left)
            piece_paint(studio, piece, corner, colours[piece.from - page->rows[row].start]);
    }
}

static void paint_gutter(Studio *studio, int row, Box box, bool is_current) {
    const Page *page = code_editor(studio)->page;
    const Surface *surface = &studio->ui.surface;
    int line = page->rows[row].line;
    if (row && page->rows[row - 1].line == line)
        return;
    char number[16];
    snprintf(number, sizeof number, "%d", code_first_line(studio, page->document) + line);
    paint_tiny(surface, number, (Point){box.right - 2 - 4 * (int)strlen(number), box.top + 3},
               problem_at(studio, line) ? COLOUR_PEACH
               : is_current             ? COLOUR_TEXT
                                        : COLOUR_FAINT);
    if (page_has_mark(page, line, false))
        paint_icon(surface, ICON_CUE, (Point){box.left + 2, box.top + 1}, 1, COLOUR_BLUE);
    for (const Mark *mark = page->marks; mark < page->marks + page->mark_count; mark++) {
        if (!mark->is_breakpoint || mark->line != line)
            continue;
        paint_icon(surface, ICON_RECORD, (Point){box.left + 1, box.top + 1}, 1,
                   mark->condition[0] ? COLOUR_YELLOW : COLOUR_RED);
        if (mark->condition[0])
            ui_help(&studio->ui, box, "Stops when %s", mark->condition);
    }
}

static void paint_rows(Studio *studio, Box gutter, Box box) {
    const CodeEditor *editor = code_editor(studio);
    Page *page = editor->page;
    Surface *surface = &studio->ui.surface;
    int end_row = int_min(page->scroll + editor->rows + 1, (int)page->row_count);
    int from = page->rows[page->scroll].start;
    int to = page_next_row_start(page, end_row - 1);
    int cursor_line = page_line_at(page, studio->spot.text.at);
    bool has_failed;
    int stopped_line = debug_stopped_line(studio, page->document, &has_failed);
    uint8_t *colours = memory_new((size_t)(to - from) + 1, 1);
    page_colour(page, from, to, colours);
    for (int row = page->scroll, top = box.top; row < end_row; row++, top += CODE_ROW_HEIGHT) {
        int line = page->rows[row].line;
        Box strip = {box.left, top, box.right, top + CODE_ROW_HEIGHT};
        if (line == stopped_line || line == cursor_line)
            paint_fill(surface, (Box){gutter.right, top, box.right, strip.bottom},
                       line != stopped_line ? COLOUR_BEAT
                       : has_failed         ? COLOUR_ALERT
                                            : COLOUR_PLAYING);
        paint_gutter(studio, row, (Box){gutter.left, top, gutter.right, strip.bottom},
                     line == cursor_line);
        Box clip = paint_clip(surface, box);
        paint_characters(studio, row, strip, colours + page->rows[row].start - from);
        surface->clip = clip;
    }
    free(colours);
    Point caret = code_point_of(studio, studio->spot.text.at);
    bool has_keys = code_has_keys(studio) && !studio->ui.top_layer;
    if (has_keys && box_holds(box, caret.x, caret.y))
        surface->caret = (Caret){box_at(caret.x - 1, caret.y, 1, CODE_ROW_HEIGHT),
                                 studio->ui.composition[0] ? code_face(studio) : NULL};
    if (caret.x >= box.left &&
        (!has_keys || (studio->ui.frame - editor->shown_frame) / BLINK_FRAMES % 2 == 0))
        paint_upright(surface, caret.x - 1, caret.y, caret.y + CODE_ROW_HEIGHT - 1,
                      has_keys ? COLOUR_ACCENT : COLOUR_FAINT);
}

void code_lay_out_text(Studio *studio, Box box) {
    CodeEditor *editor = code_editor(studio);
    Page *page = editor->page;
    Ui *ui = &studio->ui;
    Box clip = paint_clip(&ui->surface, box);
    int last = code_first_line(studio, page->document) + page->rows[page->row_count - 1].line;
    Box gutter = cut_left(&box, MARK_WIDTH + 4 * int_max(3, snprintf(NULL, 0, "%d", last)) + 2);
    paint_fill(&ui->surface, gutter, COLOUR_BEAT);
    box = (Box){box.left + 3, box.top + 2, box.right, box.bottom};
    editor->text_box = box;
    editor->rows = int_max(1, box_height(box) / CODE_ROW_HEIGHT);
    editor->columns = (box_width(box) - SCROLL_BAR_ROOM) / CODE_ADVANCE;
    code_page(studio, page->document);
    Box track = cut_right(&box, SCROLL_BAR_ROOM);
    take_pointer(studio, gutter, box);
    follow_cursor(studio);
    Box all = {gutter.left, box.top, track.right, box.bottom};
    ui_scroll(ui, &all, &page->scroll, (int)page->row_count + editor->rows / 2, editor->rows);
    page->scroll = int_min(page->scroll, (int)page->row_count - 1);
    if (!box_is_empty(ui->surface.clip)) {
        paint_rows(studio, gutter, box);
        problems_paint(studio, box);
    }
    ui->surface.clip = clip;
}
