/* Going between a cart's songs and sounds, and creating, duplicating, renaming and deleting them.
 */
#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "audio/song/settings.h"
#include "base/lines.h"
#include "decode/origin.h"
#include "studio/project/project_files.h"
#include "studio/project/project_sounds.h"
#include "studio/sound/bring_in.h"
#include "studio/sound/composer.h"

enum { NUMBERED_SOUNDS = 1 << 20, NUMBERED_PATTERNS, FIRST_FOR_CARTS = 4 };

static bool can_add(Studio *studio) {
    if (project_is_p8(studio->project))
        studio_warn(
            studio,
            "A .p8 holds only numbered sounds. 'sprat import' makes it a .cart, which holds both.");
    return !project_is_p8(studio->project);
}

static bool has_file(Studio *studio) {
    return can_add(studio) && studio->spot.document && !spot_is_numbered(studio);
}

static bool has_file_of_cart(Studio *studio) {
    if (!studio->project->is_cart)
        studio_warn(studio, "Only a cart's files are renamed and deleted here. Save as gives a "
                            "lone song another name.");
    return studio->project->is_cart && has_file(studio);
}

void composer_show(Studio *studio, Document *document) {
    studio_go(studio, document->file_kind == FILE_SONG ? EDITOR_MUSIC : EDITOR_SFX);
    if (studio->spot.document != document)
        composer_open(studio, document);
}

static void warn_of_master(Studio *studio, const char *name) {
    const Document *master = project_find_master(studio->project, span_of(name));
    if (master && !origin_is_namesake(buffer_span(&master->bytes), master->name))
        studio_warn(studio, "The recording %s plays in this one's place", master->name);
}

bool composer_add(Studio *studio, FileKind kind, const char *name, Span text, Report *report) {
    studio_edit(studio, NULL, kind == FILE_SONG ? "new song" : "new sound");
    Document *document = project_add_sound(studio->project, kind, name, text, report);
    if (document) {
        composer_show(studio, document);
        if (!studio->project->is_cart)
            studio_say(studio, "Saving writes %s beside %s", document->name,
                       file_base_name(studio->project->path));
        else
            studio_say(studio, "Play it in the cart with %s(\"%s\")",
                       kind == FILE_SONG ? "music" : "sfx", name);
        warn_of_master(studio, name);
    }
    return document != NULL;
}

static bool accept_song(Studio *studio, const char *name, Report *report) {
    return composer_add(studio, FILE_SONG, name, blank_sound_text(FILE_SONG), report);
}

static bool accept_sound(Studio *studio, const char *name, Report *report) {
    return composer_add(studio, FILE_SOUND, name, blank_sound_text(FILE_SOUND), report);
}

static bool accept_copy(Studio *studio, const char *name, Report *report) {
    Buffer text = {0};
    document_write(studio->spot.document, &text);
    bool ok =
        composer_add(studio, studio->spot.document->file_kind, name, buffer_span(&text), report);
    buffer_free(&text);
    return ok;
}

static bool accept_name(Studio *studio, const char *name, Report *report) {
    Document *document = studio->spot.document;
    const Document *master = project_find_master(studio->project, file_stem(document->name));
    studio_edit(studio, NULL, "rename");
    if (!project_rename_sound(studio->project, document, name, report))
        return false;
    if (!document_is_audible(document))
        return true;
    if (master)
        studio_warn(studio, "Its master is still %s. Rename that too, to go on using it.",
                    master->name);
    warn_of_master(studio, name);
    return true;
}

static void ask_name(Studio *studio, const char *title, Span model, bool is_new,
                     DialogAccept *accept) {
    char *name = is_new ? project_free_name(studio->project, model) : span_copy(model);
    dialog_prompt(studio, title, "The cart plays it by this name, and its file has it too.", name,
                  accept);
    free(name);
}

static void create(Studio *studio, int kind) {
    if (!can_add(studio))
        return;
    if (kind == FILE_SONG)
        ask_name(studio, "New song", span_of("theme"), true, accept_song);
    else
        ask_name(studio, "New sound", span_of("sound"), true, accept_sound);
}

static void duplicate(Studio *studio, int unused) {
    (void)unused;
    if (has_file(studio) && document_is_audible(studio->spot.document))
        ask_name(studio, "Duplicate", file_stem(studio->spot.document->name), true, accept_copy);
}

static void rename_sound(Studio *studio, int unused) {
    (void)unused;
    if (has_file_of_cart(studio))
        ask_name(studio, "Rename", file_stem(studio->spot.document->name), false, accept_name);
}

static void delete_sound(Studio *studio, int unused) {
    Document *document = studio->spot.document;
    (void)unused;
    if (!has_file_of_cart(studio))
        return;
    studio_edit(studio, NULL, "delete file");
    project_delete_file(studio->project, document);
    studio_say(studio, "Deleted %s. Its file goes when you save, and %s brings it back.",
               document->name, action_key(studio, "edit.undo"));
    const Document *master = project_find_master(studio->project, file_stem(document->name));
    if (master)
        studio_warn(studio, "Deleted %s. Its master %s stays, and still plays.", document->name,
                    master->name);
}

static bool accept_setting(Studio *studio, const char *text, Report *report) {
    Song *song = spot_song(studio);
    Span key, value;
    const Setting *setting =
        line_split_setting(span_of(text), &key, &value) ? setting_find(SONG_SETTINGS, key) : NULL;
    if (!setting || !setting_applies(setting, song) || setting->kind == SETTING_ORDER)
        return report_error(report, where_file(""),
                            "write one of this file's settings, as in 'dissonant: yes'");
    if (setting_parse(setting, studio_edit_song(studio, "setting"), value, where_file(""), report))
        return true;
    document_restore(studio->spot.document);
    return false;
}

static void ask_for_setting(Studio *studio, int unused) {
    (void)unused;
    if (spot_song(studio) && !spot_is_numbered(studio))
        dialog_prompt(studio, "Setting",
                      "Any setting of the file, such as 'dissonant: yes' or 'arpeggio_hz: 12'", "",
                      accept_setting);
}

static FileKind listed_kind(const Studio *studio) {
    return studio->spot.editor == EDITOR_MUSIC ? FILE_SONG : FILE_SOUND;
}

static void go_beside(Studio *studio, int direction) {
    if (spot_is_numbered(studio))
        studio->spot.song.slot =
            (studio->spot.song.slot + direction + NUMBERED_COUNT) % NUMBERED_COUNT;
    SoundList list = project_list_sounds(studio->project, listed_kind(studio));
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i] == studio->spot.document) {
            composer_open(studio, list.items[(i + list.count + (size_t)direction) % list.count]);
            break;
        }
    }
    free(list.items);
}

static const char *const MENU[] = {
    "sound.new_song", "sound.new_sound", "sound.add", "sound.duplicate",
    "sound.rename",   "sound.delete",    NULL};

static void take_choice(void *context, int value) {
    Studio *studio = context;
    if (value >= NUMBERED_SOUNDS)
        composer_show(studio, numbered_document(studio, value == NUMBERED_PATTERNS));
    else if (value < 0)
        studio->clicked_action = MENU[-1 - value];
    else
        composer_show(studio, studio->project->documents[value]);
}

static void offer(Studio *studio, Box anchor, FileKind kind) {
    static const char *const TITLES[] = {"New song…",  "New sound…", "Add an existing file…",
                                         "Duplicate…", "Rename…",    "Delete"};
    Picker *picker = &studio->ui.picker;
    SoundList list = project_list_sounds(studio->project, kind);
    picker_open(picker, anchor, "Go to", take_choice, studio);
    for (int i = 0; MENU[i] && kind != FILE_DATA && !project_is_p8(studio->project); i++)
        if (studio->project->is_cart ? i != (kind == FILE_SONG) : i < FIRST_FOR_CARTS)
            picker_add(picker, TITLES[i], action_key(studio, MENU[i]), -1 - i)->colour =
                COLOUR_ACCENT;
    for (size_t i = 0; i < list.count; i++) {
        Buffer length = {0};
        const Song *song = list.items[i]->song;
        if (song)
            duration_write(song_seconds(song, 0).end, &length);
        char *name = span_copy(file_stem(list.items[i]->name));
        picker_add(picker, name, song ? length.data : "does not read", (int)list.items[i]->index);
        if (list.items[i] == studio->spot.document)
            picker_highlight_last(picker);
        free(name);
        buffer_free(&length);
    }
    if (kind != FILE_SOUND && numbered_are_offered(studio))
        picker_add(picker, "Numbered patterns", "0-63", NUMBERED_PATTERNS);
    if (kind != FILE_SONG && numbered_are_offered(studio))
        picker_add(picker, "Numbered sounds", "0-63", NUMBERED_SOUNDS);
    free(list.items);
}

static void choose(Studio *studio, int unused) {
    (void)unused;
    offer(studio, (Box){0}, FILE_DATA);
}

void lay_out_sound_choice(Studio *studio, Box box, FileKind kind) {
    char *name =
        spot_is_numbered(studio)
            ? text_printf("%s(%d)", kind == FILE_SONG ? "music" : "sfx", studio->spot.song.slot)
            : span_copy(file_stem(studio->spot.document->name));
    Look look = {.icon = kind == FILE_SONG ? ICON_SONG : ICON_SOUND,
                 .help = "Go to another, or create, add, duplicate, rename or delete one"};
    if (ui_opener(&studio->ui, box, look, name))
        offer(studio, box, kind);
    free(name);
}

const ActionGroup SOUND_FILE_ACTIONS = {
    "A cart's songs and sounds",
    (const Action[]){
        {"sound.choose", "Go to a song or sound…", "Ctrl+J", IN_TABS, choose, 0, NULL},
        {"sound.next", "Go to the next song or sound", "Ctrl+PageDown", IN_ROWS, go_beside, 1,
         NULL},
        {"sound.previous", "Go to the previous song or sound", "Ctrl+PageUp", IN_ROWS, go_beside,
         -1, NULL},
        {"sound.new_song", "New song in this cart, or beside this file…", "", IN_TABS, create,
         FILE_SONG, NULL},
        {"sound.new_sound", "New sound in this cart, or beside this file…", "Ctrl+Shift+N", IN_TABS,
         create, FILE_SOUND, NULL},
        {"sound.add", "Add a song, sound, recording or MIDI file…", "Ctrl+Shift+A", IN_TABS,
         bring_in_ask, 0, NULL},
        {"sound.make_named", "Make a named one of this numbered sound or song…", "", IN_ROWS,
         numbered_make_named, 0, NULL},
        {"sound.setting", "Type a setting of this file…", "", IN_COMPOSER, ask_for_setting, 0,
         NULL},
        {"sound.duplicate", "Duplicate this song or sound…", "", IN_ROWS | IN(MIXER), duplicate, 0,
         NULL},
        {"sound.rename", "Rename this song or sound…", "Shift+F2", IN_ROWS | IN(MIXER),
         rename_sound, 0, NULL},
        {"sound.include_master", "Include the master beside this song or sound, and save",
         "Ctrl+Shift+M", IN_ROWS, master_include, 0, NULL},
        {"sound.delete", "Delete this song or sound", "", IN_ROWS | IN(MIXER), delete_sound, 0,
         NULL},
        {0},
    },
};
