/* Both the song and a fresh reading of its original text are spelt out as lines in one standard
   way. Where a line's spelling is the same in both, the original line is kept. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/file.h"
#include "audio/song/settings.h"
#include "audio/song/validate.h"
#include "base/lines.h"
#include "base/maths.h"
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

/* To an earlier place. */
static void move_item(Items *items, size_t from, size_t to) {
    Item moved = items->items[from];
    memmove(items->items + to + 1, items->items + to, (from - to) * sizeof(Item));
    items->items[to] = moved;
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
            if (is_new != !line || (is_new && setting_is_same(setting, owner, defaults)))
                continue;
            char *text = spell_setting(setting, owner);
            if (is_new || !span_ends_with(span_of(text), ": "))
                add_item(items, text, line, false);
            else
                free(text);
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
        if (c + 1 == channel_count)
            break;
        size_t gap = (size_t)int_max(1, CELL_WIDTH - (int)(text.size - start));
        memset(buffer_extend(&text, gap), ' ', gap);
        buffer_append_text(&text, "| ");
    }
    return text.data;
}

static int channels_written(const Row *row) {
    int count = SONG_CHANNELS;
    while (count > 1 && cell_is_empty(&row->cells[count - 1]))
        count--;
    return count;
}

/* The tempo and cue above a row keep the order that they had. */
static void list_marks(Items *items, const Song *song, const Row *row) {
    const TempoChange *tempo = &row->tempo;
    size_t cue_place = items->count;
    if (tempo->bpm > 0)
        add_item(items, text_printf("tempo %.12g", tempo->bpm), tempo->line, false);
    if (tempo->ramp_rows)
        add_item(items, text_printf("tempo %.12g over %d", tempo->ramp_bpm, tempo->ramp_rows),
                 tempo->ramp_line, false);
    if (!row->cue)
        return;
    while (cue_place < items->count && items->items[cue_place].line < row->cue_line)
        cue_place++;
    add_item(items, text_printf("cue %s", song->cues[row->cue - 1]), row->cue_line, false);
    move_item(items, items->count - 1, cue_place);
}

/* A pattern's setting that stood among its rows stays there. */
static void list_pattern_settings(Items *items, const Pattern *pattern, size_t first_row) {
    size_t first_setting = items->count;
    list_settings(items, PATTERN_SETTINGS, pattern, &(Pattern){0}, pattern->setting_lines);
    for (size_t i = first_setting; i < items->count; i++) {
        size_t place = first_row;
        while (place < i && items->items[place].line &&
               items->items[place].line < items->items[i].line)
            place++;
        first_row += !items->items[i].line;
        move_item(items, i, place);
    }
}

static void list_pattern(Items *items, const Song *song, const Pattern *pattern) {
    bool headed = pattern->name[0] || pattern->line || pattern != song->patterns;
    if (headed)
        add_item(items,
                 text_printf("%s%s%s", song_pattern_word(song), pattern->name[0] ? " " : "",
                             pattern->name),
                 pattern->line, true);
    size_t first_row = items->count;
    for (const Row *row = pattern->rows; row < pattern->rows + pattern->row_count; row++) {
        list_marks(items, song, row);
        add_item(items, spell_row(row, song, channels_written(row)), row->line, false);
    }
    if (!headed && first_row < items->count)
        items->items[first_row].opens_block = !pattern->rows[0].line;
    list_pattern_settings(items, pattern, first_row);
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

/* What the line above belongs to. */
typedef enum Block { IN_HEADER, IN_INSTRUMENT, IN_FIRST_PATTERN, UNDER_HEADING, UNDER_ROW } Block;

static Block block_after(Block block, const Item *item, bool *has_pattern) {
    Span text = span_of(item->text);
    bool had_pattern = *has_pattern, is_setting = strstr(item->text, ": ");
    if (span_starts_with(text, "instrument "))
        return IN_INSTRUMENT;
    *has_pattern |= !is_setting;
    if (span_starts_with(text, "pattern "))
        return had_pattern ? UNDER_HEADING : IN_FIRST_PATTERN;
    if (is_setting || block == IN_FIRST_PATTERN)
        return block;
    if (block == IN_HEADER || block == IN_INSTRUMENT)
        return IN_HEADER;
    return span_starts_with(text, "cue ") ? block : UNDER_ROW;
}

static bool would_be_misread(const Item *setting, Block block, int version) {
    Span key, value;
    line_split_setting(span_of(setting->text), &key, &value);
    if (block == IN_INSTRUMENT)
        return !setting->line || setting_find(INSTRUMENT_SETTINGS, key);
    return block != IN_HEADER && setting_find(PATTERN_SETTINGS, key) &&
           (version > 1 || block == UNDER_HEADING);
}

/* A file's setting that stood among the blocks stays there, unless the instrument or pattern that
   now precedes it would take it as its own. */
static Items list_items(const Song *song, int version) {
    Items settings = {0}, blocks = {0}, all = {0};
    Song *defaults = song_new(song->is_sound);
    list_settings(&settings, SONG_SETTINGS, song, defaults, song->setting_lines);
    song_free(defaults);
    list_blocks(&blocks, song);

    int body_line = INT_MAX;
    for (size_t b = 0; b < blocks.count; b++)
        if (blocks.items[b].line && blocks.items[b].line < body_line)
            body_line = blocks.items[b].line;
    Block above = IN_HEADER;
    bool has_pattern = false;
    for (size_t b = 0; b <= blocks.count; b++) {
        int line = b < blocks.count ? blocks.items[b].line : INT_MAX;
        for (Item *item = settings.items; item < settings.items + settings.count; item++) {
            if (!item->text || item->line >= (b ? line : body_line))
                continue;
            bool misread = would_be_misread(item, above, version);
            add_item(&all, item->text, item->line, false);
            if (misread)
                move_item(&all, all.count - 1, 0);
            item->text = NULL;
        }
        if (b < blocks.count) {
            Item block = blocks.items[b];
            add_item(&all, block.text, block.line, block.opens_block);
            above = block_after(above, &block, &has_pattern);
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

static bool items_equal(const Items *a, const Items *b) {
    size_t same = 0;
    while (same < a->count && same < b->count &&
           strcmp(a->items[same].text, b->items[same].text) == 0)
        same++;
    return same == a->count && same == b->count;
}

static int version_of(Span text, const char *format) {
    Report ignored = {0};
    Lines lines = lines_of(text, where_file(""));
    int version = lines_read_signature(&lines, format, SONG_FORMAT_VERSION, &ignored);
    report_free(&ignored);
    return version;
}

void song_write(const Song *song, Span original, Buffer *out) {
    Report ignored = {0};
    Song *old =
        original.size ? song_parse(original, where_file(""), song->is_sound, &ignored) : NULL;
    report_free(&ignored);
    Source source = split_source(old ? original : span_of(""));
    const char *format = song->is_sound ? "sound" : "song";
    int old_version = old ? version_of(original, format) : 1;
    int version = int_max(old_version, song_format_needed(song));
    Items old_items = old ? list_items(old, old_version) : (Items){0};
    Items items = list_items(song, version);
    for (size_t i = 0; i < old_items.count; i++)
        source.lines[old_items.items[i].line].spelling = old_items.items[i].text;
    for (size_t i = 0; i < items.count; i++)
        if (items.items[i].line <= source.last)
            source.lines[items.items[i].line].survives = true;

    char *signature = text_printf("sprat %s %d", format, version);
    if (old) {
        bool is_raised = version > old_version && !items_equal(&items, &old_items);
        source.lines[source.signature].spelling = is_raised ? "" : signature;
        buffer_append(out, original.data, (size_t)(source.lines[1].text.data - original.data));
        write_item(&source, &(Item){signature, source.signature, false}, out);
    } else {
        buffer_printf(out, "%s\n", signature);
    }
    free(signature);
    for (size_t i = 0; i < items.count; i++)
        write_item(&source, &items.items[i], out);
    write_above(&source, source.last + 1, out);
    free_items(&items);
    free_items(&old_items);
    free(source.lines);
    song_free(old);
}

void instrument_write(const Instrument *instrument, Buffer *out) {
    buffer_printf(out, "sprat instrument %d\n", INSTRUMENT_FORMAT_VERSION);
    instrument_write_settings(instrument, out);
}
