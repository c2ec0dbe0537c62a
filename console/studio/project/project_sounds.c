#include "studio/project/project_sounds.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "studio/project/project_files.h"

enum { SOUND_NAME_MAX = 64 };

#define EIGHT_ROWS ".\n.\n.\n.\n.\n.\n.\n.\n"

Span blank_sound_text(FileKind kind) {
    if (kind == FILE_SOUND)
        return span_of("sprat sound 1\nrow_ms: 20\n\noff\n");
    return span_of(
        "sprat song 1\nbpm: 120\n\npattern a\n" EIGHT_ROWS EIGHT_ROWS EIGHT_ROWS EIGHT_ROWS);
}

/* Gives each song's and sound's index. Letter case is ignored, because some file systems ignore it.
 */
static NameIndex index_sounds(const Project *project) {
    NameIndex sounds = {.ignores_case = true};
    for (size_t i = 0; i < project->count; i++)
        if (document_is_audible(project->documents[i]))
            names_set(&sounds, file_stem(project->documents[i]->name), (int)i);
    return sounds;
}

const Document *project_find_master(const Project *project, Span name) {
    for (size_t i = 0; i < project->count; i++)
        if (document_is(project->documents[i], FILE_RECORDING) &&
            span_equal(file_stem(project->documents[i]->name), name))
            return project->documents[i];
    return NULL;
}

char *project_free_name(const Project *project, Span name) {
    NameIndex sounds = index_sounds(project);
    char *free_name = span_copy(name);
    while (name.size > 1 && isdigit((unsigned char)name.data[name.size - 1]))
        name.size--;
    for (int number = 2; names_find(&sounds, span_of(free_name)) >= 0; number++) {
        free(free_name);
        free_name = text_printf("%.*s%d", (int)name.size, name.data, number);
    }
    names_free(&sounds);
    return free_name;
}

static bool check_name(const Project *project, const char *name, FileKind kind,
                       const Document *renamed, Report *report) {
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
    const Document *recording =
        kind == FILE_RECORDING ? project_find_master(project, span_of(name)) : NULL;
    if (kind == FILE_RECORDING)
        return !recording ||
               report_error(report, where,
                            "the cart has the recording %s; delete that, or rename this one",
                            recording->name);
    NameIndex sounds = index_sounds(project);
    int other = names_find(&sounds, span_of(name));
    names_free(&sounds);
    return other < 0 || project->documents[other] == renamed ||
           report_error(report, where, "'%s' is taken by %s; choose another name", name,
                        project->documents[other]->name);
}

/* The first that is of the same kind, else any other song or sound, else any file. */
static const Document *find_neighbour(const Project *project, FileKind kind) {
    const Document *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < project->count; i++) {
        const Document *document = project->documents[i];
        const Record *record = project_on_disk(project, document->name, false);
        /* Only code and notes may lie outside the cart's folder. */
        if (kind == FILE_RECORDING && span_starts_with(span_of(document->name), "../"))
            continue;
        int score = document_is(document, kind) ? 3 : document_is_audible(document) ? 2 : 0;
        if (!score && document_is(document, FILE_LUA) && !(record && record->is_outside))
            score = 1;
        if (score > best_score) {
            best = document;
            best_score = score;
        }
    }
    return best;
}

bool project_check_audio_name(const Project *project, const char *name, FileKind kind,
                              Report *report) {
    return check_name(project, name, kind, NULL, report);
}

Document *project_add_audio(Project *project, const char *name, const char *ending, Span text,
                            Report *report) {
    char *base_name = text_printf("%s%s", name, ending);
    const Document *neighbour = find_neighbour(project, file_kind(base_name));
    Span stem = file_stem(project->path);
    bool is_embedded = neighbour && neighbour->is_embedded;
    bool is_unfit = stem.data[0] == '.' || strcspn(stem.data, "*?\\") < stem.size;
    char *folder = neighbour  ? file_folder_prefix(neighbour->name)
                   : is_unfit ? text_printf("sounds/")
                              : text_printf("%.*s/", (int)stem.size, stem.data);
    char *file_name = text_printf("%s%s", folder, base_name);
    Document *document = project_add_file(project, file_name, is_embedded, text, report);
    free(file_name);
    free(folder);
    free(base_name);
    return document;
}

Document *project_add_sound(Project *project, FileKind kind, const char *name, Span text,
                            Report *report) {
    return project_check_audio_name(project, name, kind, report)
               ? project_add_audio(project, name, kind == FILE_SONG ? ".song" : ".sfx", text,
                                   report)
               : NULL;
}

bool project_rename_sound(Project *project, Document *document, const char *name, Report *report) {
    Span stem = file_stem(document->name);
    char *file_name = text_printf("%.*s%s%s", (int)(stem.data - document->name), document->name,
                                  name, stem.data + stem.size);
    bool ok = check_name(project, name, document->file_kind, document, report) &&
              project_rename_file(project, document, file_name, report);
    free(file_name);
    return ok;
}

typedef struct ListedSound {
    Document *document;
    const char *base_name;
} ListedSound;

static int compare_sounds(const void *first, const void *second) {
    const ListedSound *a = first, *b = second;
    int order = (b->document->file_kind == FILE_SONG) - (a->document->file_kind == FILE_SONG);
    return order ? order : strcmp(a->base_name, b->base_name);
}

SoundList project_list_sounds(const Project *project, FileKind kind) {
    ListedSound *sounds = memory_new(project->count, sizeof *sounds);
    size_t count = 0;
    for (size_t i = 0; i < project->count; i++) {
        Document *document = project->documents[i];
        if (kind == FILE_DATA ? document_is_audible(document) : document_is(document, kind))
            sounds[count++] = (ListedSound){document, file_base_name(document->name)};
    }
    qsort(sounds, count, sizeof *sounds, compare_sounds);
    SoundList list = {0};
    for (size_t i = 0; i < count; i++)
        *ARRAY_PUSH(list.items, list.count) = sounds[i].document;
    free(sounds);
    return list;
}
