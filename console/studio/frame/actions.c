#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "studio/frame/frame.h"

static void reset_shortcut(Shortcut *shortcut) {
    *shortcut = (Shortcut){.action = shortcut->action};
    const char *keys = shortcut->action->keys;
    for (Chord *chord = shortcut->chords; *keys; chord++) {
        const char *next = strstr(keys, " or ");
        size_t size = next ? (size_t)(next - keys) : strlen(keys);
        memcpy(chord->text, keys, size);
        keys += next ? size + strlen(" or ") : size;
    }
}

void keymap_open(Keymap *keymap) {
    for (const ActionGroup *const *group = ACTION_GROUPS; *group; group++) {
        for (const Action *action = (*group)->actions; action->name; action++) {
            Shortcut *shortcut = ARRAY_PUSH(keymap->shortcuts, keymap->count);
            shortcut->action = action;
            reset_shortcut(shortcut);
        }
    }
}

void keymap_close(Keymap *keymap) {
    free(keymap->shortcuts);
}

Shortcut *keymap_find(const Keymap *keymap, Span name) {
    for (size_t i = 0; i < keymap->count; i++)
        if (span_is(name, keymap->shortcuts[i].action->name))
            return &keymap->shortcuts[i];
    return NULL;
}

static int find_chord(const Shortcut *shortcut, const char *text) {
    for (int i = 0; i < ACTION_CHORDS; i++)
        if (span_is(span_of(shortcut->chords[i].text), text))
            return i;
    return -1;
}

const Action *keymap_bind(Keymap *keymap, Shortcut *shortcut, Chord chord) {
    const Action *loser = NULL;
    for (Shortcut *other = keymap->shortcuts; other < keymap->shortcuts + keymap->count; other++) {
        int at = find_chord(other, chord.text);
        if (at < 0 || !(other->action->editors & shortcut->action->editors))
            continue;
        memmove(other->chords + at, other->chords + at + 1,
                (size_t)(ACTION_CHORDS - 1 - at) * sizeof chord);
        other->chords[ACTION_CHORDS - 1] = (Chord){""};
        other->is_changed = true;
        loser = other == shortcut ? loser : other->action;
    }
    int free_place = find_chord(shortcut, "");
    shortcut->chords[free_place < 0 ? ACTION_CHORDS - 1 : free_place] = chord;
    shortcut->is_changed = true;
    return loser;
}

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
        if (is_in_force(studio, action) &&
            find_chord(&studio->keymap.shortcuts[i], chord.text) >= 0 &&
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

void action_button(Studio *studio, Box box, const char *name, Face face) {
    Ui *ui = &studio->ui;
    if (ui_hovers(ui, box) || ui->focus == ui_id(ui, box)) {
        const Shortcut *shortcut = shortcut_named(studio, name);
        const char *key = shortcut->chords[0].text;
        ui_help(ui, box, "%s%s%s%s", face.help ? face.help : shortcut->action->title,
                *key ? "  (" : "", key, *key ? ")" : "");
    }
    face.help = NULL;
    if (ui_button(ui, box, face))
        studio->clicked_action = name;
}

void action_cell(Studio *studio, Box *row, const char *name, Face face) {
    action_button(studio, ui_next_cell(row, face_width(face)), name, face);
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
    Shortcut *shortcut = studio->keymap.listening;
    if (choice == 0)
        *shortcut = (Shortcut){.action = shortcut->action, .is_changed = true};
    if (choice == 1) {
        Shortcut usual = {.action = shortcut->action};
        reset_shortcut(&usual);
        for (int i = 0; i < ACTION_CHORDS && usual.chords[i].text[0]; i++)
            keymap_bind(&studio->keymap, shortcut, usual.chords[i]);
        *shortcut = usual;
    }
    preferences_save(studio);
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
    memset(shortcut->chords, 0, sizeof shortcut->chords);
    const Action *loser = keymap_bind(&studio->keymap, shortcut, chord);
    dialog_close(studio);
    studio->skips_text = true;
    studio_say(studio, "%s is now '%s'%s%s%s", chord.text, shortcut->action->title,
               loser ? ", and no longer '" : "", loser ? loser->title : "", loser ? "'" : "");
    preferences_save(studio);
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

void studio_write_keys(Buffer *out) {
    buffer_append_text(out, "# The studio's keys\n\n"
                            "<!-- Written by `sprat edit --keys` from the tables in "
                            "console/studio/. Edit those. -->\n\n"
                            "These are the defaults. [The studio](studio.md#keys) says how to "
                            "change them, and has the\n"
                            "keys that type notes and values.\n");
    for (const ActionGroup *const *group = ACTION_GROUPS; *group; group++) {
        buffer_printf(out, "\n## %s\n\n| Keys | Command | Name in `studio.txt` |\n|---|---|---|\n",
                      (*group)->title);
        for (const Action *action = (*group)->actions; action->name; action++) {
            Shortcut shortcut = {.action = action};
            reset_shortcut(&shortcut);
            buffer_append_text(out, "|");
            for (int i = 0; i < ACTION_CHORDS && shortcut.chords[i].text[0]; i++)
                buffer_printf(out, "%s <kbd>%s</kbd>", i ? "," : "", shortcut.chords[i].text);
            buffer_printf(out, " | %s | `%s` |\n", action->title, action->name);
        }
    }
}
