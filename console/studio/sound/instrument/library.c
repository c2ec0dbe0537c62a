/* Instruments from outside the song: presets, the cart's other files, and .instrument files. */
#include <stdlib.h>

#include "audio/song/file.h"
#include "os/file.h"
#include "studio/edits/presets.h"
#include "studio/edits/song_parts.h"
#include "studio/project/project_sounds.h"
#include "studio/sound/instrument/instrument.h"

/* A copy of everything on offer, kept while the list is open. */
static Song *library_of(Studio *studio) {
    return composer_of(studio)->library;
}

static void hear(void *context, int value) {
    Studio *studio = context;
    bool is_offered = value >= LIBRARY_FIRST;
    Cell cell = {.note = (uint8_t)composer_first_note(composer_of(studio))};
    cell_set_instrument(&cell, is_offered ? INSTRUMENT_FIRST_OWN : int_max(value, 0));
    Song one = *spot_song(studio);
    if (is_offered)
        one.instruments = &library_of(studio)->instruments[value - LIBRARY_FIRST];
    playback_press(studio->playback, KEY_AUDITION, &one, cell, 0.5);
}

void library_offer(Studio *studio) {
    Picker *picker = &studio->ui.picker;
    song_free(library_of(studio));
    Song *library = composer_of(studio)->library = preset_instruments();
    for (size_t i = 0; i < library->instrument_count; i++)
        picker_add(picker, library->instruments[i].name, "+ preset", LIBRARY_FIRST + (int)i)->help =
            "Adds this instrument to the file, to use and to change";
    SoundList list = project_list_sounds(studio->project, FILE_DATA);
    for (size_t d = 0; d < list.count; d++) {
        const Song *other = list.items[d]->song;
        for (size_t i = 0; other && other != spot_song(studio) && i < other->instrument_count;
             i++) {
            picker_add(picker, other->instruments[i].name, file_base_name(list.items[d]->name),
                       LIBRARY_FIRST + (int)library->instrument_count)
                ->help = "Adds a copy of that file's instrument";
            *song_add_instrument(library, span_of("")) = other->instruments[i];
        }
    }
    free(list.items);
    picker->preview = hear;
}

int library_take(Studio *studio, int value) {
    return song_adopt_instrument(studio_edit_song(studio, "new instrument"),
                                 value < LIBRARY_FIRST
                                     ? instrument_defaults()
                                     : &library_of(studio)->instruments[value - LIBRARY_FIRST]);
}

void library_load(Studio *studio, const char *path) {
    Buffer text = {0};
    Report report = {0};
    Instrument instrument;
    if (path && spot_song(studio) && file_read(path, INSTRUMENT_FILE_SIZE_MAX, &text, &report) &&
        instrument_parse(buffer_span(&text), path, &instrument, &report))
        use_instrument(studio, song_adopt_instrument(studio_edit_song(studio, "load instrument"),
                                                     &instrument));
    studio_warn_of(studio, "", &report);
    buffer_free(&text);
}

static void save(Studio *studio, const char *path) {
    if (!path || !own_instrument(studio))
        return;
    Buffer text = {0};
    Report report = {0};
    instrument_write(own_instrument(studio), &text);
    if (file_write(path, buffer_span(&text), &report))
        studio_say(studio, "Saved %s", file_base_name(path));
    studio_warn_of(studio, "", &report);
    buffer_free(&text);
}

void library_ask_for_file(Studio *studio, int saves) {
    if (saves ? !own_instrument(studio) : !spot_song(studio))
        return;
    char *path = text_printf("%s%s" INSTRUMENT_FILE_ENDING, studio->project->folder,
                             saves ? own_instrument(studio)->name : "any");
    if (saves)
        browser_open(studio, "Save the instrument", path, INSTRUMENT_FILE_ENDING, save);
    else
        browser_open_kind(studio, "Load an instrument", path, INSTRUMENT_FILE_ENDING, library_load);
    free(path);
}
