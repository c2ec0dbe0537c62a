#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/cart.h"
#include "cart/starter.h"
#include "disk/cart_id.h"
#include "os/file.h"
#include "run/command.h"
#include "script/api/reference.h"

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

static bool write_file(const NewFile *file, Report *report) {
    char *folder = file_folder_prefix(file->path);
    bool ok = (!*folder || file_make_folder(folder, report)) &&
              file_write(file->path, file->text, report);
    free(folder);
    return ok;
}

static void create(const char *folder, const char *title, Report *report) {
    Buffer inner = {0}, cart = {0}, stubs = {0};
    cart_id_from_title(title, &inner);
    char *id = cart_new_id(title);
    starter_write_cart(title, id, inner.data, &cart);
    free(id);
    reference_write_stubs(&stubs);
    enum { CART, CODE, SOUND, STUBS, SETTINGS };
    NewFile files[] = {
        [CART] = {text_printf("%s%s.cart", folder, title), buffer_span(&cart)},
        [CODE] = {text_printf("%s%s/main.lua", folder, inner.data), span_of(STARTER_CODE)},
        [SOUND] = {text_printf("%s%s/gulp.sfx", folder, inner.data), span_of(STARTER_SOUND)},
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
        terminal_printf(stdout, "%s is ready for 'sprat run'. Its code is in %s.\n",
                        files[CART].path, files[CODE].path);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        free(files[i].path);
    buffer_free(&inner);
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
