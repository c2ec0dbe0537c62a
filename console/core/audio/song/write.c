/* Both the song and a fresh reading of its original text are spelt out as lines in one standard
   way. Where a line's spelling is the same in both, the original line is kept. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/file.h"
#include "audio/song/settings.h"
#include "base/lines.h"
#include "base/memory.h"

enum { CELL_WIDTH = 18 };

typedef struct Item {
    char *text;
    int line;         /* in the original, or 0 */
    bool opens_block; /* so a new one gets a blank line above it */
} Item;

typedef struct Items {
    Item *items;
    size_t count;
} Items;

typedef struct SourceLine {
    Span text, ending;
    const char *spelling; /* NULL for a comment, a blank line or an unknown key */
    bool survives, written;
} SourceLine;

typedef struct Source {
    SourceLine *lines; /* from index 1 */
    int last, signature;
    Span newline;
    bool line_open; /* the last line written had no ending */
} Source;

static void add_item(Items *items, char *text, int line, bool opens_block) {
    Item *item = ARRAY_PUSH(items->items, items->count);
    item->text = text;
    item->line = line;
    item->opens_block = opens_block;
}

static void free_items(Items *items) {
    for (size_t i = 0; i < items->count; i++)
        free(items->items[i].text);
    free(items->items);
}

static int compare_lines(const void *a, const void *b) {
    return ((const Item *)a)->line - ((const Item *)b)->line;
}

static char *spell_setting(const Setting *setting, const void *owner) {
    Buffer text = {0};
    buffer_printf(&text, "%s: ", setting->key);
    setting_write(setting, owner, &text);
    return text.data;
}

/* Those from the file come first and in its order, then new ones that are not at their default. */
static void list_settings(Items *items, const Setting *table, const void *owner,
                          const void *defaults, const int *lines) {
    size_t first = items->count;
    for (int is_new = 0; is_new < 2; is_new++) {
        for (const Setting *setting = table; setting->key; setting++) {
            int line = lines[setting - table];
            if (is_new != !line)
                continue;
            char *text = spell_setting(setting, owner), *usual = spell_setting(setting, defaults);
            if (line ? !span_ends_with(span_of(text), ": ") : strcmp(text, usual) != 0)
                add_item(items, text, line, false);
            else
                free(text);
            free(usual);
        }
        if (!is_new && items->count > first)
            qsort(items->items + first, items->count - first, sizeof(Item), compare_lines);
    }
}

static char *spell_row(const Row *row, const Song *song, int channel_count) {
    Buffer text = {0};
    for (int c = 0; c < channel_count; c++) {
        size_t start = text.size;
        cell_write(&row->cells[c], song, &text);
        int width = (int)(text.size - start);
        if (c + 1 < channel_count)
            buffer_printf(&text, "%*s| ", width < CELL_WIDTH ? CELL_WIDTH - width : 1, "");
    }
    return text.data;
}

static int channels_written(const Row *row) {
    int count = SONG_CHANNELS;
    for (const Cell *cell; count > 1; count--) {
        cell = &row->cells[count - 1];
        if (cell->note || cell->has_instrument || cell->has_volume || cell->effect)
            break;
    }
    return count;
}

static void list_pattern(Items *items, const Song *song, const Pattern *pattern) {
    bool headed = pattern->name[0] || pattern->line || pattern != song->patterns;
    if (headed)
        add_item(items,
                 text_printf("%s%s%s", song->is_sound ? "variant" : "pattern",
                             pattern->name[0] ? " " : "", pattern->name),
                 pattern->line, true);
    for (const Row *row = pattern->rows; row < pattern->rows + pattern->row_count; row++) {
        bool opens = !headed && row == pattern->rows && !row->line;
        if (row->cue)
            add_item(items, text_printf("cue %s", song->cues[row->cue - 1]), row->cue_line, opens);
        add_item(items, spell_row(row, song, channels_written(row)), row->line, opens && !row->cue);
    }
}

static int first_line(const Pattern *pattern) {
    return pattern->line ? pattern->line : pattern->rows[0].line;
}

/* Instruments and patterns each keep their own order, and interleave as they did in the file. */
static void list_blocks(Items *items, const Song *song) {
    for (size_t i = 0, p = 0; i < song->instrument_count || p < song->pattern_count;) {
        if (p < song->pattern_count &&
            (i == song->instrument_count ||
             first_line(&song->patterns[p]) < song->instruments[i].line)) {
            list_pattern(items, song, &song->patterns[p++]);
            continue;
        }
        const Instrument *instrument = &song->instruments[i++];
        add_item(items, text_printf("instrument %s", instrument->name), instrument->line, true);
        list_settings(items, INSTRUMENT_SETTINGS, instrument, instrument_defaults(),
                      instrument->setting_lines);
    }
}

static bool needs_header(const Item *setting) {
    Span key, value;
    line_split_setting(span_of(setting->text), &key, &value);
    return !setting->line || setting_find(INSTRUMENT_SETTINGS, key);
}

/* A file's setting that stood among the blocks stays there, unless it is one that an instrument
   would take as its own and an instrument now precedes it. */
static Items list_items(const Song *song) {
    Items settings = {0}, blocks = {0}, all = {0};
    Song *defaults = song_new(song->is_sound);
    list_settings(&settings, SONG_SETTINGS, song, defaults, song->setting_lines);
    song_free(defaults);
    list_blocks(&blocks, song);

    int body_line = INT_MAX;
    for (size_t b = 0; b < blocks.count; b++)
        if (blocks.items[b].line && blocks.items[b].line < body_line)
            body_line = blocks.items[b].line;
    bool in_instrument = false;
    for (size_t b = 0; b <= blocks.count; b++) {
        int line = b < blocks.count ? blocks.items[b].line : INT_MAX;
        for (Item *item = settings.items; item < settings.items + settings.count; item++) {
            if (!item->text || item->line >= (b ? line : body_line))
                continue;
            bool misread = in_instrument && needs_header(item);
            add_item(&all, item->text, item->line, false);
            if (misread) {
                Item moved = all.items[all.count - 1];
                memmove(all.items + 1, all.items, (all.count - 1) * sizeof(Item));
                all.items[0] = moved;
            }
            item->text = NULL;
        }
        if (b < blocks.count) {
            Item block = blocks.items[b];
            add_item(&all, block.text, block.line, block.opens_block);
            in_instrument = span_starts_with(span_of(block.text), "instrument ") ||
                            (in_instrument && !block.opens_block && strstr(block.text, ": "));
        }
    }
    free(settings.items);
    free(blocks.items);
    return all;
}

static Source split_source(Span original) {
    Source source = {.newline = span_of("\n")};
    size_t count = 0;
    ARRAY_PUSH(source.lines, count)->written = true;
    Lines lines = lines_of(original, where_file(""));
    for (Span text; lines_next(&lines, &text);) {
        const char *end = text.data + text.size;
        SourceLine *line = ARRAY_PUSH(source.lines, count);
        *line = (SourceLine){.text = text, .ending = {end, (size_t)(lines.rest.data - end)}};
        if (!source.signature && span_strip_comment(text).size) {
            source.signature = lines.where.line;
            source.newline = line->ending;
        }
    }
    source.last = (int)count - 1;
    return source;
}

static void write_line(Source *source, Span text, Span comment, Span ending, Buffer *out) {
    if (source->line_open)
        buffer_append_span(out, source->newline);
    buffer_append_span(out, text);
    buffer_append_span(out, comment);
    buffer_append_span(out, ending);
    source->line_open = ending.size == 0;
}

/* The comment with the spaces before it, or nothing. */
static Span trailing_comment(Span line) {
    Span rest = span_comment(line);
    return span_trim(rest).size ? rest : span_of("");
}

/* Writes the comments that stand above a line, including those of lines since removed. */
static void write_above(Source *source, int line, Buffer *out) {
    int first = line;
    while (!source->lines[first - 1].survives && !source->lines[first - 1].written)
        first--;
    for (SourceLine *above = source->lines + first; above < source->lines + line; above++) {
        Span text = above->spelling ? span_trim(trailing_comment(above->text)) : above->text;
        if (!above->spelling || text.size)
            write_line(source, text, span_of(""), above->ending, out);
        above->written = true;
    }
}

static void write_item(Source *source, const Item *item, Buffer *out) {
    Span none = span_of("");
    SourceLine *line = &source->lines[item->line <= source->last ? item->line : 0];
    if (line->written || !line->spelling) {
        if (item->opens_block)
            write_line(source, none, none, source->newline, out);
        write_line(source, span_of(item->text), none, source->newline, out);
        return;
    }
    write_above(source, item->line, out);
    if (strcmp(item->text, line->spelling) == 0)
        write_line(source, line->text, none, line->ending, out);
    else
        write_line(source, span_of(item->text), trailing_comment(line->text), line->ending, out);
    line->written = true;
}

void song_write(const Song *song, Span original, Buffer *out) {
    Report ignored = {0};
    Song *old =
        original.size ? song_parse(original, where_file(""), song->is_sound, &ignored) : NULL;
    report_free(&ignored);
    Source source = split_source(old ? original : span_of(""));
    Items old_items = old ? list_items(old) : (Items){0}, items = list_items(song);
    for (size_t i = 0; i < old_items.count; i++)
        source.lines[old_items.items[i].line].spelling = old_items.items[i].text;
    for (size_t i = 0; i < items.count; i++)
        if (items.items[i].line <= source.last)
            source.lines[items.items[i].line].survives = true;

    if (old) {
        buffer_append(out, original.data, (size_t)(source.lines[1].text.data - original.data));
        write_above(&source, source.signature + 1, out);
    } else {
        buffer_printf(out, "sprat %s %d\n", song->is_sound ? "sound" : "song", SONG_FORMAT_VERSION);
    }
    for (size_t i = 0; i < items.count; i++)
        write_item(&source, &items.items[i], out);
    write_above(&source, source.last + 1, out);
    free_items(&items);
    free_items(&old_items);
    free(source.lines);
    song_free(old);
}
