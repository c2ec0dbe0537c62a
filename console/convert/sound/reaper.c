#include "convert/sound/reaper.h"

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

Reaper reaper_begin(const TempoMap *tempo, int rate_hz) {
    const TempoPoint *point = tempo->points;
    Reaper reaper = {0};
    /* Items are locked to time, so that a change of tempo never stretches them. */
    buffer_printf(&reaper.text,
                  "<REAPER_PROJECT 0.1 \"6.0\" 0\n  TEMPO %.10g %d %d\n  SAMPLERATE %d 1 0\n"
                  "  TIMELOCKMODE 0\n  AUTHOR " CHECKSUM_BLANK "\n",
                  point->crotchet_bpm, point->metre.count, point->metre.unit, rate_hz);
    if (tempo->count == 1)
        return reaper;
    /* Each point is a step. The flags 5 set a metre, and let the bar before it be short. */
    buffer_append_text(&reaper.text, "  <TEMPOENVEX\n    ACT 1\n");
    for (; point < tempo->points + tempo->count; point++) {
        buffer_printf(&reaper.text, "    PT %.14g %.12g 1", point->seconds, point->crotchet_bpm);
        if (point->changes_metre)
            buffer_printf(&reaper.text, " %d 0 5", point->metre.unit << 16 | point->metre.count);
        buffer_append_text(&reaper.text, "\n");
    }
    buffer_append_text(&reaper.text, "  >\n");
    return reaper;
}

void reaper_marker(Reaper *reaper, double seconds, const char *name) {
    buffer_printf(&reaper->text, "  MARKER %d %.14g ", ++reaper->marker_count, seconds);
    put_quoted(&reaper->text, name);
    buffer_append_text(&reaper->text, " 0\n");
}

void reaper_loop(Reaper *reaper, double start_seconds, double end_seconds) {
    buffer_printf(&reaper->text, "  LOOP 1\n  SELECTION %.14g %.14g\n", start_seconds, end_seconds);
}

void reaper_track(Reaper *reaper, const char *name, bool muted) {
    buffer_printf(&reaper->text, "%s  <TRACK\n    NAME ", reaper->track_count++ ? "  >\n" : "");
    put_quoted(&reaper->text, name);
    buffer_printf(&reaper->text, "\n    MUTESOLO %d 0 0\n", muted);
}

void reaper_item(Reaper *reaper, const ReaperItem *item) {
    static const struct {
        const char *ending, *source;
    } SOURCES[] = {{".flac", "FLAC"}, {".ogg", "VORBIS"}, {"", "WAVE"}};
    size_t kind = 0;
    while (!span_ends_with(span_of(item->path), SOURCES[kind].ending))
        kind++;
    Buffer *out = &reaper->text;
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

void reaper_end(Reaper *reaper) {
    buffer_append_text(&reaper->text, reaper->track_count ? "  >\n>\n" : ">\n");
}
