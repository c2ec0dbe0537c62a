#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "studio/shell/shell.h"

enum { MARGIN = 7, TITLE_HEIGHT = 15, QUESTION_WIDTH = 310, BUTTON_HEIGHT = 13 };

void dialog_close(Studio *studio) {
    Dialog *dialog = &studio->dialog;
    if (dialog->release)
        dialog->release(dialog->state);
    free(dialog->title);
    free(dialog->message);
    free(dialog->error);
    if (dialog->lay_out)
        studio->ui.focus = studio->ui.typed = 0;
    *dialog = (Dialog){0};
}

void dialog_open(Studio *studio, const char *title, void (*lay_out)(Studio *studio)) {
    dialog_close(studio);
    picker_close(&studio->ui.picker);
    studio->dialog = (Dialog){.lay_out = lay_out, .title = span_copy(span_of(title))};
    studio->ui.focus = studio->ui.typed = 0;
}

Box dialog_sheet(Studio *studio, int width, int height) {
    Surface *surface = &studio->ui.surface;
    height = int_min(height + TITLE_HEIGHT + 2 * MARGIN, surface->height - 16);
    width += 2 * MARGIN;
    Box box = box_at((surface->width - width) / 2, (surface->height - 11 - height) * 2 / 5, width,
                     height);
    ui_sheet(&studio->ui, box);
    Box title = box_inset(cut_top(&box, TITLE_HEIGHT), 1, 1);
    paint_fill(surface, title, COLOUR_RAISED);
    paint_label(surface, box_inset(title, MARGIN - 1, 0), studio->dialog.title, ALIGN_LEFT,
                COLOUR_ACCENT);
    return box_inset(box, MARGIN, MARGIN);
}

int dialog_buttons(Studio *studio, Box *inside, const char *const *choices, int count) {
    return dialog_buttons_led_by(studio, inside, choices, count, 0);
}

int dialog_buttons_led_by(Studio *studio, Box *inside, const char *const *choices, int count,
                          int usual) {
    Ui *ui = &studio->ui;
    Box row = cut_bottom(inside, BUTTON_HEIGHT);
    cut_bottom(inside, MARGIN);
    int chosen = -1, width = 0;
    for (int i = 0; i < count; i++)
        width = int_max(width, look_width((Look){.label = choices[i]}) + 8);
    row.left = row.right - count * (width + 4) + 4;
    for (int i = 0; i < count; i++) {
        Box box = cut_left(&row, width);
        cut_left(&row, 4);
        if (studio->dialog.wants_focus && ui->layer == ui->top_layer)
            ui->focus = ui_id(ui, box);
        studio->dialog.wants_focus &= !ui_has_focus(ui, box);
        if (ui_button(ui, box,
                      (Look){.label = choices[i], .is_on = i == usual, .colour = COLOUR_BLUE}))
            chosen = i;
    }
    if (!ui->typed && ui_take_key(ui, "Esc"))
        return count - 1;
    return !ui->focus && ui_take_key(ui, "Enter") ? usual : chosen;
}

bool dialog_field(Studio *studio, Box box, const char *hint) {
    Ui *ui = &studio->ui;
    Dialog *dialog = &studio->dialog;
    if (ui_stop(ui, box))
        ui->focus = 0;
    if (ui_take_press(ui, box, MOUSE_LEFT))
        text_field_click(&dialog->field, box, ui->pointer.x, ui->event.clicks);
    bool has_changed = !ui->focus && ui_take_typing(ui, &dialog->field);
    /* Tab then goes on from here. */
    if (!ui->focus &&
        (event_is_chord(&ui->event, "Tab") || event_is_chord(&ui->event, "Shift+Tab")))
        ui->focus = ui_id(ui, box);
    text_field_paint(&dialog->field, &ui->surface, box, hint);
    if (!ui->focus)
        paint_outline(&ui->surface, box, COLOUR_FAINT);
    return has_changed;
}

char *dialog_whole_path(const Studio *studio, const char *typed) {
    char *real = file_real_folder(studio->project->path);
    char *whole = typed_path(real ? real : studio->project->folder, typed);
    free(real);
    return whole;
}

Destination dialog_destination(Studio *studio, Box *inside) {
    Box row = cut_top(inside, 13), browse = cut_right(&row, 56);
    row.right -= 3;
    Destination destination = {.was_edited = dialog_field(studio, row, "Where to write")};
    destination.browses =
        ui_button(&studio->ui, browse,
                  (Look){"Browse", "Choose another folder or name", ICON_FOLDER, .is_idle = false});
    destination.path = dialog_whole_path(studio, studio->dialog.field.text);
    cut_top(inside, 2);
    paint_tail(&studio->ui.surface, cut_top(inside, WIDGET_PITCH), destination.path, COLOUR_FAINT);
    cut_top(inside, 4);
    return destination;
}

void dialog_show_error(Studio *studio, const Report *report) {
    const char *text = buffer_text(&report->errors), *cause = strstr(text, ": ");
    free(studio->dialog.error);
    text = cause ? cause + 2 : text;
    studio->dialog.error = span_copy((Span){text, strcspn(text, "\n")});
}

static int height_of(const char *text) {
    return text ? paint_wrapped(NULL, box_at(0, 0, QUESTION_WIDTH, 0), text, 0) : 0;
}

int dialog_question(Studio *studio) {
    Dialog *dialog = &studio->dialog;
    Box inside =
        dialog_sheet(studio, QUESTION_WIDTH, height_of(dialog->message) + MARGIN + BUTTON_HEIGHT);
    int choice = dialog_buttons(studio, &inside, dialog->choices, dialog->choice_count);
    paint_wrapped(&studio->ui.surface, inside, dialog->message, COLOUR_TEXT);
    return choice;
}

void dialog_lay_out_question(Studio *studio) {
    int choice = dialog_question(studio);
    if (choice < 0)
        return;
    DialogAnswer *answer = studio->dialog.answer;
    dialog_close(studio);
    if (answer)
        answer(studio, choice);
}

void dialog_ask(Studio *studio, const char *title, const char *message, const char *const *choices,
                DialogAnswer *answer) {
    dialog_open(studio, title, dialog_lay_out_question);
    Dialog *dialog = &studio->dialog;
    dialog->message = span_copy(span_of(message));
    dialog->answer = answer;
    dialog->wants_focus = true;
    for (; *choices; choices++)
        dialog->choices[dialog->choice_count++] = *choices;
}

void dialog_report(Studio *studio, const char *title, Report *report) {
    dialog_ask(studio, title, buffer_text(&report->errors), (const char *[]){"OK", NULL}, NULL);
    report_free(report);
}

/* Returns whether one was chosen, and so is now in the field. */
static bool lay_out_suggestions(Studio *studio, Box row) {
    Dialog *dialog = &studio->dialog;
    bool is_chosen = false;
    for (int i = 0; i < dialog->suggestion_count; i++) {
        char *help = text_printf("Use %s", dialog->suggestions[i]);
        if (ui_button(&studio->ui, ui_next_share(&row, dialog->suggestion_count - i),
                      (Look){dialog->suggestions[i], .help = help})) {
            text_field_set(&dialog->field, dialog->suggestions[i]);
            is_chosen = true;
        }
        free(help);
    }
    return is_chosen;
}

static void lay_out_prompt(Studio *studio) {
    Dialog *dialog = &studio->dialog;
    Ui *ui = &studio->ui;
    const char *note = dialog->error ? dialog->error : dialog->message;
    int note_height = int_max(2 * (LINE_HEIGHT + 1), height_of(note));
    int suggestions_height = dialog->suggestion_count ? WIDGET_PITCH + 3 : 0;
    Box inside = dialog_sheet(studio, QUESTION_WIDTH,
                              2 * BUTTON_HEIGHT + suggestions_height + note_height +
                                  LETTERS_HEIGHT + 2 * MARGIN);
    dialog_field(studio, cut_top(&inside, BUTTON_HEIGHT), "");
    cut_top(&inside, 4);
    Box suggestions = cut_top(&inside, suggestions_height);
    bool is_suggested = lay_out_suggestions(studio, ui_next_row(&suggestions));
    paint_wrapped(&ui->surface, cut_top(&inside, note_height + 3), note,
                  dialog->error ? COLOUR_PINK : COLOUR_DIM);
    ui_letters(ui, cut_top(&inside, LETTERS_HEIGHT), &dialog->field);
    int choice = dialog_buttons(studio, &inside, (const char *[]){"OK", "Cancel"}, 2);
    choice = is_suggested ? 0 : choice;
    Report report = {0};
    char *text = span_copy(span_trim(span_of(dialog->field.text)));
    if (choice == 1 || (choice == 0 && dialog->accept(studio, text, &report)))
        dialog_close(studio);
    else if (choice == 0)
        dialog_show_error(studio, &report);
    free(text);
    report_free(&report);
}

void dialog_prompt(Studio *studio, const char *title, const char *message, const char *text,
                   DialogAccept *accept) {
    dialog_open(studio, title, lay_out_prompt);
    studio->dialog.message = span_copy(span_of(message));
    studio->dialog.accept = accept;
    text_field_set(&studio->dialog.field, text);
}

void dialog_suggest(Studio *studio, const char *format, ...) {
    Dialog *dialog = &studio->dialog;
    assert(dialog->suggestion_count < DIALOG_SUGGESTIONS_MAX);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(dialog->suggestions[dialog->suggestion_count++], sizeof *dialog->suggestions, format,
              arguments);
    va_end(arguments);
}
