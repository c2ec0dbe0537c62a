/* A cart's songs and sounds: their names, and where their files go. */
#pragma once

#include "studio/project/project.h"

/* What a new FILE_SONG or FILE_SOUND starts as. */
Span blank_sound_text(FileKind kind);

/* The recording that plays in that song's or sound's place, or NULL. */
const Document *project_find_master(const Project *project, Span name);
/* `name`, or that with the first number that makes it free. Release with free(). */
char *project_free_name(const Project *project, Span name);

/* Reports a name that is taken, or that `sfx` or a file could not have. A recording may share its
   name with a song or sound, but not with another recording. */
bool project_check_audio_name(const Project *project, const char *name, FileKind kind,
                              Report *report);
/* For a name that has passed that. The file goes where the cart keeps its others. */
Document *project_add_audio(Project *project, const char *name, const char *ending, Span text,
                            Report *report);

/* Both report a name that is taken, or that `sfx` or a file could not have. A new file goes where
   the cart keeps its others. */
Document *project_add_sound(Project *project, FileKind kind, const char *name, Span text,
                            Report *report);
bool project_rename_sound(Project *project, Document *document, const char *name, Report *report);

typedef struct SoundList {
    Document **items;
    size_t count;
} SoundList;

/* Songs and then sounds, each by name. `kind` may be FILE_DATA for both, or FILE_RECORDING. Release
   `items` with free(). */
SoundList project_list_sounds(const Project *project, FileKind kind);
