#include "studio/sound/bring_in.h"

#include <stdlib.h>

#include "audio/song/file.h"
#include "studio/project/project_import.h"
#include "studio/project/project_sounds.h"
#include "studio/sound/instrument/instrument.h"

static bool check_place(const Project *project, const char *path, Report *report) {
    FileKind kind = file_kind(path);
    if (!file_kind_is_audio(kind) && !file_is_midi(path))
        return report_error(report, where_file(path),
                            "this is not a song, a sound, a recording or a MIDI file");
    if (project_is_p8(project))
        return report_error(
            report, where_file(path),
            "a .p8 holds only numbered sounds; 'sprat import' makes it a .cart, which holds both");
    return project->is_cart || kind != FILE_RECORDING ||
           report_error(report, where_file(path),
                        "only a cart can hold a recording; open one first");
}

static void show(Studio *studio, Document *document) {
    char *name = span_copy(file_stem(document->name));
    if (document_is_audible(document)) {
        composer_show(studio, document);
    } else {
        studio_go(studio, EDITOR_MIXER);
        studio->spot.document = document;
    }
    if (studio->project->is_cart)
        studio_say(studio, "The cart has %s, and plays it as \"%s\"", document->name, name);
    free(name);
}

static void bring_in(Studio *studio, const char *path) {
    Report report = {0};
    if (!path)
        return;
    studio->ui.gesture++;
    if (check_place(studio->project, path, &report) && file_is_midi(path)) {
        midi_dialog_open(studio, path, true, &report);
    } else if (!report.error_count) {
        studio_edit(studio, NULL, "add file");
        Document *document = project_import_audio(studio->project, path, &report);
        if (document)
            show(studio, document);
        studio->refuses_edit = !document;
        studio_commit(studio);
    }
    if (report.error_count)
        dialog_report(studio, "Could not add it", &report);
    report_free(&report);
}

/* Without a cart to add it to, a song or sound that is dropped is opened. */
bool bring_in_drop(Studio *studio, const char *path) {
    const Project *project = studio->project;
    bool is_instrument = file_ending_is_among(path, INSTRUMENT_FILE_ENDING);
    bool is_added = file_kind(path) == FILE_RECORDING ||
                    (project->is_cart && !project_is_p8(project) &&
                     (file_kind_is_audio(file_kind(path)) || file_is_midi(path)));
    if (!is_instrument && !is_added)
        return false;
    dialog_close(studio);
    picker_close(&studio->ui.picker);
    if (is_added) {
        bring_in(studio, path);
    } else if (IN_COMPOSER >> studio->spot.editor & 1 && spot_song(studio) &&
               !spot_is_numbered(studio)) {
        studio->ui.gesture++;
        library_load(studio, path);
        studio_commit(studio);
    } else {
        studio_warn(studio, "%s needs a song or sound to go into; open one first",
                    file_base_name(path));
    }
    return true;
}

void bring_in_ask(Studio *studio, int unused) {
    (void)unused;
    browser_open_kind(
        studio, "Add a song, sound, recording or MIDI file", studio->project->path,
        ".song .sfx .wav .flac .ogg .oga .opus .mp3 .aif .aiff .caf .w64 .au " MIDI_ENDINGS,
        bring_in);
}
