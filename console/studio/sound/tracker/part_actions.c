/* Using one channel's part in several patterns. */
#include <stdio.h>
#include <stdlib.h>

#include "studio/edits/channel_part.h"
#include "studio/edits/song_parts.h"
#include "studio/sound/composer.h"

enum { WHERE_EMPTY = -1, ALL_LATER = -2, ALL = -3 };

static bool has_named_song(Studio *studio) {
    return spot_song(studio) && !spot_is_numbered(studio);
}

static bool has_same_grid(const Song *song, const Pattern *a, const Pattern *b) {
    return song_timing(song, a).rows_per_beat == song_timing(song, b).rows_per_beat;
}

/* Giving a pattern another part is how it leaves those that it matched. */
static Song *edit_parts(Studio *studio, const char *label) {
    composer_of(studio)->unlinked_gesture = studio->ui.gesture;
    return studio_edit_song(studio, label);
}

static int slot_of(const Song *song, int pattern) {
    int count, *slots = song_list_slots(song, &count), slot = 0;
    while (slots[slot] != pattern)
        slot++;
    free(slots);
    return slot;
}

static bool is_chosen(Studio *studio, int choice, int pattern) {
    const Song *song = spot_song(studio);
    if (choice == ALL_LATER) {
        int slot = slot_of(song, pattern);
        return slot > studio->spot.song.slot && slot < (int)song_place_count(song);
    }
    return choice == ALL || choice == pattern ||
           (choice == WHERE_EMPTY &&
            part_is_empty(&song->patterns[pattern], studio->spot.song.channel));
}

static void give_to(void *context, int choice) {
    Studio *studio = context;
    Song *song = edit_parts(studio, "reuse part");
    Pattern *from = spot_pattern(studio);
    int channel = studio->spot.song.channel, given = 0, unfit = 0;
    for (int i = 0; i < (int)song->pattern_count; i++) {
        Pattern *to = &song->patterns[i];
        if (to == from || !is_chosen(studio, choice, i))
            continue;
        if (!has_same_grid(song, from, to)) {
            unfit++;
            continue;
        }
        part_spell_out(song, from, studio->spot.song.slot, channel);
        part_copy(to, from, channel);
        given++;
    }
    if (unfit)
        studio_warn(studio,
                    "Patterns that got the part: %d. Left alone for having another grid: %d.",
                    given, unfit);
    else
        studio_say(studio,
                   "Patterns that got the part: %d. With Link on, an edit changes all that match.",
                   given);
}

static void take_from(void *context, int pattern) {
    Studio *studio = context;
    Song *song = edit_parts(studio, "reuse part");
    part_spell_out(song, &song->patterns[pattern], slot_of(song, pattern),
                   studio->spot.song.channel);
    part_copy(spot_pattern(studio), &song->patterns[pattern], studio->spot.song.channel);
}

static void offer(Studio *studio, int gives) {
    if (!has_named_song(studio))
        return;
    const Song *song = spot_song(studio);
    const Pattern *own = spot_pattern(studio);
    Picker *picker = &studio->ui.picker;
    int channel = studio->spot.song.channel;
    picker_open(picker, (Box){0},
                gives ? "Give this channel's part to" : "Take this channel's part from",
                gives ? give_to : take_from, studio);
    if (gives) {
        picker_add(picker, "every pattern where it is empty", "", WHERE_EMPTY)->colour =
            COLOUR_ACCENT;
        picker_add(picker, "every later pattern", "", ALL_LATER)->colour = COLOUR_ACCENT;
        picker_add(picker, "every pattern", "", ALL)->colour = COLOUR_ACCENT;
    }
    for (int i = 0; i < (int)song->pattern_count; i++) {
        const Pattern *other = &song->patterns[i];
        if (other != own && has_same_grid(song, own, other))
            picker_add(picker, other->name,
                       part_is_empty(other, channel)      ? "empty"
                       : parts_match(own, other, channel) ? "the same"
                                                          : "",
                       i);
    }
}

static void start_pattern(Studio *studio, int unused) {
    (void)unused;
    if (!has_named_song(studio))
        return;
    Song *song = edit_parts(studio, "new pattern");
    SongCursor *cursor = &studio->spot.song;
    int from = song_slot_pattern(song, cursor->slot);
    part_spell_out(song, &song->patterns[from], cursor->slot, cursor->channel);
    cursor->slot = song_insert_slot(song, cursor->slot, SLOT_EMPTY);
    cursor->row = cursor->has_selection = false;
    part_copy(spot_pattern(studio), &song->patterns[from], cursor->channel);
}

static void switch_link(Studio *studio, int unused) {
    (void)unused;
    composer_of(studio)->links_parts ^= true;
    studio_say(studio,
               composer_of(studio)->links_parts
                   ? "An edit now changes every pattern that has the same part in that channel"
                   : "An edit now changes only its own pattern");
}

static int spread(Song *song, const Pattern *old, const Pattern *now, int channel) {
    int count = 0;
    if (parts_match(old, now, channel) || part_is_empty(old, channel))
        return 0;
    for (Pattern *other = song->patterns; other < song->patterns + song->pattern_count; other++) {
        if (other != now && parts_match(other, old, channel)) {
            part_copy(other, now, channel);
            count++;
        }
    }
    return count;
}

void parts_follow_edit(Studio *studio) {
    const Composer *composer = composer_of(studio);
    const Document *document = studio->spot.document;
    Song *song = spot_song(studio);
    Pattern old;
    if (!composer->links_parts || !has_named_song(studio) || !document->touch ||
        composer->unlinked_gesture == studio->ui.gesture ||
        document_committed_pattern(document, song->pattern_count, &old) ||
        !document_committed_pattern(document, song->pattern_count - 1, &old))
        return;
    int count = 0;
    for (size_t i = 0; i < song->pattern_count; i++) {
        const Pattern *now = &song->patterns[i];
        document_committed_pattern(document, i, &old);
        if (old.row_count != now->row_count || old.rows_per_beat != now->rows_per_beat ||
            span_equal((Span){(const char *)old.rows, old.row_count * sizeof(Row)},
                       (Span){(const char *)now->rows, now->row_count * sizeof(Row)}))
            continue;
        for (int c = 0; c < SONG_CHANNELS; c++)
            count += spread(song, &old, now, c);
    }
    if (!count)
        return;
    studio_edit_song(studio, "linked parts");
    studio_say(studio, "Linked parts that changed too: %d", count);
}

const ActionGroup PART_ACTIONS = {
    "One channel's part",
    (const Action[]){
        {"part.give", "Give this channel's part to other patterns…", "Ctrl+U", IN(MUSIC), offer,
         true, NULL},
        {"part.take", "Take this channel's part from another pattern…", "Ctrl+Shift+U", IN(MUSIC),
         offer, false, NULL},
        {"part.new", "New pattern with only this channel's part", "", IN(MUSIC), start_pattern, 0,
         NULL},
        {"part.link", "Link: edit all the parts that match this one", "", IN(MUSIC), switch_link, 0,
         NULL},
        {0},
    },
};
