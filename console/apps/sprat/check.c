#include <stdio.h>

#include "audio/song/file.h"
#include "cart/p8/p8.h"
#include "cart/strings.h"
#include "disk/cart_check.h"
#include "disk/cart_file.h"
#include "disk/masters.h"
#include "disk/sound_file.h"
#include "os/file.h"
#include "run/command.h"
#include "script/lint.h"
#include "script/script.h"
#include "session/load_sounds.h"

static void check_weight(const Cart *cart, Buffer *remark, Report *report) {
    P8Weight weight = p8_weigh_code(cart);
    if (weight.tokens > PICO8_TOKENS_MAX || weight.characters > PICO8_CHARACTERS_MAX)
        report_warning(report, where_file(cart->path),
                       "the code has %d tokens and %d characters; PICO-8 itself allows %d and %d",
                       weight.tokens, weight.characters, PICO8_TOKENS_MAX, PICO8_CHARACTERS_MAX);
    if (weight.packed_size > P8_PACKED_SIZE_MAX)
        report_warning(report, where_file(cart->path),
                       "the code compresses to %d bytes; a .p8.png holds %d", weight.packed_size,
                       P8_PACKED_SIZE_MAX);
    buffer_printf(remark, " (%d of %d tokens; %d of %d bytes compressed)", weight.tokens,
                  PICO8_TOKENS_MAX, weight.packed_size, P8_PACKED_SIZE_MAX);
}

static void check_cart(const char *path, Buffer *remark, Report *report) {
    Cart *cart = cart_open(path, report);
    if (!cart)
        return;
    cart_check(cart, report);
    lint_cart(cart, report);
    if (cart->format != FORMAT_CART)
        check_weight(cart, remark, report);
    masters_check(cart, report);
    cart_free(cart);
}

static void check_lua(const char *path, Report *report) {
    Buffer code = {0};
    if (file_read(path, CART_SIZE_MAX, &code, report))
        script_check_file(buffer_span(&code), path, report);
    buffer_free(&code);
}

static void check_text(const char *path, Report *report) {
    Buffer bytes = {0};
    Catalog catalog = {0};
    if (file_read(path, CART_SIZE_MAX, &bytes, report) &&
        !catalog_add(&catalog, path, buffer_span(&bytes), where_file(path), report))
        table_report_no_header(where_file(path), report);
    table_finish(&catalog.table, report);
    catalog_check_translations(&catalog, report);
    catalog_free(&catalog);
    buffer_free(&bytes);
}

static void check_instrument(const char *path, Report *report) {
    Buffer text = {0};
    if (file_read(path, INSTRUMENT_FILE_SIZE_MAX, &text, report))
        instrument_parse(buffer_span(&text), path, &(Instrument){0}, report);
    buffer_free(&text);
}

static void check_file(const char *path, Buffer *remark, Report *report) {
    FileKind kind = file_kind(path);
    if (kind == FILE_LUA)
        check_lua(path, report);
    else if (file_kind_is_audio(kind))
        sound_file_check(path, report);
    else if (file_ending_is_among(path, INSTRUMENT_FILE_ENDING))
        check_instrument(path, report);
    else if (table_may_be_named(path) || span_ends_with(span_of(path), ".font"))
        check_text(path, report);
    else
        check_cart(path, remark, report);
}

static int run(Arguments *arguments) {
    if (!arguments_only_operands(arguments))
        return EXIT_USAGE;
    if (!arguments->operand_count)
        return usage_error(arguments, "name at least one cart, song, sound or Lua file");
    int code = EXIT_OK;
    for (int i = 0; i < arguments->operand_count; i++) {
        Report report = {0};
        Buffer remark = {0};
        check_file(arguments->operands[i], &remark, &report);
        if (!report.error_count && !report.warning_count)
            terminal_printf(stdout, "%s: ok%s\n", arguments->operands[i], buffer_text(&remark));
        buffer_free(&remark);
        if (command_finish(&report, true) != EXIT_OK)
            code = EXIT_FAULT;
    }
    return code;
}

const Command COMMAND_CHECK = {"check", "FILE...",
                               "List every error and warning, without running anything.\n"
                               "It takes carts, songs, sounds, instruments, Lua, string tables and "
                               "fonts.\nWarnings alone exit 0.",
                               NULL, run};
