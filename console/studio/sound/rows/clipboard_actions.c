/* Cut, copy and paste. In the piano roll they act on notes, which keep their sound and their ends.
 */
#include <stdlib.h>

#include "studio/edits/bars.h"
#include "studio/edits/inheritance.h"
#include "studio/edits/openmpt_clip.h"
#include "studio/edits/song_clip.h"
#include "studio/sound/roll/roll.h"

static void write_notes(Studio *studio, Buffer *out) {
    Score score = spot_score(studio);
    RowSpan span = roll_span(studio, &score);
    CellBlock block = spot_block(studio);
    Pattern rows = {0};
    pattern_resize(&rows, (size_t)(span.end - span.first));
    for (int row = span.first; row < span.end; row++) {
        const ScorePlace *place = score_place(&score, row);
        rows.rows[row - span.first] = place->pattern->rows[row - place->first_row];
    }
    for (int c = block.first_channel; c <= block.last_channel; c++) {
        int head = 0;
        while (head < (int)rows.row_count && rows.rows[head].cells[c].note < NOTE_LOWEST)
            head++;
        if (head)
            rows.rows->cells[c].note = NOTE_OFF;
        if (head < (int)rows.row_count)
            cell_pin(&rows.rows[head].cells[c], score_carried(&score, span.first + head, c),
                     (Carried){-1, -1, -1});
    }
    block_write(
        (CellBlock){&rows, 0, (int)rows.row_count - 1, block.first_channel, block.last_channel},
        score.song, out);
    free(rows.rows);
    score_close(&score);
}

void cells_copy(Studio *studio, int cuts) {
    if (!spot_song(studio))
        return;
    CellBlock block = spot_block(studio);
    Buffer text = {0};
    if (spot_is_in_roll(studio))
        write_notes(studio, &text);
    else
        block_write(block, spot_song(studio), &text);
    studio->host->clipboard.set(text.data);
    buffer_free(&text);
    int rows = block.last_row - block.first_row + 1;
    studio_say(studio, "%s %d row%s", cuts ? "Cut" : "Copied", rows, rows > 1 ? "s" : "");
    if (!cuts)
        return;
    studio_edit_song(studio, "cut");
    for (int row = block.first_row,
             end = block_has_whole_rows(block)
                       ? int_min(block.last_row + 1, (int)block.pattern->row_count)
                       : 0;
         row < end; row++) {
        block.pattern->rows[row].tempo = (TempoChange){0};
        block.pattern->rows[row].cue = 0;
    }
    cells_erase(studio, block);
}

static int paste_notes(Studio *studio, const Clip *clip, const Paste *paste) {
    Score score = spot_score(studio);
    int first = score_row_of(&score, paste->slot, paste->row), end = first + paste->row_count;
    Inheritance kept[SONG_CHANNELS];
    for (int i = 0; i < paste->channel_count; i++)
        kept[i] = inheritance_note(&score, paste->channel + i, first, end);
    int lost_count = clip_paste(clip, score.song, paste);
    for (int i = 0; i < paste->channel_count; i++) {
        int channel = paste->channel + i;
        Carried carried = score_carried(&score, first - 1, channel);
        for (int row = first; row < end; row++) {
            carried_take(&carried, score_cell(&score, row, channel));
            inheritance_want(&kept[i], row, carried);
        }
        if (!paste->mixes)
            notes_end_at(&score, channel, end);
        inheritance_restore(&kept[i]);
    }
    score_close(&score);
    return lost_count;
}

static bool is_empty_from(const Clip *clip, int channel) {
    for (size_t row = 0; row < clip->row_count; row++)
        for (int c = channel; c < clip->channel_count; c++)
            if (!cell_is_empty(&clip->rows[row].cells[c]))
                return false;
    return true;
}

static void add_loss(Buffer *losses, int count, const char *what) {
    if (count)
        buffer_printf(losses, "%s%d %s%s", losses->size ? ", and " : "", count, what,
                      count > 1 ? "s" : "");
}

static void tell_of(Studio *studio, const Clip *clip, const Paste *paste, Buffer *losses) {
    const Song *song = spot_song(studio);
    Buffer text = {0};
    add_loss(losses, (int)clip->row_count - paste->row_count, "more row");
    add_loss(losses,
             is_empty_from(clip, paste->channel_count) ? 0
                                                       : clip->channel_count - paste->channel_count,
             "more channel");
    buffer_printf(&text, "Pasted %d row%s", paste->row_count, paste->row_count > 1 ? "s" : "");
    if (paste->last_slot != paste->slot)
        buffer_printf(&text, ", on into %s%s",
                      song_pattern_at(song, 0, (size_t)paste->last_slot)->name,
                      paste->cloned_places ? ", with clones for patterns that came twice" : "");
    if (paste->added_rows && !song->is_sound)
        buffer_printf(&text, ". The pattern grew by %d", paste->added_rows);
    if (losses->size)
        studio_warn(studio, "%s. Left out: %s.", text.data, losses->data);
    else
        studio_say(studio, "%s.", text.data);
    buffer_free(&text);
}

static void put(Studio *studio, const Clip *clip, bool mixes, Buffer *losses) {
    Song *song = studio_edit_song(studio, mixes ? "mix-paste" : "paste");
    CellBlock block = spot_block(studio);
    SongCursor *cursor = &studio->spot.song;
    Paste paste = {cursor->slot, block.first_row, block.first_channel, mixes,
                   .is_fixed = spot_is_numbered(studio)};
    bars_extend(song, block.pattern, (size_t)block.first_row);
    clip_make_room(clip, song, &paste);
    add_loss(losses,
             spot_is_in_roll(studio) ? paste_notes(studio, clip, &paste)
                                     : clip_paste(clip, song, &paste),
             "tempo line");
    cursor->row = paste.row;
    cursor->channel = paste.channel;
    cursor->anchor_row =
        int_min(paste.row + paste.row_count, (int)spot_pattern(studio)->row_count) - 1;
    cursor->anchor_channel = paste.channel + paste.channel_count - 1;
    cursor->has_selection = paste.row_count > 1 || paste.channel_count > 1;
    tell_of(studio, clip, &paste, losses);
}

void cells_paste(Studio *studio, int mixes) {
    const Song *song = spot_song(studio);
    if (!song)
        return;
    Report report = {0};
    Buffer translated = {0}, losses = {0};
    Clip clip;
    char *text = studio->host->clipboard.get();
    bool is_foreign = openmpt_is_clip(span_of(text));
    if ((!is_foreign ||
         openmpt_translate(span_of(text), song,
                           song_timing(song, spot_pattern(studio)).rows_per_beat,
                           studio->spot.song.instrument, &translated, &losses, &report)) &&
        clip_read(is_foreign ? buffer_span(&translated) : span_of(text), song, &clip, &report)) {
        if (is_foreign)
            openmpt_find_absent_fields(span_of(text), clip.absent_fields);
        put(studio, &clip, mixes, &losses);
        clip_free(&clip);
    } else {
        studio_warn(studio, "%s", *text ? report.errors.data : "The clipboard has no text");
    }
    free(text);
    buffer_free(&translated);
    buffer_free(&losses);
    report_free(&report);
}
