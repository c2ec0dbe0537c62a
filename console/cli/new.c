#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/hash.h"
#include "base/memory.h"
#include "cli/command.h"
#include "disk/file.h"
#include "project/cart.h"
#include "project/starter.h"
#include "script/reference.h"

static const char EDITOR_SETTINGS[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.4\",\n"
    "  \"runtime.builtin\": { \"io\": \"disable\", \"os\": \"disable\", \"debug\": \"disable\" },\n"
    "  \"workspace.library\": [\".sprat\"],\n"
    "  \"diagnostics.globals\": [\"_init\", \"_update\", \"_update60\", \"_draw\"]\n"
    "}\n";

typedef struct NewFile {
    char *path;
    Span text;
} NewFile;

/* "Pêche 2" gives "peche-2". A title with letters that an id cannot hold gets a number too, so
   that two such carts do not share their save data. */
static void write_id(const char *title, Buffer *id) {
    utf8proc_uint8_t *plain;
    utf8proc_map((const utf8proc_uint8_t *)title, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD);
    bool lost_letters = false, after_gap = false;
    for (const utf8proc_uint8_t *letter = plain; *letter; letter++) {
        bool fits = id->size < CART_ID_MAX - 8, is_plain = isalnum(*letter) || *letter == '_';
        if (fits && is_plain)
            buffer_printf(id, "%s%c", after_gap && id->size ? "-" : "", *letter);
        lost_letters |= !fits || *letter > 127;
        after_gap = !is_plain;
    }
    if (lost_letters || !id->size)
        buffer_printf(id, "%s-%04x", id->size ? "" : "game",
                      (unsigned)(hash_bytes(0, span_of(title)) & 0xffff));
    free(plain);
}

static bool write_file(const NewFile *file, Report *report) {
    char *folder = file_folder_prefix(file->path);
    bool ok = (!*folder || file_make_folder(folder, report)) &&
              file_write(file->path, file->text, report);
    free(folder);
    return ok;
}

static void create(const char *folder, const char *title, Report *report) {
    Buffer id = {0}, cart = {0}, stubs = {0};
    write_id(title, &id);
    starter_write_cart(title, id.data, &cart);
    reference_write_stubs(&stubs);
    enum { CART, CODE, SOUND, STUBS, SETTINGS };
    NewFile files[] = {
        [CART] = {text_printf("%s%s.cart", folder, title), buffer_span(&cart)},
        [CODE] = {text_printf("%s%s/main.lua", folder, id.data), span_of(STARTER_CODE)},
        [SOUND] = {text_printf("%s%s/gulp.sfx", folder, id.data), span_of(STARTER_SOUND)},
        [STUBS] = {text_printf("%s.sprat/api.lua", folder), buffer_span(&stubs)},
        [SETTINGS] = {text_printf("%s.luarc.json", folder), span_of(EDITOR_SETTINGS)},
    };
    bool ok = true;
    for (int i = CART; ok && i <= SOUND; i++)
        if (file_exists(files[i].path))
            ok = report_error(report, where_file(files[i].path),
                              "this exists already; choose another name");
    /* The cart comes last, so that a failure leaves none that cannot run. */
    for (int i = file_exists(files[SETTINGS].path) ? STUBS : SETTINGS; ok && i >= CART; i--)
        ok = write_file(&files[i], report);
    if (ok)
        printf("%s is ready for 'sprat run'. Its code is in %s.\n", files[CART].path,
               files[CODE].path);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        free(files[i].path);
    buffer_free(&id);
    buffer_free(&cart);
    buffer_free(&stubs);
}

static int run(Arguments *arguments) {
    if (!arguments_only_operands(arguments))
        return EXIT_USAGE;
    if (arguments->operand_count != 1)
        return usage_error(arguments, "give one name, in quotes if it has spaces");
    const char *path = arguments->operands[0], *base = file_base_name(path);
    Span name = file_kind(base) == FILE_CART ? file_stem(base) : span_of(base);
    if (strspn(base, ". ") >= name.size || strpbrk(base, "\r\n") ||
        span_utf8_size(name) < name.size)
        return usage_error(arguments, "a name is one line of UTF-8 text, such as 'pond'");
    char *folder = file_folder_prefix(path), *title = span_copy(name);
    Report report = {0};
    create(folder, title, &report);
    free(folder);
    free(title);
    return command_finish(&report, true);
}

const Command COMMAND_NEW = {
    "new", "NAME",
    "Start a cart: a small game to change into your own.\n"
    "It writes NAME.cart, a folder with its code and sound, and, for editors that use\n"
    "lua-language-server, .sprat/api.lua and .luarc.json. An existing .luarc.json is kept.",
    NULL, run};
