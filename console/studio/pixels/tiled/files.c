/* Reading, storing, choosing and creating maps. */
#include <stdlib.h>
#include <string.h>

#include "decode/sheet.h"
#include "studio/pixels/sheet.h"
#include "studio/pixels/tiled/tiled.h"
#include "studio/project/project_files.h"
#include "tilemap/references.h"

enum { CHOICE_OWN_MAP = -1, CHOICE_NEW_MAP = -2 };

void tiled_release(void *state) {
    TiledEditor *editor = state;
    art_free(&editor->art);
    cart_free(editor->cart);
    report_free(&editor->faults);
    free(editor->before);
    editor->cart = NULL;
    editor->map = NULL;
    editor->before = NULL;
    editor->is_held = false;
}

static void read_map(Studio *studio) {
    TiledEditor *editor = tiled_of(studio);
    const Document *document = studio->spot.document;
    tiled_release(editor);
    editor->read_from = document;
    editor->read_at = studio->project->history.change_count;
    editor->art.cart = editor->cart = project_cart(studio->project, &editor->faults);
    const CartFile *file = editor->cart && document && document->exists
                               ? art_find_file(editor->cart, document->name)
                               : NULL;
    if (!file)
        return;
    editor->cart->colours = project_colours(studio->project, &editor->faults);
    if (art_open_map(&editor->art, file, &editor->faults) == 0)
        editor->map = editor->art.maps[0];
}

void tiled_settle(Studio *studio) {
    TiledEditor *editor = tiled_of(studio);
    if (editor->read_from != studio->spot.document ||
        editor->read_at != studio->project->history.change_count)
        read_map(studio);
    const Map *map = editor->map;
    editor->layer = int_clamp(editor->layer, 0, map ? (int)map->layer_count - 1 : 0);
    editor->tileset = int_clamp(editor->tileset, 0, map ? (int)map->tileset_count - 1 : 0);
    if (!tiled_layer(editor) || editor->object >= (int)tiled_layer(editor)->objects.count)
        editor->object = -1;
    if (map) {
        studio->spot.pixels.x =
            int_clamp(studio->spot.pixels.x, map->area.left, map->area.right - 1);
        studio->spot.pixels.y =
            int_clamp(studio->spot.pixels.y, map->area.top, map->area.bottom - 1);
    }
}

Patch tiled_begin(Studio *studio) {
    const TiledEditor *editor = tiled_of(studio);
    const MapSource *source = editor->map->sources[0];
    return (Patch){.text = buffer_span(&art_find_file(editor->cart, source->name)->bytes),
                   .is_json = source->markup.is_json};
}

void tiled_store(Studio *studio, Patch *patch, const char *label) {
    TiledEditor *editor = tiled_of(studio);
    Document *document = studio->spot.document;
    Buffer text = {0};
    patch_finish(patch, &text);
    studio_edit(studio, document, label);
    document_set_text(document, buffer_span(&text));
    buffer_free(&text);
    read_map(studio);
    if (!editor->map) {
        studio_warn_of(studio, "Nothing was changed: ", &editor->faults);
        document_restore(document);
        editor->read_at = -1;
    }
    tiled_settle(studio);
}

static void show_map(Studio *studio, Document *document) {
    studio_go(studio, EDITOR_TILED);
    TiledEditor *editor = tiled_of(studio);
    studio->spot.document = document;
    editor->layer = 0;
    editor->object = -1;
    editor->scroll = (Point){-4, -4};
    tiled_settle(studio);
}

static bool is_map(const Document *document) {
    return document_is(document, FILE_DATA) && map_is_named(document->name);
}

/* The cart's first map, or else its sheet's file, or NULL. */
static const Document *find_neighbour(Studio *studio) {
    for (size_t i = 0; i < studio->project->count; i++)
        if (is_map(studio->project->documents[i]))
            return studio->project->documents[i];
    return sheet_of(studio)->file;
}

/* Tiled can only take its tiles from a file, so the sheet becomes one. */
static bool accept_new(Studio *studio, const char *typed, Report *report) {
    if (!cart_id_is_valid(span_of(typed)))
        return report_error(report, where_file("name"), "A name has 1 to 64 of a-z, 0-9, _ and -");
    const Document *neighbour = find_neighbour(studio);
    char *folder = file_folder_prefix(neighbour ? neighbour->name : "");
    char *name = text_printf("%s%s.tmx", folder, typed);
    studio_edit(studio, NULL, "new map");
    Document *map = project_add_file(studio->project, name, neighbour && neighbour->is_embedded,
                                     span_of(""), report);
    if (map && !sheet_of(studio)->file)
        sheet_link(studio, 0);
    const Sheet *sheet = sheet_of(studio);
    if (map) {
        Buffer text = {0};
        char *picture = map_relative_path(name, sheet->file ? sheet->file->name : "");
        tiled_write_new_map(picture, own_colour_rgb(&sheet->own, 0), &text);
        free(picture);
        document_set_text(map, buffer_span(&text));
        buffer_free(&text);
        show_map(studio, map);
    }
    free(name);
    free(folder);
    return map != NULL;
}

static void take_choice(void *context, int choice) {
    Studio *studio = context;
    if (choice == CHOICE_OWN_MAP)
        studio->spot.document = studio->spots[EDITOR_TILED].document = NULL;
    if (choice == CHOICE_OWN_MAP)
        studio_go(studio, EDITOR_MAP);
    else if (choice == CHOICE_NEW_MAP)
        dialog_prompt(studio, "New map",
                      "A map with layers and objects, for tilemap.open() and for Tiled. Its tiles "
                      "are your sprites, which will be kept in a PNG.",
                      "level1", accept_new);
    else
        show_map(studio, studio->project->documents[choice]);
}

void tiled_choose_map(Studio *studio, int unused) {
    const Project *project = studio->project;
    (void)unused;
    if (project->is_pico8) {
        studio_warn(studio, "A PICO-8 cart has only this map");
        return;
    }
    picker_open(&studio->ui.picker, (Box){0}, "Type to find a map", take_choice, studio);
    for (size_t i = 0; i < project->count; i++)
        if (is_map(project->documents[i]))
            picker_add(&studio->ui.picker, project->documents[i]->name, "", (int)i);
    picker_add(&studio->ui.picker, "New map…", "", CHOICE_NEW_MAP);
    picker_add(&studio->ui.picker, "The cart's own map", "map()", CHOICE_OWN_MAP);
}
