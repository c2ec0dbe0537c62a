/* The cart's settings and includes, as a column of lines to type in. */
#include <stdlib.h>
#include <string.h>

#include "audio/song/key.h"
#include "base/lines.h"
#include "studio/project/cart_settings.h"
#include "studio/project/project_import.h"
#include "studio/shell/shell.h"

enum {
    WIDTH = 360,
    ROW_HEIGHT = 14,
    LABEL_WIDTH = 44,
    NOTE_HEIGHT = 2 * LINE_HEIGHT + 6,
    BUTTONS_HEIGHT = 20
};

typedef struct Entry {
    const char *key;
    char *line; /* as it was written, which stays unless the field changes; or NULL */
    char *value;
    TextField field;
} Entry;

typedef struct Form {
    Entry *entries;
    size_t count;
    int current, scroll;
} Form;

static const char INCLUDE[] = "include", PALETTE[] = "palette";

static const char *hint_of(const char *key) {
    static const char *const HINTS[][2] = {
        {"title", "The game's name"},
        {"author", "Who made it"},
        {"version", "Such as 1.2"},
        {"id", "Names its save data; another id starts that afresh"},
        {"key", "Such as A minor, for all its songs and sounds"},
        {"case", "Up to three colours, such as 12 9 1"},
        {"group", "Such as: music volume 0.8 reverb 0.3"},
        {PALETTE, "A .hex, .gpl or .png file of colours"},
        {INCLUDE, "A file or a pattern, such as sounds/*"}};
    size_t i = 0;
    while (strcmp(HINTS[i][0], key) != 0)
        i++;
    return HINTS[i][1];
}

static void add_entry(Form *form, const char *key, Span line, Span value) {
    Entry *entry = ARRAY_PUSH(form->entries, form->count);
    *entry = (Entry){key, line.size ? span_copy(line) : NULL, .value = NULL};
    char *whole = span_copy(value);
    text_field_set(&entry->field, whole);
    entry->value = span_copy(span_of(entry->field.text));
    free(whole);
}

static void release(void *state) {
    Form *form = state;
    for (size_t i = 0; i < form->count; i++) {
        free(form->entries[i].line);
        free(form->entries[i].value);
    }
    free(form->entries);
    free(form);
}

static void append_entry(const Entry *entry, bool has_key, Buffer *out) {
    Span value = span_trim(span_of(entry->field.text));
    if (entry->line && strcmp(entry->field.text, entry->value) == 0)
        buffer_printf(out, "%s\n", entry->line);
    else if (value.size)
        buffer_printf(out, "%s%s%.*s\n", has_key ? entry->key : "", has_key ? ": " : "",
                      (int)value.size, value.data);
}

/* Returns whether it differs. */
static bool put_text(Document *document, const Buffer *text) {
    bool differs = !span_equal(buffer_span(&document->bytes), buffer_span(text));
    if (differs)
        document_set_text(document, buffer_span(text));
    return differs;
}

/* A cart still opens with some faults, but there is no reason to type a new one. */
static bool check_entry(const Entry *entry, Report *report) {
    if (strcmp(entry->field.text, entry->value) == 0 || entry->key == INCLUDE ||
        entry->key == PALETTE)
        return true;
    Buffer text = {0};
    Report faults = {0};
    buffer_append_text(&text, "sprat cart 1\n");
    append_entry(entry, true, &text);
    Cart *cart = cart_parse(buffer_span(&text), "", &faults);
    if (cart && cart->key)
        key_parse(span_of(cart->key), where_file(""), &(MusicalKey){0}, &faults);
    const char *cause =
        strstr(buffer_text(faults.error_count ? &faults.errors : &faults.warnings), ": ");
    if (cause) {
        cause += strlen(span_starts_with(span_of(cause), ": warning: ") ? ": warning: " : ": ");
        report_error(report, where_file(""), "%.*s", (int)strcspn(cause, "\n"), cause);
    }
    cart_free(cart);
    report_free(&faults);
    buffer_free(&text);
    return !cause;
}

/* The form has them in an order of its own, which is no change. */
static bool has_new_setting(const Form *form) {
    for (const Entry *entry = form->entries; entry->key != PALETTE; entry++)
        if (strcmp(entry->field.text, entry->value) != 0)
            return true;
    return false;
}

static bool accept(Studio *studio, Form *form, Report *report) {
    Project *project = studio->project;
    Buffer settings = {0}, includes = {0}, palette = {0};
    for (size_t i = 0; i < form->count; i++) {
        if (!check_entry(&form->entries[i], report)) {
            form->current = (int)i;
            return false;
        }
    }
    for (const Entry *entry = form->entries; entry < form->entries + form->count; entry++) {
        Buffer *text = entry->key == INCLUDE   ? &includes
                       : entry->key == PALETTE ? &palette
                                               : &settings;
        append_entry(entry, text == &settings, text);
    }
    buffer_truncate(&palette, palette.size - (palette.size > 0));
    studio_edit(studio, NULL, "cart settings");
    if (has_new_setting(form))
        put_text(project->settings, &settings);
    bool names_other_files = put_text(project->includes, &includes);
    names_other_files |= put_text(project->palette, &palette);
    studio->refuses_edit = names_other_files && !project_follow_includes(project, report);
    /* The fault may be in any file, so the dialog shows its place too. */
    if (studio->refuses_edit) {
        Report placed = {0};
        report_error(&placed, where_file(""), "%s", report->errors.data);
        report_free(report);
        *report = placed;
    }
    buffer_free(&settings);
    buffer_free(&includes);
    buffer_free(&palette);
    return !studio->refuses_edit;
}

static void lay_out_entry(Studio *studio, Form *form, Box row, int index) {
    Ui *ui = &studio->ui;
    Entry *entry = &form->entries[index];
    row.bottom--;
    paint_label(&ui->surface, cut_left(&row, LABEL_WIDTH), entry->key, ALIGN_LEFT,
                index == form->current ? COLOUR_ACCENT : COLOUR_DIM);
    ui->skips_stops = true;
    if (ui_button(ui, box_inset(cut_right(&row, 15), 1, 1),
                  (Look){.icon = ICON_DELETE,
                         .help = "Empty this line. No file is deleted.",
                         .is_idle = !entry->field.text[0]}))
        text_field_set(&entry->field, "");
    ui->skips_stops = false;
    if (ui_take_press(ui, row, MOUSE_LEFT)) {
        form->current = index;
        text_field_click(&entry->field, row, ui->pointer.x, ui->event.clicks);
    }
    ui_help(ui, row, "%s", hint_of(entry->key));
    text_field_paint_among(&entry->field, &ui->surface, row, hint_of(entry->key),
                           index == form->current && !ui->focus);
}

static void follow_keys(Studio *studio, Form *form, int rows) {
    Ui *ui = &studio->ui;
    int old = form->current;
    if (ui->focus)
        return;
    ui_take_typing(ui, &form->entries[form->current].field);
    ui_take_list_keys(ui, &form->current, (int)form->count, rows);
    form->current += (form->current + 1 < (int)form->count && ui_take_key(ui, "Tab")) -
                     (form->current && ui_take_key(ui, "Shift+Tab"));
    if (form->current != old) {
        form->entries[form->current].field.is_selected = true;
        scroll_to_show(&form->scroll, form->current, rows);
    }
}

static void lay_out(Studio *studio) {
    Ui *ui = &studio->ui;
    Dialog *dialog = &studio->dialog;
    Form *form = dialog->state;
    if (form->entries[form->count - 1].field.text[0])
        add_entry(form, INCLUDE, span_of(""), span_of(""));
    Box inside = dialog_sheet(studio, WIDTH,
                              ((int)form->count + 1) * ROW_HEIGHT + NOTE_HEIGHT + LETTERS_HEIGHT +
                                  BUTTONS_HEIGHT);
    Box buttons = cut_bottom(&inside, BUTTONS_HEIGHT),
        letters = cut_bottom(&inside, LETTERS_HEIGHT), note = cut_bottom(&inside, NOTE_HEIGHT);
    int rows = box_height(inside) / ROW_HEIGHT;
    follow_keys(studio, form, rows);
    ui_scroll(ui, &inside, &form->scroll, (int)form->count, rows);
    for (int i = form->scroll; i < (int)form->count && i < form->scroll + rows; i++)
        lay_out_entry(studio, form, cut_top(&inside, ROW_HEIGHT), i);
    note.top += 3;
    paint_wrapped(&ui->surface, note,
                  dialog->error ? dialog->error
                                : "Up and Down go from line to line. Files that you include are "
                                  "read at once, and those that you take out stay on disk.",
                  dialog->error ? COLOUR_PINK : COLOUR_DIM);
    ui_letters(ui, letters, &form->entries[form->current].field);
    int choice = dialog_buttons(studio, &buttons, (const char *[]){"OK", "Cancel"}, 2);
    Report report = {0};
    if (choice == 1 || (choice == 0 && accept(studio, form, &report))) {
        dialog_close(studio);
        if (report.warning_count)
            studio_warn(studio, "%.*s", (int)strcspn(report.warnings.data, "\n"),
                        report.warnings.data);
    } else if (choice == 0) {
        dialog_show_error(studio, &report);
        scroll_to_show(&form->scroll, form->current, rows);
    }
    report_free(&report);
}

void settings_ask(Studio *studio, int unused) {
    const Project *project = studio->project;
    (void)unused;
    if (!project->is_cart || project_is_p8(project)) {
        studio_warn(studio, "Only a .cart has settings and includes");
        return;
    }
    dialog_open(studio, "The cart's settings and includes", lay_out);
    Form *form = studio->dialog.state = memory_new(1, sizeof *form);
    studio->dialog.release = release;
    for (const char *const *wanted = CART_SETTING_KEYS; *wanted; wanted++) {
        size_t count = form->count;
        Lines lines = lines_of(buffer_span(&project->settings->bytes), where_file(""));
        for (Span line, key, value; lines_next(&lines, &line);)
            if (line_split_setting(line, &key, &value) && span_is(key, *wanted))
                add_entry(form, *wanted, line, value);
        if (form->count == count)
            add_entry(form, *wanted, span_of(""), span_of(""));
    }
    add_entry(form, PALETTE, buffer_span(&project->palette->bytes),
              buffer_span(&project->palette->bytes));
    Lines includes = lines_of(buffer_span(&project->includes->bytes), where_file(""));
    for (Span line; lines_next(&includes, &line);)
        add_entry(form, INCLUDE, line, line);
    add_entry(form, INCLUDE, span_of(""), span_of(""));
}
