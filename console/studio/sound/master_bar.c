/* The bar that says when a master plays in the open song's place, or lies unheard beside it. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "decode/origin.h"
#include "studio/project/project_files.h"
#include "studio/sound/composer.h"

enum { BAR_HEIGHT = 13, BUTTON_WIDTH = 140 };

static bool is_recording_of(const Document *document, Span name) {
    return document_is(document, FILE_RECORDING) &&
           span_equal(origin_source_name(document->name), name);
}

/* Telling a master from an export reads all of it, so the answer is kept until one changes. */
static const Document *included_master(Studio *studio) {
    const Project *project = studio->project;
    Composer *composer = composer_of(studio);
    Span name = file_stem(studio->spot.document->name);
    uint64_t stamp = hash_bytes(0, name);
    for (size_t i = 0; i < project->count; i++)
        if (is_recording_of(project->documents[i], name)) {
            int64_t facts[] = {(int64_t)i, project->documents[i]->text_count};
            stamp = hash_bytes(stamp, (Span){(const char *)facts, sizeof facts});
        }
    if (stamp == composer->master_stamp)
        return composer->master;
    composer->master_stamp = stamp;
    composer->master = NULL;
    for (size_t i = 0; i < project->count && !composer->master; i++) {
        const Document *document = project->documents[i];
        if (is_recording_of(document, name) &&
            !origin_is_namesake(buffer_span(&document->bytes), document->name))
            composer->master = document;
    }
    return composer->master;
}

static bool has_named_source(Studio *studio) {
    return studio->project->is_cart && spot_song(studio) && !spot_is_numbered(studio);
}

/* Returns its name from the cart's folder, or NULL. Release with free(). */
static char *unheard_master(Studio *studio) {
    const Document *source = studio->spot.document;
    if (!has_named_source(studio) || source->is_embedded || included_master(studio))
        return NULL;
    char *path = project_path_of(studio->project, source->name),
         *prefix = file_folder_prefix(source->name);
    const char *master = master_beside(&composer_of(studio)->master_finder, path);
    char *name = master ? text_printf("%s%s", prefix, master) : NULL;
    free(prefix);
    free(path);
    return name;
}

void master_include(Studio *studio, int unused) {
    (void)unused;
    char *name = unheard_master(studio);
    const Record *source =
        name ? project_on_disk(studio->project, studio->spot.document->name, false) : NULL;
    if (!name) {
        studio_say(studio, "No master lies unheard beside this");
    } else if (source && source->is_outside) {
        studio_warn(studio, "Copy %s into the cart's folder, and include it there", name);
    } else if (strpbrk(name, "\r\n") || span_strip_comment(span_of(name)).size < strlen(name)) {
        studio_warn(studio, "Its name cannot stand on a line of the cart; rename both files");
    } else {
        /* The file comes in from disk as any other program's does, so that undo never deletes it.
         */
        studio_edit(studio, NULL, "include master");
        project_include(studio->project, name);
        studio_commit(studio);
        action_run(studio, "file.save");
        autosave_check_disk(studio);
    }
    free(name);
}

void master_lay_out_bar(Studio *studio, Box *area) {
    const Document *master = has_named_source(studio) ? included_master(studio) : NULL;
    char *unheard = unheard_master(studio);
    if (!master && !unheard)
        return;
    Surface *surface = &studio->ui.surface;
    Box bar = cut_top(area, BAR_HEIGHT);
    paint_fill(surface, bar, unheard ? COLOUR_ALERT : COLOUR_SELECTED);
    bar = box_inset(bar, 3, 1);
    if (unheard) {
        char *label =
            text_printf("Include and save  %s", action_key(studio, "sound.include_master"));
        action_button(studio, cut_right(&bar, BUTTON_WIDTH), "sound.include_master",
                      (Look){label, .is_idle = false});
        free(label);
    }
    char *text =
        master ? text_printf("The game plays the master %s, and not your edits here",
                             file_base_name(master->name))
               : text_printf("The cart does not include the master %s", file_base_name(unheard));
    paint_label(surface, bar, text, ALIGN_LEFT, COLOUR_TEXT);
    free(text);
    free(unheard);
}
