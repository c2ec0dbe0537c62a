#include "disk/sound_file.h"

#include "audio/song/file.h"
#include "os/file.h"

/* The file borrows `path`, and owns its bytes whatever the result. */
static bool read_file(const char *path, CartFile *file, Report *report) {
    *file = (CartFile){.name = (char *)path, .path = (char *)path, .kind = file_kind(path)};
    if (!file_kind_is_audio(file->kind))
        return report_error(
            report, where_file(path),
            "this is not a sound; name a .song, a .sfx or a recording such as a .wav");
    return file_read(path, file->kind == FILE_RECORDING ? CART_SIZE_MAX : SONG_FILE_SIZE_MAX,
                     &file->bytes, report);
}

SoundBank *sound_file_load(const char *path, Report *report) {
    CartFile file;
    SoundBank *bank = read_file(path, &file, report) ? sounds_load_alone(&file, report) : NULL;
    buffer_free(&file.bytes);
    return bank;
}

void sound_file_check(const char *path, Report *report) {
    CartFile file;
    if (read_file(path, &file, report))
        sounds_check(&(Cart){.path = (char *)path, .files = &file, .file_count = 1}, report);
    buffer_free(&file.bytes);
}

bool sound_file_describe(const char *path, Buffer *out, Report *report) {
    CartFile file;
    bool ok = read_file(path, &file, report) && sound_describe(&file, out, report);
    buffer_free(&file.bytes);
    return ok;
}
