#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/cart.h"
#include "convert/font_bake.h"
#include "disk/overwrite.h"
#include "run/command.h"

enum { LANG = OPTION_ID_FIRST, SIZE, HEIGHT, NAME, CHARS, FACE, FORCE };
enum { SOURCE_SIZE_MAX = 256 << 20, DEFAULT_SIZE_PX = 12, FACE_INDEX_MAX = 0xffff };

static const CommandOption OPTIONS[] = {
    {"output", 'o', "OUT.font", "the font to write"},
    {"lang", LANG, "CODES", "bake for these languages, parted by commas (all)"},
    {"size", SIZE, "PIXELS", "the size of an outline font (12)"},
    {"height", HEIGHT, "PIXELS", "the height of a line (the glyphs' and one more)"},
    {"name", NAME, "NAME", "bake the rows that have NAME in their font column"},
    {"chars", CHARS, "TEXT", "add these characters, for text that is not in the table"},
    {"face", FACE, "N", "the font to take from a collection, from 0"},
    {"force", FORCE, NULL, "replace a file that Sprat did not write, or that has changed since"},
    {0},
};

typedef struct Job {
    Bake bake;
    Font font;
    const char *out_path, *codes;
    bool force;
} Job;

static bool read_option(Arguments *arguments, int id, Job *job) {
    const char *value = arguments->value;
    int64_t number = 0;
    bool ok = true;
    if (id == 'o') {
        job->out_path = value;
    } else if (id == FORCE) {
        job->force = true;
    } else if (id == LANG) {
        job->codes = value;
    } else if (id == CHARS) {
        job->bake.more_characters = value;
    } else if (id == NAME) {
        ok = strlen(value) < sizeof job->font.name &&
             !value[strspn(value,
                           "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
        if (ok)
            snprintf(job->font.name, sizeof job->font.name, "%s", value);
        else
            usage_error(arguments, "--name takes up to 63 letters, digits and underscores");
    } else if (id == FACE) {
        ok = arguments_int(arguments, 0, FACE_INDEX_MAX, &number);
        job->bake.face_index = (int)number;
    } else {
        ok = arguments_int(arguments, 1, id == SIZE ? FONT_GLYPH_SIZE_MAX : FONT_METRIC_MAX,
                           &number);
        *(id == SIZE ? &job->bake.size_px : &job->font.height) = (int)number;
    }
    return ok;
}

static bool choose_languages(Job *job, const StringTable *table, const char *path, Report *report) {
    for (Span rest = span_of(job->codes), code; rest.size;) {
        span_take_until(&rest, ',', &code);
        int index = table_language(table, code);
        if (index < 0)
            return report_error(report, where_file(path), "there is no column for '%.*s'",
                                SPAN_QUOTE(code));
        *ARRAY_PUSH(job->font.languages, job->font.language_count) = table->languages[index];
    }
    return true;
}

static void write_font(Job *job, const Catalog *catalog, Report *report) {
    Buffer notice = {0}, text = {0};
    if (font_bake(&job->bake, catalog, &job->font, &notice, report)) {
        font_write(&job->font, buffer_span(&notice), &text);
        if (!job->font.glyph_count)
            report_error(
                report, where_file(job->out_path),
                "it would have no glyphs; check --lang, --name and the table's font column");
        else if (output_write(job->out_path, &text, job->force, report))
            terminal_printf(stdout, "%s: %d glyphs, %zu bytes, in lines of %d pixels\n",
                            job->out_path, job->font.glyph_count, text.size, job->font.height);
    }
    buffer_free(&notice);
    buffer_free(&text);
}

static void bake(Job *job, char **paths, int count, Report *report) {
    FontSource *files = memory_new((size_t)count, sizeof *files);
    for (int i = 0; i < count; i++) {
        files[i].path = paths[i];
        file_read(paths[i], i ? SOURCE_SIZE_MAX : CART_SIZE_MAX, &files[i].bytes, report);
    }
    job->bake.sources = files + 1;
    job->bake.source_count = count - 1;
    Catalog catalog = {0};
    if (!report->error_count &&
        !table_add(&catalog.table, buffer_span(&files->bytes), where_file(*paths), report))
        table_report_no_header(where_file(*paths), report);
    if (!report->error_count && choose_languages(job, &catalog.table, *paths, report))
        write_font(job, &catalog, report);
    catalog_free(&catalog);
    for (int i = 0; i < count; i++)
        buffer_free(&files[i].bytes);
    free(files);
}

static int run(Arguments *arguments) {
    Job job = {{.size_px = DEFAULT_SIZE_PX, .more_characters = ""}, .out_path = "", .codes = ""};
    for (int id; (id = arguments_next(arguments)) != OPTION_END;)
        if (id == OPTION_BAD || !read_option(arguments, id, &job))
            return EXIT_USAGE;
    if (arguments->operand_count < 2)
        return usage_error(arguments, "name a string table and then at least one font");
    if (!span_ends_with(span_of(job.out_path), ".font"))
        return usage_error(arguments, "name the file to write with -o OUT.font");
    Report report = {0};
    if (overwrite_check(job.out_path, job.force, &report))
        bake(&job, arguments->operands, arguments->operand_count, &report);
    font_free(&job.font);
    return command_finish(&report, true);
}

const Command COMMAND_FONT = {
    "font", "TABLE.csv FONT... -o OUT.font",
    "Bake the glyphs that a string table uses into a small font.\n"
    "It reads BDF, PCF, TTF, OTF and WOFF. A glyph comes from the first font that has it.",
    OPTIONS, run};
