#include "convert/daw/reaper.h"

#include <inttypes.h>
#include <string.h>

#include "decode/checksum.h"

static const char QUOTES[] = "\"'`";

/* Returns the first quote mark that the text lacks, or NUL. */
static char free_quote(const char *text) {
    const char *quote = QUOTES;
    while (*quote && strchr(text, *quote))
        quote++;
    return *quote;
}

bool reaper_check_name(const char *path, Where where, Report *report) {
    bool can_name = free_quote(path);
    for (const char *c = path; *c; c++)
        can_name &= (unsigned char)*c >= ' ';
    return can_name || report_error(report, where,
                                    "a Reaper project cannot name a file with a line end or all "
                                    "three kinds of quote mark; rename it");
}

/* With all three marks in the text, Reaper itself turns backticks into apostrophes. */
static void put_quoted(Buffer *out, const char *text) {
    char quote = free_quote(text) ? free_quote(text) : '`';
    buffer_append(out, &quote, 1);
    for (; *text; text++)
        buffer_append(out, (unsigned char)*text < ' ' ? " " : *text == quote ? "'" : text, 1);
    buffer_append(out, &quote, 1);
}

Span reaper_take_word(Span *line) {
    Span word;
    *line = span_trim(*line);
    if (!line->size || !line->data[0] || !strchr(QUOTES, line->data[0]))
        return span_take_word(line);
    char quote = line->data[0];
    *line = span_skip(*line, 1);
    span_take_until(line, quote, &word);
    return word;
}

void reaper_tempo(Buffer *out, const TempoMap *tempo) {
    const TempoPoint *point = tempo->points;
    buffer_printf(out, "  TEMPO %.10g %d %d\n", point->crotchet_bpm, point->metre.count,
                  point->metre.unit);
}

/* Each point is a step. The flags 5 set a metre, and let the bar before it be short. */
void reaper_tempo_points(Buffer *out, const TempoMap *tempo) {
    if (tempo->count == 1)
        return;
    buffer_append_text(out, "  <TEMPOENVEX\n    ACT 1\n");
    for (const TempoPoint *point = tempo->points; point < tempo->points + tempo->count; point++) {
        buffer_printf(out, "    PT %.14g %.12g 1", point->seconds, point->crotchet_bpm);
        if (point->changes_metre)
            buffer_printf(out, " %d 0 5", point->metre.unit << 16 | point->metre.count);
        buffer_append_text(out, "\n");
    }
    buffer_append_text(out, "  >\n");
}

/* Items are locked to time, so that a change of tempo never stretches them. */
void reaper_begin(Buffer *out, const TempoMap *tempo, int rate_hz) {
    buffer_append_text(out, "<REAPER_PROJECT 0.1 \"6.0\" 0\n");
    reaper_tempo(out, tempo);
    buffer_printf(out, "  SAMPLERATE %d 1 0\n  TIMELOCKMODE 0\n  AUTHOR " CHECKSUM_BLANK "\n",
                  rate_hz);
    reaper_tempo_points(out, tempo);
}

static void put_marker(Buffer *out, int number, double seconds, const char *name, bool is_region) {
    buffer_printf(out, "  MARKER %d %.14g ", number, seconds);
    put_quoted(out, name);
    buffer_printf(out, " %d\n", is_region);
}

void reaper_marker(Buffer *out, int number, double seconds, const char *name) {
    put_marker(out, number, seconds, name, false);
}

void reaper_region(Buffer *out, int number, double start_seconds, double end_seconds,
                   const char *name) {
    put_marker(out, number, start_seconds, name, true);
    put_marker(out, number, end_seconds, "", true);
}

void reaper_loop(Buffer *out, double start_seconds, double end_seconds) {
    buffer_printf(out, "  LOOP 1\n  SELECTION %.14g %.14g\n", start_seconds, end_seconds);
}

void reaper_begin_track(Buffer *out, const char *name, bool muted) {
    buffer_append_text(out, "  <TRACK\n    NAME ");
    put_quoted(out, name);
    buffer_printf(out, "\n    MUTESOLO %d 0 0\n", muted);
}

void reaper_end_track(Buffer *out) {
    buffer_append_text(out, "  >\n");
}

/* Reaper takes a last "all notes off" as the source's end. */
void reaper_midi_source(Buffer *out, const Performance *notes, int ticks_per_crotchet) {
    int64_t tick = 0;
    buffer_printf(out, "      <SOURCE MIDI\n        HASDATA 1 %d QN\n", ticks_per_crotchet);
    for (const MidiMessage *at = notes->messages; at < notes->messages + notes->count; at++) {
        buffer_printf(out, "        E %" PRId64 " %02x %02x %02x\n", at->tick - tick, at->status,
                      at->first, at->second);
        tick = at->tick;
    }
    buffer_printf(out, "        E %" PRId64 " b0 7b 00\n      >\n", notes->end - tick);
}

void reaper_midi_item(Buffer *out, const char *name, double seconds, const Performance *notes,
                      int ticks_per_crotchet) {
    buffer_printf(out, "    <ITEM\n      POSITION 0\n      LENGTH %.14g\n      LOOP 0\n      NAME ",
                  seconds);
    put_quoted(out, name);
    buffer_append_text(out, "\n");
    reaper_midi_source(out, notes, ticks_per_crotchet);
    buffer_append_text(out, "    >\n");
}

void reaper_item(Buffer *out, const ReaperItem *item) {
    static const struct {
        const char *ending, *source;
    } SOURCES[] = {
        {".flac", "FLAC"}, {".ogg", "VORBIS"}, {".opus", "OPUS"}, {".mp3", "MP3"}, {"", "WAVE"}};
    size_t kind = 0;
    while (!span_ends_with(span_of(item->path), SOURCES[kind].ending))
        kind++;
    buffer_printf(out,
                  "    <ITEM\n      POSITION %.14g\n      LENGTH %.14g\n      LOOP 0\n"
                  "      FADEIN 0 0 0\n      FADEOUT 0 %.6g 0\n      NAME ",
                  item->position, item->length, item->fade_out_seconds);
    put_quoted(out, item->name);
    buffer_printf(out,
                  "\n      VOLPAN 1 %.6g %.6g -1\n      SOFFS %.14g\n      PLAYRATE 1 1 %.6g -1\n"
                  "      <SOURCE %s\n        FILE ",
                  item->pan, item->gain, item->offset, item->semitones, SOURCES[kind].source);
    put_quoted(out, item->path);
    buffer_append_text(out, "\n      >\n    >\n");
}

void reaper_end(Buffer *out) {
    buffer_append_text(out, ">\n");
}
