/* The list of watches and variables, and the commands that add watches and conditions. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script/script.h"
#include "studio/code/code.h"
#include "studio/code/debug/debug.h"

enum { INDENT = 7 };

void watches_refresh(Studio *studio) {
    Run *run = run_of(studio);
    Script *script = run->runner.session ? session_script(run->runner.session) : NULL;
    const Document *open = code_editor(studio)->page ? code_editor(studio)->page->document : NULL;
    snprintf(run->debugger.chosen_file, sizeof run->debugger.chosen_file, "%s",
             open && open->kind == DOCUMENT_FILE ? open->name
                                                 : file_base_name(studio->project->path));
    run->variables.row_count = 0;
    run->watches_lag = false;
    if (!script || (!run->call_count && !run->variables.watch_count))
        return;
    run_watch(run, true);
    script_list_variables(script, run->call_count ? run->calls[run->chosen_call].scope : -1,
                          &run->variables);
    run_watch(run, false);
}

static void remove_watch(VariableList *list, int watch) {
    free(list->watches[watch]);
    memmove(&list->watches[watch], &list->watches[watch + 1],
            (size_t)(--list->watch_count - watch) * sizeof *list->watches);
}

static void paint_row(Ui *ui, Box box, const VariableRow *row) {
    box.left += int_min(row->depth * INDENT, box_width(box) / 2);
    Box mark = cut_left(&box, INDENT);
    for (int i = 0; row->is_table && i < 3; i++)
        paint_fill(&ui->surface,
                   row->is_unfolded ? box_at(mark.left + i, mark.top + 4 + i, 5 - 2 * i, 1)
                                    : box_at(mark.left + 1 + i, mark.top + 2 + i, 1, 5 - 2 * i),
                   COLOUR_DIM);
    Span name = text_within((Span){row->text, (size_t)row->name_size}, box_width(box) - 8);
    char *shown = span_copy(name);
    paint_label(&ui->surface, box, row->text, ALIGN_LEFT,
                row->has_failed ? COLOUR_PINK : COLOUR_TEXT);
    paint_label(&ui->surface, box, shown, ALIGN_LEFT,
                row->watch >= 0 ? COLOUR_YELLOW : COLOUR_BLUE);
    free(shown);
}

/* Returns whether the list must be made again. */
static bool take_row_event(Ui *ui, VariableList *list, const VariableRow *row, bool has_keys) {
    if (has_keys && row->watch >= 0 && ui_take_key(ui, "Delete")) {
        remove_watch(list, row->watch);
        return true;
    }
    bool switches =
        has_keys && row->is_table &&
        (ui_take_key(ui, "Enter") || ui_take_key(ui, row->is_unfolded ? "Left" : "Right"));
    if (switches)
        variables_switch_fold(list, row->path);
    return switches;
}

void watches_lay_out(Studio *studio, Box box) {
    Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    VariableList *list = &run->variables;
    ListView *view = &run->variable_view;
    bool is_waiting = run->is_paused || studio->spot.editor != EDITOR_RUN;
    if (run->watches_lag && is_waiting && !run_is_catching_up(run))
        watches_refresh(studio);
    int count = (int)list->row_count;
    bool has_keys = ui_outlined_stop(ui, box), has_changed = false;
    ui_help(ui, box,
            "Watches, and the call's variables. Click a table to unfold it. %s adds a watch.",
            action_key(studio, "debug.watch"));
    for (int i = view->scroll; i < int_min(view->end, count) && !has_changed; i++) {
        Box row = list_row(view, i);
        has_changed = list->rows[i].watch >= 0 && ui_take_press(ui, cut_right(&row, 9), MOUSE_LEFT);
        if (has_changed)
            remove_watch(list, list->rows[i].watch);
    }
    bool is_click = ui->event.kind == EVENT_PRESS;
    int chosen = ui_list(ui, box, view, count, has_keys ? run->chosen_variable : -1, has_keys);
    run->chosen_variable =
        int_clamp(chosen >= 0 ? chosen : run->chosen_variable, 0, int_max(count - 1, 0));
    if (is_click && chosen >= 0 && list->rows[chosen].is_table) {
        variables_switch_fold(list, list->rows[chosen].path);
        has_changed = true;
    }
    if (has_changed ||
        (count && take_row_event(ui, list, &list->rows[run->chosen_variable], has_keys))) {
        watches_refresh(studio);
        return;
    }
    if (!count)
        paint_label(&ui->surface, list_row(view, 0), "No locals", ALIGN_LEFT, COLOUR_FAINT);
    for (int i = view->scroll; i < view->end; i++) {
        Box row = list_row(view, i);
        if (ui_hovers(ui, row))
            ui_set_help(ui, list->rows[i].text);
        if (list->rows[i].watch >= 0)
            paint_label(&ui->surface, cut_right(&row, 7), "×", ALIGN_RIGHT, COLOUR_DIM);
        paint_row(ui, row, &list->rows[i]);
    }
}

static bool accept_watch(Studio *studio, const char *text, Report *report) {
    VariableList *list = &run_of(studio)->variables;
    if (list->watch_count == WATCHES_MAX)
        return report_error(report, where_file("watch"), "There are %d watches already; remove one",
                            WATCHES_MAX);
    if (span_trim(span_of(text)).size)
        list->watches[list->watch_count++] = span_copy(span_trim(span_of(text)));
    run_of(studio)->is_below_code = true;
    watches_refresh(studio);
    return true;
}

void watches_ask(Studio *studio, int unused) {
    (void)unused;
    Span word = span_of("");
    if (studio->spot.editor == EDITOR_CODE) {
        Span text = code_text(studio);
        Extent extent = code_selection(studio);
        if (extent.from == extent.to) {
            extent.to = code_word_at(text, extent.to).to;
            extent.from = dotted_name_start(text, extent.to);
        }
        word = span_between(text, extent.from, int_min(extent.to, line_end(text, extent.from)));
    }
    char *offered = span_copy(word);
    dialog_prompt(studio, "Watch", "A Lua expression, such as hero.x or #enemies", offered,
                  accept_watch);
    free(offered);
}

static Mark *breakpoint_at_cursor(Studio *studio) {
    Page *page = code_editor(studio)->page;
    int line = page_line_at(page, studio->spot.text.at);
    for (Mark *mark = page->marks; mark < page->marks + page->mark_count; mark++)
        if (mark->is_breakpoint && mark->line == line)
            return mark;
    return NULL;
}

static bool accept_condition(Studio *studio, const char *text, Report *report) {
    Page *page = code_editor(studio)->page;
    if (strlen(text) >= CONDITION_SIZE)
        return report_error(report, where_file("condition"), "A condition may have %d bytes",
                            CONDITION_SIZE - 1);
    if (!breakpoint_at_cursor(studio))
        page_switch_mark(page, page_line_at(page, studio->spot.text.at), true);
    snprintf(breakpoint_at_cursor(studio)->condition, CONDITION_SIZE, "%s",
             span_trim(span_of(text)).size ? text : "");
    return true;
}

void watches_ask_condition(Studio *studio, int unused) {
    (void)unused;
    const Mark *mark = breakpoint_at_cursor(studio);
    dialog_prompt(studio, "Stop at this line when", "A Lua expression, such as hero.y > 128",
                  mark ? mark->condition : "", accept_condition);
}
