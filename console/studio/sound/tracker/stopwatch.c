#include "studio/sound/tracker/stopwatch.h"

#include "studio/edits/song_changes.h"

enum { ROWS_IN_A_FRAME = 2048 };

static void follow_edits(Stopwatch *watch, const Document *document) {
    SongSnapshot now = document_snapshot(document);
    if (watch->timed.song && songs_keep_time(watch->timed.song, now.song)) {
        song_snapshot_free(&now);
    } else {
        song_snapshot_free(&watch->timed);
        watch->timed = now;
        watch->at = sequencer_start((Take){.song = now.song, .passes = 1}, 1);
    }
    watch->document = document;
    watch->revision = document->revision;
}

void stopwatch_run(Stopwatch *watch, const Document *document) {
    if (watch->document != document || watch->revision != document->revision)
        follow_edits(watch, document);
    for (int row = 0; row < ROWS_IN_A_FRAME && !watch->at.ended; row++)
        sequencer_advance(&watch->at);
    if (watch->at.ended)
        watch->seconds = watch->at.exact_end;
}

void stopwatch_free(Stopwatch *watch) {
    song_snapshot_free(&watch->timed);
}
