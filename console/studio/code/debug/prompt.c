/* The line that runs Lua in the stopped cart, under what it has printed. */
#include <stdlib.h>
#include <string.h>

#include "studio/code/debug/debug.h"

enum { LOG_SIZE_MAX = 32000, ROW_HEIGHT = 9, AVERAGE_LETTER_WIDTH = 5 };

void prompt_free(Prompt *prompt) {
    while (prompt->typed_count)
        free(prompt->typed[--prompt->typed_count]);
    buffer_free(&prompt->log);
}

bool debug_prompt_has_keys(Studio *studio) {
    const Run *run = run_of(studio);
    return run->prompt.has_keys && run->is_below_code && run->runner.session;
}

void debug_leave_prompt(Studio *studio) {
    run_of(studio)->prompt.has_keys = false;
}

static void remember(Prompt *prompt) {
    if (prompt->typed_count == PROMPT_MEMORY) {
        free(prompt->typed[0]);
        memmove(prompt->typed, prompt->typed + 1, --prompt->typed_count * sizeof *prompt->typed);
    }
    prompt->typed[prompt->typed_count++] = span_copy(span_of(prompt->field.text));
    prompt->recalled = prompt->typed_count;
}

static void forget_old_lines(Buffer *log) {
    if (log->size < LOG_SIZE_MAX)
        return;
    Span kept = span_skip(buffer_span(log), log->size - LOG_SIZE_MAX / 2), cut;
    span_take_until(&kept, '\n', &cut);
    memmove(log->data, kept.data, kept.size);
    buffer_truncate(log, kept.size);
}

static void evaluate(Studio *studio, int width) {
    Run *run = run_of(studio);
    Prompt *prompt = &run->prompt;
    Buffer answer = {0};
    remember(prompt);
    watches_refresh(studio);
    run_watch(run, true);
    bool ok = script_evaluate(session_script(run->runner.session),
                              run->call_count ? run->calls[run->chosen_call].scope : -1,
                              span_of(prompt->field.text), width, &answer);
    run_watch(run, false);
    /* Without an assignment or a call, code only looks. */
    if (strpbrk(prompt->field.text, "=({\"'"))
        runner_keep_change(&run->runner);
    forget_old_lines(&prompt->log);
    buffer_printf(&prompt->log, "> %s\n%s%s", prompt->field.text, ok ? "" : "! ",
                  buffer_text(&answer));
    buffer_free(&answer);
    text_field_set(&prompt->field, "");
    prompt->scroll = 0;
    session_picture(run->runner.session, run->picture);
    watches_refresh(studio);
}

static void take_keys(Studio *studio, Box log) {
    Prompt *prompt = &run_of(studio)->prompt;
    Ui *ui = &studio->ui;
    int step = ui_take_key(ui, "Down") - ui_take_key(ui, "Up");
    if (step) {
        prompt->recalled = int_clamp(prompt->recalled + step, 0, prompt->typed_count);
        text_field_set(&prompt->field, prompt->recalled < prompt->typed_count
                                           ? prompt->typed[prompt->recalled]
                                           : "");
        prompt->field.is_selected = false;
    }
    prompt->scroll += (ui_take_key(ui, "PageUp") - ui_take_key(ui, "PageDown")) *
                      (box_height(log) / ROW_HEIGHT - 1);
    if (ui_take_key(ui, "Enter") && prompt->field.text[0])
        evaluate(studio, box_width(log) / AVERAGE_LETTER_WIDTH);
    ui_take_typing(ui, &prompt->field);
}

/* Paints the rows from `first`, and returns how many there are in all. */
static int paint_log(const Surface *surface, Box box, Span log, int first) {
    int row = 0;
    for (Span line; span_take_until(&log, '\n', &line);) {
        int colour = span_starts_with(line, "> ")   ? COLOUR_DIM
                     : span_starts_with(line, "! ") ? COLOUR_PINK
                                                    : COLOUR_TEXT;
        do {
            Span part = text_within(line, box_width(box));
            int top = box.top + (row++ - first) * ROW_HEIGHT;
            if (surface && top >= box.top && top + ROW_HEIGHT <= box.bottom)
                paint_text(surface, part, (Point){box.left, top}, colour);
            line = span_skip(line, part.size);
        } while (line.size);
    }
    return row;
}

void prompt_lay_out(Studio *studio, Box box, bool has_keys) {
    Prompt *prompt = &run_of(studio)->prompt;
    Ui *ui = &studio->ui;
    Box field = cut_bottom(&box, WIDGET_HEIGHT + 1);
    box.bottom--;
    Box text = {box.left + 3, box.top + 2, box.right - 5, box.bottom};
    if (ui_take_press(ui, field, MOUSE_LEFT)) {
        text_field_click(&prompt->field, field, ui->pointer.x, ui->event.clicks);
        studio->clicked_action = "debug.prompt";
    }
    if (has_keys && !ui->focus)
        take_keys(studio, text);
    ui_help(ui, field, "Runs Lua in the paused cart. Up recalls what you typed before.  (%s)",
            action_key(studio, "debug.prompt"));
    text_field_paint_among(&prompt->field, &ui->surface, field, "Type Lua, then Enter",
                           has_keys && !ui->focus);

    paint_rounded(&ui->surface, box, COLOUR_WELL);
    int count = paint_log(NULL, text, buffer_span(&prompt->log), 0);
    int visible = box_height(text) / ROW_HEIGHT, last = int_max(0, count - visible);
    int first = last - prompt->scroll;
    ui_scroll(ui, &box, &first, count, visible);
    prompt->scroll = last - first;
    if (!box_is_empty(ui->surface.clip))
        paint_log(&ui->surface, text, buffer_span(&prompt->log), first);
}
