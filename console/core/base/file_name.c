#include "base/file_name.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

bool file_kind_is_source(FileKind kind) {
    return kind == FILE_LUA || kind == FILE_SOUND || kind == FILE_SONG || kind == FILE_PICO8;
}

bool file_kind_is_audio(FileKind kind) {
    return kind == FILE_SOUND || kind == FILE_SONG || kind == FILE_RECORDING;
}

bool file_ending_is_among(const char *name, const char *endings) {
    const char *own = strrchr(name, '.');
    Span rest = span_of(endings);
    for (Span ending; own && (ending = span_take_word(&rest)).size;)
        if (span_is(ending, own))
            return true;
    return false;
}

FileKind file_kind(const char *name) {
    static const struct {
        const char *endings;
        FileKind kind;
    } KINDS[] = {
        {".lua", FILE_LUA},
        {".sfx", FILE_SOUND},
        {".song", FILE_SONG},
        {".cart", FILE_CART},
        {".p8", FILE_PICO8},
        {".wav .flac .ogg .oga .opus .mp3 .mp2 .mp1 .m1a .aif .aiff .aifc .caf .wave .w64 .rf64 "
         ".bwf .au",
         FILE_RECORDING},
    };
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (file_ending_is_among(name, KINDS[i].endings))
            return KINDS[i].kind;
    return FILE_DATA;
}

bool cart_path_is_p8_png(const char *path) {
    return span_ends_with(span_of(path), ".p8.png");
}

bool cart_path_is_p8_rom(const char *path) {
    return span_ends_with(span_of(path), ".p8.rom");
}

bool cart_path_is_p8(const char *path) {
    return span_ends_with(span_of(path), ".p8") || cart_path_is_p8_png(path) ||
           cart_path_is_p8_rom(path);
}

bool cart_path_is_cartridge(const char *path) {
    return span_ends_with(span_of(path), ".cart.png");
}

bool file_is_cart(const char *name) {
    return file_kind(name) == FILE_CART || cart_path_is_p8(name) || cart_path_is_cartridge(name);
}

Span cart_path_stem(const char *path) {
    Span stem = file_stem(path);
    if (cart_path_is_cartridge(path) && span_ends_with(stem, ".cart"))
        stem.size -= strlen(".cart");
    else if (cart_path_is_p8(path) && span_ends_with(stem, ".p8"))
        stem.size -= strlen(".p8");
    return stem;
}

char *file_tidy_path(const char *path) {
    Buffer tidy = {0};
    while (*path) {
        Span step = {path, strcspn(path, "/\\")};
        if (step.size && !span_is(step, "."))
            buffer_printf(&tidy, "%s%.*s", tidy.size ? "/" : "", (int)step.size, step.data);
        path += step.size + (path[step.size] != '\0');
    }
    return tidy.data ? tidy.data : span_copy(span_of("."));
}

const char *file_base_name(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

Span file_stem(const char *name) {
    name = file_base_name(name);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? (Span){name, (size_t)(dot - name)} : span_of(name);
}

const char *file_ending(const char *name) {
    return file_base_name(name) + file_stem(name).size;
}

char *file_folder_prefix(const char *path) {
    const char *slash = strrchr(path, '/');
    return span_copy((Span){path, slash ? (size_t)(slash + 1 - path) : 0});
}

char *file_without_detours(const char *path) {
    char *tidy = file_tidy_path(path);
    for (char *up; (up = strstr(tidy, "/../"));) {
        char *step = up;
        while (step > tidy && step[-1] != '/')
            step--;
        memmove(step, up + strlen("/../"), strlen(up) - strlen("/../") + 1);
    }
    return tidy;
}
