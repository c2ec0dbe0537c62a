#include "audio/link.h"

void mixer_status_write(const MixerStatus *status, Buffer *out) {
    buffer_append_text(out, status->music_playing ? "music" : "quiet");
}

bool mixer_status_read(Span word, MixerStatus *status) {
    *status = (MixerStatus){.music_playing = span_is(word, "music")};
    return status->music_playing || span_is(word, "quiet");
}
