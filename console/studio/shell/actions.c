#include <assert.h>
#include <stdlib.h>

#include "studio/shell/shell.h"

bool in_main_area(Studio *studio) {
    return !studio->ui.focus;
}

static bool is_in_force(const Studio *studio, const Action *action) {
    return action->editors >> studio->spot.editor & 1;
}

bool actions_handle(Studio *studio, const Event *event) {
    Chord chord = event_chord(event);
    for (size_t i = 0; chord.text[0] && i < studio->keymap.count; i++) {
        const Action *action = studio->keymap.shortcuts[i].action;
        if (is_in_force(studio, action) && shortcut_has(&studio->keymap.shortcuts[i], chord) &&
            (!action->takes_key || action->takes_key(studio))) {
            action->run(studio, action->argument);
            return true;
        }
    }
    return false;
}

static Shortcut *shortcut_named(const Studio *studio, const char *name) {
    Shortcut *shortcut = keymap_find(&studio->keymap, span_of(name));
    assert(shortcut);
    return shortcut;
}

void action_run(Studio *studio, const char *name) {
    const Action *action = shortcut_named(studio, name)->action;
    if (is_in_force(studio, action))
        action->run(studio, action->argument);
}

const char *action_key(const Studio *studio, const char *name) {
    return shortcut_named(studio, name)->chords[0].text;
}

void action_button(Studio *studio, Box box, const char *name, Look look) {
    Ui *ui = &studio->ui;
    if (ui_hovers(ui, box) || ui_has_focus(ui, box)) {
        const Shortcut *shortcut = shortcut_named(studio, name);
        const char *key = shortcut->chords[0].text;
        ui_help(ui, box, "%s%s%s%s", look.help ? look.help : shortcut->action->title,
                *key ? "  (" : "", key, *key ? ")" : "");
    }
    look.help = NULL;
    if (ui_button(ui, box, look))
        studio->clicked_action = name;
}

void action_cell(Studio *studio, Box *row, const char *name, Look look) {
    action_button(studio, ui_next_cell(row, look_width(look)), name, look);
}

static void run_picked(void *context, int index) {
    Studio *studio = context;
    const Action *action = studio->keymap.shortcuts[index].action;
    for (int editor = 0; studio->project && !is_in_force(studio, action) && editor < EDITOR_RUN;
         editor++)
        if (action->editors >> editor & 1)
            studio_go(studio, (EditorId)editor);
    if (is_in_force(studio, action))
        studio->clicked_action = action->name;
    else
        studio_warn(studio, "That command does not work here");
}

static void finish_rebinding(Studio *studio, int choice) {
    if (choice == 0)
        shortcut_clear(studio->keymap.listening);
    if (choice == 1)
        keymap_bind_defaults(&studio->keymap, studio->keymap.listening);
    preferences_save_keys(studio);
}

static void lay_out_rebinding(Studio *studio) {
    Chord chord = event_chord(&studio->ui.event);
    bool works_dialog = event_is_chord(&studio->ui.event, "Esc") ||
                        event_is_chord(&studio->ui.event, "Tab") || studio->ui.focus;
    if (!chord.text[0] || works_dialog) {
        dialog_lay_out_question(studio);
        return;
    }
    Shortcut *shortcut = studio->keymap.listening;
    shortcut_clear(shortcut);
    const Action *loser = keymap_bind(&studio->keymap, shortcut, chord);
    dialog_close(studio);
    studio->skips_text = true;
    studio_say(studio, "%s is now '%s'%s%s%s", chord.text, shortcut->action->title,
               loser ? ", and no longer '" : "", loser ? loser->title : "", loser ? "'" : "");
    preferences_save_keys(studio);
}

static void ask_for_key(void *context, int index) {
    Studio *studio = context;
    studio->keymap.listening = &studio->keymap.shortcuts[index];
    char *message =
        text_printf("Press the new key for '%s'.", studio->keymap.listening->action->title);
    dialog_ask(studio, "Change key", message, (const char *[]){"No key", "Default", "Cancel", NULL},
               finish_rebinding);
    studio->dialog.lay_out = lay_out_rebinding;
    studio->dialog.wants_focus = false;
    free(message);
}

static PickerItem *add_item(Studio *studio, const Shortcut *shortcut) {
    PickerItem *item =
        picker_add(&studio->ui.picker, shortcut->action->title, shortcut->chords[0].text,
                   (int)(shortcut - studio->keymap.shortcuts));
    item->help = "Enter runs it. F2 or a right click changes its key.";
    studio->ui.picker.change_detail = ask_for_key;
    return item;
}

void actions_menu(Studio *studio, Box anchor, const char *const *names) {
    picker_open(&studio->ui.picker, anchor, "Type to search", run_picked, studio);
    for (; *names; names++)
        if (is_in_force(studio, shortcut_named(studio, *names)->action))
            add_item(studio, shortcut_named(studio, *names));
}

void actions_list_all(Studio *studio, int unused) {
    (void)unused;
    picker_open(&studio->ui.picker, (Box){0}, "Type to search every command and key", run_picked,
                studio);
    for (int is_here = 1; is_here >= 0; is_here--)
        for (size_t i = 0; i < studio->keymap.count; i++)
            if (is_in_force(studio, studio->keymap.shortcuts[i].action) == is_here)
                add_item(studio, &studio->keymap.shortcuts[i])->colour = is_here ? 0 : COLOUR_DIM;
}
