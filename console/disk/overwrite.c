#include "disk/overwrite.h"

#include <string.h>

#include "decode/checksum.h"

/* Besides those that file_kind() knows. */
static const char KNOWN_ENDINGS[] =
    ".font .replay .store .rom .m4a .aac .wma .au .raw .pcm "
    ".mid .midi .mod .xm .it .s3m .rpp .dawproject .als .flp "
    ".png .apng .gif .jpg .jpeg .bmp .webp .avif .heic .tif .tiff .tga .svg .ico .ase .psd "
    ".mp4 .m4v .mov .mkv .webm .avi .ogv .mpg .mpeg .wmv .flv "
    ".html .htm .js .wasm .json .xml .csv .tsv .pdf .ttf .otf .bdf "
    ".zip .gz .tar .7z .exe .app .apk .love";

bool overwrite_is_safe(const char *path) {
    FileFacts facts = file_facts(path);
    /* A link may lead nowhere. */
    if (facts.type == FILE_IS_MISSING)
        return !file_exists(path);
    if (facts.type != FILE_IS_REGULAR)
        return facts.type == FILE_IS_STREAM;
    if (!facts.size)
        return true;
    int descriptor = descriptor_open(path, OPEN_TO_READ);
    if (descriptor < 0)
        return false;
    bool is_unchanged = checksum_holds_in(file_source(descriptor, (size_t)facts.size));
    descriptor_close(descriptor);
    return is_unchanged;
}

bool overwrite_check(const char *path, bool force, Report *report) {
    if (file_is_folder(path))
        return report_error(report, where_file(path),
                            "this is a folder; move it, or write somewhere else");
    return force || overwrite_is_safe(path) ||
           report_error(report, where_file(path),
                        "it exists, and may hold your work; write somewhere else, or replace it "
                        "with --force");
}

bool output_write(const char *path, Buffer *bytes, bool force, Report *report) {
    checksum_embed(bytes);
    return overwrite_check(path, force, report) && file_write(path, buffer_span(bytes), report);
}

bool output_commit(FileDraft *draft, bool force, Report *report) {
    if (file_stamp(0, draft->path) == draft->old_stamp ||
        overwrite_check(draft->path, force, report))
        return file_draft_commit(draft, report);
    file_draft_discard(draft);
    return false;
}

bool ending_is_known(const char *path) {
    return file_kind(path) != FILE_DATA || file_ending_is_among(path, KNOWN_ENDINGS);
}

bool ending_is_source(const char *path) {
    return file_is_cart(path) || file_kind_is_source(file_kind(path));
}

bool ending_fits(const char *path, const char *endings) {
    FileType type = file_facts(path).type;
    const char *ending = file_ending(path);
    /* The 2 of `take.2` says nothing of a format. */
    return !ending[strspn(ending, ".0123456789")] || file_ending_is_among(path, endings) ||
           (type != FILE_IS_MISSING && type != FILE_IS_REGULAR);
}
