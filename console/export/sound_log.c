#include "export/sound_log.h"

#include <stddef.h>
#include <string.h>

/* A numbered sound's few changing bytes should not cost all of its memory in every frame. */
enum { PIECE_SIZE = 64 };

typedef struct Change {
    uint32_t offset, size; /* within the link; a size of 0 ends an entry's changes */
} Change;

void sound_log_add(SoundLog *log, SoundEntry entry) {
    buffer_append(&log->entries, &entry, sizeof entry);
}

static void add_changes(SoundLog *log, const MixerLink *link, const void *start, size_t size) {
    size_t first = (size_t)((const char *)start - (const char *)link);
    for (size_t at = first; at < first + size; at += PIECE_SIZE) {
        Change change = {(uint32_t)at, (uint32_t)(first + size - at < PIECE_SIZE ? first + size - at
                                                                                 : PIECE_SIZE)};
        char *known = (char *)&log->link + at;
        if (memcmp(known, (const char *)link + at, change.size) == 0)
            continue;
        buffer_append(&log->entries, &change, sizeof change);
        buffer_append(&log->entries, memcpy(known, (const char *)link + at, change.size),
                      change.size);
    }
}

static void take_commands(MixerLink *link) {
    link->command_count = 0;
    if (link->numbered.in_use)
        link->numbered.command_count = link->numbered.pcm_count = 0;
}

void sound_log_add_commands(SoundLog *log, MixerLink *link) {
    sound_log_add(log, (SoundEntry){SOUND_LOG_COMMANDS, 0});
    add_changes(log, link, link->commands, (size_t)link->command_count * sizeof *link->commands);
    add_changes(log, link, &link->command_count,
                offsetof(MixerLink, status) - offsetof(MixerLink, command_count));
    buffer_append(&log->entries, &(Change){0}, sizeof(Change));
    take_commands(link);
    take_commands(&log->link);
}

void sound_log_rewind(SoundLog *log) {
    memset(&log->link, 0, sizeof log->link);
    log->read_size = 0;
}

static void take(SoundLog *log, void *out, size_t size) {
    memcpy(out, log->entries.data + log->read_size, size);
    log->read_size += size;
}

SoundEntry sound_log_next(SoundLog *log) {
    SoundEntry entry = {SOUND_LOG_END, 0};
    take_commands(&log->link);
    if (log->read_size < log->entries.size)
        take(log, &entry, sizeof entry);
    for (Change change = {0, entry.kind == SOUND_LOG_COMMANDS}; change.size;) {
        take(log, &change, sizeof change);
        take(log, (char *)&log->link + change.offset, change.size);
    }
    return entry;
}
