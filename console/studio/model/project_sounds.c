#include "studio/model/project_sounds.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"
#include "disk/file.h"

enum { SOUND_NAME_MAX = 64 };

#define EIGHT_ROWS ".\n.\n.\n.\n.\n.\n.\n.\n"

Span blank_sound_text(FileKind kind) {
    if (kind == FILE_SOUND)
        return span_of("sprat sound 1\nrow_ms: 20\n\noff\n");
    return span_of(
        "sprat song 1\nbpm: 120\n\npattern a\n" EIGHT_ROWS EIGHT_ROWS EIGHT_ROWS EIGHT_ROWS);
}

static bool pattern_matches(Span line, const char *name, bool *is_wild) {
    char *written = span_copy(line), *pattern = file_tidy_path(written);
    *is_wild = strpbrk(pattern, "*?") != NULL;
    bool matches =
        (*is_wild ? fnmatch(pattern, name, FNM_PATHNAME | FNM_PERIOD) : strcmp(pattern, name)) == 0;
    free(pattern);
    free(written);
    return matches;
}

bool project_includes(const Project *project, const char *name) {
    Lines includes = lines_of(buffer_span(&project->includes->bytes), where_file(""));
    bool is_wild;
    for (Span line; lines_next(&includes, &line);)
        if (pattern_matches(line, name, &is_wild))
            return true;
    return false;
}

void project_include(Project *project, const Document *document) {
    if (document->is_embedded || project_includes(project, document->name))
        return;
    buffer_printf(&project->includes->bytes, "%s\n", document->name);
    project->includes->is_touched = true;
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

/* Letter case is ignored, because some file systems ignore it. */
Document *project_find_sound(const Project *project, Span name) {
    char *wanted = span_copy(name);
    Document *found = NULL;
    for (size_t i = 0; i < project->count && !found; i++)
        if (document_is_audible(project->documents[i]) &&
            span_is(file_stem(project->documents[i]->name), wanted))
            found = project->documents[i];
    free(wanted);
    return found;
}

const Document *project_find_master(const Project *project, Span name) {
    for (size_t i = 0; i < project->count; i++)
        if (document_is(project->documents[i], FILE_RECORDING) &&
            span_equal(file_stem(project->documents[i]->name), name))
            return project->documents[i];
    return NULL;
}

char *project_free_name(const Project *project, Span name) {
    char *free_name = span_copy(name);
    while (name.size > 1 && isdigit((unsigned char)name.data[name.size - 1]))
        name.size--;
    for (int number = 2; project_find_sound(project, span_of(free_name)); number++) {
        free(free_name);
        free_name = text_printf("%.*s%d", (int)name.size, name.data, number);
    }
    return free_name;
}

static bool check_name(const Project *project, const char *name, const Document *renamed,
                       Report *report) {
    Where where = where_file(file_base_name(project->path));
    size_t size = strlen(name);
    bool is_plain = size && size <= SOUND_NAME_MAX && name[0] != '.' &&
                    span_trim(span_of(name)).size == size && span_utf8_size(span_of(name)) == size;
    for (const char *c = name; *c; c++)
        is_plain &= (unsigned char)*c >= ' ' && !strchr("/\\:*?\"<>|", *c);
    if (!is_plain)
        return report_error(report, where,
                            "a name has 1 to %d bytes, does not begin with a dot, and has none of "
                            "/ \\ : * ? \" < > |",
                            SOUND_NAME_MAX);
    if (strspn(name, "0123456789") == size)
        return report_error(report, where,
                            "a name of digits alone is a numbered sound's; put a letter in it");
    const Document *other = project_find_sound(project, span_of(name));
    return !other || other == renamed ||
           report_error(report, where, "'%s' is taken; choose another name", name);
}

/* A file that is not the cart's may be somebody's work. */
static bool check_free_on_disk(const Project *project, const char *file_name, Report *report) {
    char *path = text_printf("%s%s", project->folder, file_name);
    bool is_free = !file_exists(path) || project_known(project, file_name, false) ||
                   report_error(report, where_file(path), "this file exists; choose another name");
    free(path);
    return is_free;
}

/* The first that is of the same kind, else any other song or sound, else any file. */
static const Document *find_neighbour(const Project *project, FileKind kind) {
    const Document *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < project->count; i++) {
        const Document *document = project->documents[i];
        const Known *known = project_known(project, document->name, false);
        int score = document_is(document, kind) ? 3 : document_is_audible(document) ? 2 : 0;
        if (!score && document_is(document, FILE_LUA) && !(known && known->is_outside))
            score = 1;
        if (score > best_score) {
            best = document;
            best_score = score;
        }
    }
    return best;
}

Document *project_add_sound(Project *project, FileKind kind, const char *name, Span text,
                            Report *report) {
    if (!check_name(project, name, NULL, report))
        return NULL;
    const Document *neighbour = find_neighbour(project, kind);
    Span stem = file_stem(project->path);
    bool is_embedded = neighbour && neighbour->is_embedded;
    bool is_wild = strcspn(stem.data, "*?\\") < stem.size;
    char *folder = neighbour ? file_folder_prefix(neighbour->name)
                   : is_wild ? text_printf("sounds/")
                             : text_printf("%.*s/", (int)stem.size, stem.data);
    char *file_name = text_printf("%s%s.%s", folder, name, kind == FILE_SONG ? "song" : "sfx");
    Document *document = NULL;
    if (is_embedded || check_free_on_disk(project, file_name, report)) {
        document = project_put(project, file_name, is_embedded, text);
        project_include(project, document);
    }
    free(file_name);
    free(folder);
    return document;
}

bool project_rename_sound(Project *project, Document *document, const char *name, Report *report) {
    Span stem = file_stem(document->name);
    char *file_name = text_printf("%.*s%s%s", (int)(stem.data - document->name), document->name,
                                  name, stem.data + stem.size);
    bool ok = check_name(project, name, document, report) &&
              (document->is_embedded || check_free_on_disk(project, file_name, report));
    if (ok) {
        uninclude(project, document);
        document_set_name(document, file_name);
        project_include(project, document);
    }
    free(file_name);
    return ok;
}

void project_delete_sound(Project *project, Document *document) {
    uninclude(project, document);
    document->exists = false;
    document->is_touched = true;
}

static int compare_sounds(const void *first, const void *second) {
    const Document *a = *(Document *const *)first, *b = *(Document *const *)second;
    int order = document_is(b, FILE_SONG) - document_is(a, FILE_SONG);
    return order ? order : strcmp(file_base_name(a->name), file_base_name(b->name));
}

SoundList project_list_sounds(const Project *project, FileKind kind) {
    SoundList list = {0};
    for (size_t i = 0; i < project->count; i++) {
        Document *document = project->documents[i];
        if (kind == FILE_DATA ? document_is_audible(document) : document_is(document, kind))
            *ARRAY_PUSH(list.items, list.count) = document;
    }
    if (list.count)
        qsort(list.items, list.count, sizeof(Document *), compare_sounds);
    return list;
}
