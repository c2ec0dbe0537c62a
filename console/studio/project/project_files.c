#include "studio/project/project_files.h"

#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "cart/include_pattern.h"
#include "os/file.h"

static bool pattern_matches(Span line, const char *name, bool *is_wild) {
    char *written = span_copy(line), *pattern = file_tidy_path(written);
    *is_wild = include_is_pattern(pattern);
    bool matches = include_matches(pattern, name);
    free(pattern);
    free(written);
    return matches;
}

bool project_includes(const Project *project, const char *name) {
    if (!project->is_cart)
        return false;
    Lines includes = lines_of(buffer_span(&project->includes->bytes), where_file(""));
    bool is_wild;
    for (Span line; lines_next(&includes, &line);)
        if (pattern_matches(line, name, &is_wild))
            return true;
    return false;
}

bool project_has_only_for_maps(const Project *project, const Document *file) {
    return file->is_for_maps && (file->is_embedded || !project_includes(project, file->name));
}

/* A pattern might pass over a name like a conflict copy's, so that gets a line of its own. */
void project_include(Project *project, const char *name) {
    char *original = include_conflict_original(name);
    bool is_covered = !original && project_includes(project, name);
    free(original);
    if (is_covered || !project->is_cart)
        return;
    buffer_printf(&project->includes->bytes, "%s\n", name);
    project->includes->touch = TOUCHED_ANYWHERE;
}

static void include(Project *project, const Document *document) {
    if (!document->is_embedded)
        project_include(project, document->name);
}

static void uninclude(Project *project, const Document *document) {
    Buffer kept = {0};
    Lines includes = lines_of(buffer_span(&project->includes->bytes), where_file(""));
    bool is_wild;
    for (Span line; lines_next(&includes, &line);)
        if (!pattern_matches(line, document->name, &is_wild) || is_wild)
            buffer_printf(&kept, "%.*s\n", (int)line.size, line.data);
    document_set_text(project->includes, buffer_span(&kept));
    buffer_free(&kept);
}

static bool check_free(const Project *project, const char *name, bool is_embedded, Report *report) {
    if (!is_embedded && include_is_hidden(name))
        return report_error(report, where_file(file_base_name(project->path)),
                            "%s would be hidden, and no cart may include that; drop the dot", name);
    char *path = project_path_of(project, name);
    bool is_taken = project_find(project, name, true) || project_find(project, name, false) ||
                    (!is_embedded && file_exists(path) && !project_on_disk(project, name, false));
    free(path);
    return !is_taken || report_error(report, where_file(file_base_name(project->path)),
                                     "%s exists already", name);
}

bool project_check_room(const Project *project, Report *report) {
    size_t count = 0;
    for (size_t i = 0; i < project->count; i++)
        count += project->documents[i]->exists && project->documents[i]->kind == DOCUMENT_FILE;
    return count < CART_FILES_MAX ||
           report_error(report, where_file(file_base_name(project->path)),
                        "that would pass the limit of %d files", CART_FILES_MAX);
}

Document *project_add_file(Project *project, const char *name, bool is_embedded, Span text,
                           Report *report) {
    if (!check_free(project, name, is_embedded, report) || !project_check_room(project, report))
        return NULL;
    Document *document = project_put(project, name, is_embedded, text);
    include(project, document);
    return document;
}

bool project_rename_file(Project *project, Document *document, const char *name, Report *report) {
    if (strcmp(name, document->name) == 0)
        return true;
    if (!check_free(project, name, document->is_embedded, report))
        return false;
    uninclude(project, document);
    project_rename(project, document, name);
    include(project, document);
    return true;
}

void project_delete_file(Project *project, Document *document) {
    uninclude(project, document);
    document_delete(document);
}
