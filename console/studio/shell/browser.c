/* The dialog that chooses a file to open or a name to write to. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_name.h"
#include "base/memory.h"
#include "disk/overwrite.h"
#include "os/folder.h"
#include "os/user_folders.h"
#include "studio/shell/shell.h"

enum { WIDTH = 340, HEIGHT = 205, ENTRY_HEIGHT = 10 };

typedef struct Entry {
    char *name;
    bool is_folder;
} Entry;

typedef struct Browser {
    char *folder;     /* absolute, with its last slash */
    char *ending;     /* NULL when opening */
    char *confirmed;  /* a file that exists, which one more Enter replaces */
    const char *kind; /* the ending of the files to open; NULL for projects */
    BrowserAnswer *answer;
    Entry *entries;
    size_t count;
    int highlight, scroll;
} Browser;

Icon icon_of_file(const char *path) {
    FileKind kind = file_kind(path);
    return kind == FILE_SONG || file_is_midi(path) ? ICON_SONG
           : kind == FILE_SOUND                    ? ICON_SOUND
           : kind == FILE_RECORDING                ? ICON_WAVE
                                                   : ICON_CART;
}

static void clear_entries(Browser *browser) {
    while (browser->count)
        free(browser->entries[--browser->count].name);
}

static void release(void *state) {
    Browser *browser = state;
    clear_entries(browser);
    free(browser->entries);
    free(browser->folder);
    free(browser->ending);
    free(browser->confirmed);
    free(browser);
}

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : span_compare_folded(span_of(a->name), span_of(b->name));
}

static bool is_listed(const Browser *browser, const char *name) {
    if (browser->kind)
        return file_ending_is_among(name, browser->kind);
    return browser->ending ? span_ends_with(span_of(name), browser->ending)
                           : project_can_open(name) || file_is_midi(name);
}

static void set_error(Studio *studio, char *error) {
    free(studio->dialog.error);
    studio->dialog.error = error;
}

static void list_other_drives(Browser *browser) {
    NameList drives = {0};
    folder_add_other_drives(browser->folder, &drives);
    for (char **name = drives.names; name < drives.names + drives.count; name++)
        *ARRAY_PUSH(browser->entries, browser->count) = (Entry){span_copy(span_of(*name)), true};
    name_list_free(&drives);
}

static bool enter_folder(Studio *studio, const char *path) {
    Browser *browser = studio->dialog.state;
    char *inside = text_printf("%s/", path), *real = file_real_folder(inside);
    NameList names = {0};
    bool ok = real && folder_read(real, &names);
    set_error(studio, ok ? NULL : text_printf("Cannot open that folder: %s", strerror(errno)));
    if (ok) {
        free(browser->folder);
        browser->folder = span_copy(span_of(real));
        clear_entries(browser);
        *ARRAY_PUSH(browser->entries, browser->count) = (Entry){span_copy(span_of("..")), true};
        for (char **name = names.names; name < names.names + names.count; name++) {
            char *whole = text_printf("%s%s", browser->folder, *name);
            bool is_folder = file_is_folder(whole);
            if (**name != '.' && (is_folder || is_listed(browser, whole)))
                *ARRAY_PUSH(browser->entries, browser->count) =
                    (Entry){span_copy(span_of(*name)), is_folder};
            free(whole);
        }
        list_other_drives(browser);
        qsort(browser->entries, browser->count, sizeof(Entry), compare_entries);
        browser->highlight = -1;
        browser->scroll = 0;
    }
    name_list_free(&names);
    free(real);
    free(inside);
    return ok;
}

static void finish(Studio *studio, const char *path) {
    BrowserAnswer *answer = ((Browser *)studio->dialog.state)->answer;
    dialog_close(studio);
    answer(studio, path);
}

char *typed_path(const char *folder, const char *name) {
    char *typed = path_from_host(span_copy(span_of(name))), *home = user_home_folder();
    char *path = home && typed[0] == '~' && (!typed[1] || typed[1] == '/')
                     ? text_printf("%s%s", home, typed + 1)
                     : text_printf("%s%s", path_is_absolute(typed) ? "" : folder, typed);
    free(home);
    free(typed);
    return path;
}

/* Saving a source is no export, and always asks. */
static bool needs_yes(const char *path) {
    return ending_is_source(path) ? file_exists(path) : !overwrite_is_safe(path);
}

/* PICO-8's formats stand in for each other. */
static bool has_ending(const char *path, const char *ending) {
    return span_ends_with(span_of(path), ending) ||
           (cart_path_is_p8(ending) && cart_path_is_p8(path));
}

static void choose_file(Studio *studio, const char *typed) {
    Browser *browser = studio->dialog.state;
    bool lacks_ending = browser->ending && !has_ending(typed, browser->ending);
    char *path = text_printf("%s%s", typed, lacks_ending ? browser->ending : "");
    if (!browser->ending && !file_exists(path)) {
        set_error(studio, text_printf("There is no file called '%s'", file_base_name(path)));
    } else if (lacks_ending && ending_is_known(typed)) {
        set_error(studio,
                  text_printf("End the name with %s, not %s",
                              cart_path_is_p8(browser->ending) ? ".p8 or .p8.png" : browser->ending,
                              file_ending(typed)));
    } else if (browser->ending && needs_yes(path) &&
               !(browser->confirmed && strcmp(path, browser->confirmed) == 0)) {
        set_error(studio,
                  text_printf("'%s' exists. Choose it again to replace it.", file_base_name(path)));
        free(browser->confirmed);
        browser->confirmed = span_copy(span_of(path));
    } else {
        finish(studio, path);
    }
    free(path);
}

static void choose(Studio *studio, const char *name) {
    Browser *browser = studio->dialog.state;
    char *path = typed_path(browser->folder, name);
    if (!file_is_folder(path))
        choose_file(studio, path);
    else if (enter_folder(studio, path) &&
             (!browser->ending || strcmp(name, studio->dialog.field.text) == 0))
        text_field_set(&studio->dialog.field, "");
    free(path);
}

static void highlight(Studio *studio, int index) {
    Browser *browser = studio->dialog.state;
    browser->highlight = index;
    if (!browser->entries[index].is_folder)
        text_field_set(&studio->dialog.field, browser->entries[index].name);
}

/* Typing the start of a name is enough to open it. */
static void follow_typing(Browser *browser, const char *typed, int rows) {
    browser->highlight = -1;
    for (size_t i = browser->count; !browser->ending && *typed && i-- > 0;)
        if (span_starts_with(span_of(browser->entries[i].name), typed) &&
            (browser->highlight < 0 ||
             strcmp(browser->entries[browser->highlight].name, typed) != 0))
            browser->highlight = (int)i;
    scroll_to_show(&browser->scroll, int_max(0, browser->highlight), rows);
}

/* Returns whether the highlighted entry was clicked to choose it. */
static bool lay_out_entries(Studio *studio, Box list) {
    Browser *browser = studio->dialog.state;
    Ui *ui = &studio->ui;
    int rows = box_height(list) / ENTRY_HEIGHT, index = browser->highlight;
    paint_rounded(&ui->surface, list, COLOUR_WELL);
    if (!ui->focus && browser->count && ui_take_list_keys(ui, &index, (int)browser->count, rows)) {
        highlight(studio, index);
        scroll_to_show(&browser->scroll, index, rows);
    }
    ui_scroll(ui, &list, &browser->scroll, (int)browser->count, rows);
    bool chooses = false;
    for (int i = browser->scroll; i < (int)browser->count && i < browser->scroll + rows; i++) {
        const Entry *entry = &browser->entries[i];
        Box row = cut_top(&list, ENTRY_HEIGHT);
        if (i == browser->highlight || ui_hovers(ui, row))
            paint_rounded(&ui->surface, row,
                          i == browser->highlight ? COLOUR_SELECTED : COLOUR_PANEL);
        ui_help(ui, row, "Double-click to %s",
                entry->is_folder ? "go into this folder" : "choose this file");
        if (ui_take_press(ui, row, MOUSE_LEFT)) {
            chooses = ui->event.clicks % 2 == 0 && i == browser->highlight;
            highlight(studio, i);
        }
        paint_icon(&ui->surface, entry->is_folder ? ICON_FOLDER : icon_of_file(entry->name),
                   (Point){row.left + 3, row.top + 1}, 1,
                   entry->is_folder ? COLOUR_ACCENT : COLOUR_BLUE);
        cut_left(&row, 14);
        paint_label(&ui->surface, row, entry->name, ALIGN_LEFT, COLOUR_TEXT);
    }
    return chooses;
}

static void lay_out(Studio *studio) {
    Dialog *dialog = &studio->dialog;
    Browser *browser = dialog->state;
    Ui *ui = &studio->ui;
    Box inside = dialog_sheet(studio, int_max(WIDTH, ui->surface.width / 2),
                              int_max(HEIGHT, ui->surface.height * 3 / 5)),
        buttons = cut_bottom(&inside, 17);
    Box letters = cut_bottom(&inside, browser->ending ? LETTERS_HEIGHT + 2 : 0),
        field = cut_bottom(&inside, 13);
    paint_tail(&ui->surface, cut_top(&inside, WIDGET_PITCH), browser->folder, COLOUR_DIM);
    cut_bottom(&inside, 3);
    if (dialog_field(studio, field, browser->ending ? "Name" : "Type a name or a path"))
        follow_typing(browser, dialog->field.text, box_height(inside) / ENTRY_HEIGHT);
    bool chooses = lay_out_entries(studio, inside);
    if (browser->ending)
        ui_help(ui, field, "A name. With a slash, as in games/pond, it gets a new folder too.");
    cut_top(&letters, 2);
    if (browser->ending)
        ui_letters(ui, letters, &dialog->field);
    if (dialog->error)
        paint_label(&ui->surface,
                    (Box){buttons.left, buttons.top + 4, buttons.right - 104, buttons.bottom},
                    dialog->error, ALIGN_LEFT, COLOUR_PINK);
    int choice = dialog_buttons(studio, &buttons,
                                (const char *[]){browser->ending ? "Choose" : "Open", "Cancel"}, 2);
    char *name =
        span_copy(browser->highlight >= 0 &&
                          (!browser->ending || browser->entries[browser->highlight].is_folder)
                      ? span_of(browser->entries[browser->highlight].name)
                      : span_trim(span_of(dialog->field.text)));
    if (choice == 1)
        finish(studio, NULL);
    else if ((choice == 0 || chooses) && *name)
        choose(studio, name);
    free(name);
}

void browser_open(Studio *studio, const char *title, const char *start, const char *ending,
                  BrowserAnswer *answer) {
    char *folder = file_folder_prefix(start), *name = span_copy(span_of(file_base_name(start)));
    dialog_open(studio, title, lay_out);
    Browser *browser = studio->dialog.state = memory_new(1, sizeof *browser);
    studio->dialog.release = release;
    *browser = (Browser){.folder = text_printf("./"),
                         .ending = ending ? span_copy(span_of(ending)) : NULL,
                         .answer = answer,
                         .highlight = -1};
    if (!*folder || !enter_folder(studio, folder))
        enter_folder(studio, ".");
    text_field_set(&studio->dialog.field, ending ? name : "");
    free(folder);
    free(name);
}

void browser_open_kind(Studio *studio, const char *title, const char *start, const char *ending,
                       BrowserAnswer *answer) {
    browser_open(studio, title, start, NULL, answer);
    Browser *browser = studio->dialog.state;
    browser->kind = ending;
    enter_folder(studio, browser->folder);
}
