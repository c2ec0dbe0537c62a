#include <stdlib.h>
#include <string.h>

#include "disk/templates.h"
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

enum { TEMPLATE = OPTION_ID_FIRST };

static const CommandOption OPTIONS[] = {
    {"template", TEMPLATE, "KIND", "empty, arcade, platformer, top-down or puzzle (arcade)"},
    {0},
};

static bool write_for_editors(const char *cart_path, Report *report) {
    char *folder = file_folder_prefix(cart_path);
    char *own = text_printf("%s.sprat", folder), *stubs_path = text_printf("%s/api.lua", own);
    char *settings_path = text_printf("%s.luarc.json", folder);
    Buffer stubs = {0};
    reference_write_stubs(&stubs);
    bool ok =
        file_make_folder(own, report) && file_write(stubs_path, buffer_span(&stubs), report) &&
        (file_exists(settings_path) || file_write(settings_path, span_of(EDITOR_SETTINGS), report));
    buffer_free(&stubs);
    free(settings_path);
    free(stubs_path);
    free(own);
    free(folder);
    return ok;
}

static int run(Arguments *arguments) {
    const char *kind = "arcade";
    for (int id; (id = arguments_next(arguments)) != OPTION_END; kind = arguments->value)
        if (id == OPTION_BAD)
            return EXIT_USAGE;
    const Template *template = TEMPLATES;
    while (template <TEMPLATES + TEMPLATE_COUNT && !span_is(span_of(kind), template->name))
        template ++;
    if (template == TEMPLATES + TEMPLATE_COUNT)
        return usage_error(arguments, "--template takes %s", OPTIONS[0].help);
    if (arguments->operand_count != 1)
        return usage_error(arguments, "give one name, in quotes if it has spaces");
    const char *name = arguments->operands[0];
    char *path = text_printf("%s%s", name, file_kind(name) == FILE_CART ? "" : ".cart"),
         *code_path = NULL;
    Report report = {0};
    int status = template_takes_name(path) ? EXIT_OK : usage_error(arguments, TEMPLATE_NAME_RULE);
    if (!status && template_write(template, path, &code_path, &report) &&
        write_for_editors(path, &report))
        terminal_printf(stdout, "%s is ready for 'sprat run'. Its code is in %s.\n", path,
                        code_path);
    free(code_path);
    free(path);
    return status ? status : command_finish(&report, true);
}

const Command COMMAND_NEW = {
    "new", "NAME",
    "Start a cart: a small game to change into your own.\n"
    "It writes NAME.cart, a folder with its other files, and, for editors that use\n"
    "lua-language-server, .sprat/api.lua and .luarc.json. An existing .luarc.json is kept.",
    OPTIONS, run};
