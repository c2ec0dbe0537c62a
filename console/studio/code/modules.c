/* Adding, renaming and deleting a cart's Lua modules. */
#include <stdlib.h>
#include <string.h>

#include "studio/code/code.h"
#include "studio/project/project_files.h"

/* Beside the module that is open, unless a new one would then lie outside the cart's folder.
 * Returns NULL after reporting. */
static char *file_name_for(const Document *open, const char *typed, bool is_new, Report *report) {
    Span stem = file_kind(typed) == FILE_LUA ? (Span){typed, strlen(typed) - 4} : span_of(typed);
    if (!cart_id_is_valid(stem)) {
        report_error(report, where_file("name"), "A name has 1 to 64 of a-z, 0-9, _ and -");
        return NULL;
    }
    char *folder = file_folder_prefix(is_new && strchr("./", open->name[0]) ? "" : open->name);
    char *name = text_printf("%s%.*s.lua", folder, (int)stem.size, stem.data);
    free(folder);
    return name;
}

static void say_how_to_load(Studio *studio) {
    char *name = span_copy(span_of(studio->spot.document->name));
    name[strlen(name) - strlen(".lua")] = '\0';
    for (char *slash; (slash = strchr(name, '/'));)
        *slash = '.';
    studio_say(studio, "Load it with require(\"%s\")", name);
    free(name);
}

static bool accept_new(Studio *studio, const char *typed, Report *report) {
    const Document *open = studio->spot.document;
    char *name = file_name_for(open, typed, true, report);
    bool is_embedded = open->kind == DOCUMENT_FILE && open->is_embedded;
    studio_edit(studio, NULL, "new module");
    Document *module =
        name ? project_add_file(studio->project, name, is_embedded, span_of(""), report) : NULL;
    free(name);
    if (module) {
        code_open(studio, module);
        say_how_to_load(studio);
    }
    return module != NULL;
}

static bool accept_name(Studio *studio, const char *typed, Report *report) {
    char *name = file_name_for(studio->spot.document, typed, false, report);
    studio_edit(studio, NULL, "rename");
    bool ok = name && project_rename_file(studio->project, studio->spot.document, name, report);
    free(name);
    if (ok)
        say_how_to_load(studio);
    return ok;
}

void module_change(Studio *studio, int change) {
    Document *open = studio->spot.document;
    char *stem = span_copy(file_stem(open->name));
    if (studio->project->is_pico8) {
        studio_warn(studio, "A PICO-8 cart takes other files by #include");
    } else if (change == MODULE_ADD) {
        dialog_prompt(studio, "New module", "A Lua file of its own, for require() to load.", "",
                      accept_new);
    } else if (!document_is(open, FILE_LUA)) {
        studio_warn(studio, "This is not a module");
    } else if (change == MODULE_RENAME) {
        dialog_prompt(studio, "Rename", "Calls of require() are yours to change.", stem,
                      accept_name);
    } else {
        studio_edit(studio, NULL, "delete file");
        project_delete_file(studio->project, open);
        studio_say(studio, "Deleted %s. Its file goes when you save, and %s brings it back.",
                   open->name, action_key(studio, "edit.undo"));
    }
    free(stem);
}
