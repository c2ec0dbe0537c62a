#include "audio/mixer/link.h"

#include <limits.h>
#include <math.h>

/* Short of hard left and right, which on headphones sounds like a dead ear. */
#define PAN_AT_EDGE 0.6
#define PAN_MAX 0.9

void cue_list_add(CueList *list, Cue cue) {
    if (list->count < MIXER_CUES_MAX)
        list->cues[list->count++] = cue;
}

void mixer_link_receive(MixerLink *link, const MixerStatus *status) {
    link->status = *status;
    for (int i = 0; i < status->cues.count; i++)
        cue_list_add(&link->waiting_cues, status->cues.cues[i]);
}

void mixer_link_begin_update(MixerLink *link) {
    link->cues = link->waiting_cues;
    link->waiting_cues.count = 0;
}

Placement listener_place(Listener listener, double x, double y) {
    if (listener.width <= 0)
        listener = (Listener){0, 0, 128, 128, 128};
    double half_width = listener.width / 2.0, half_height = listener.height / 2.0;
    double across = x - listener.x - half_width, down = y - listener.y - half_height;
    double beside = fmax(fabs(across) - half_width, 0), beyond = fmax(fabs(down) - half_height, 0);
    double distance = sqrt(beside * beside + beyond * beyond);
    double near = distance == 0 ? 1 : distance < listener.range ? 1 - distance / listener.range : 0;
    return (Placement){near * near,
                       fmin(fmax(across / half_width * PAN_AT_EDGE, -PAN_MAX), PAN_MAX)};
}

void mixer_status_write(const MixerStatus *status, Buffer *out) {
    if (status->song)
        buffer_printf(out, "song:%d/%d", status->song - 1, status->row);
    else
        buffer_append_text(out, "quiet");
    for (int i = 0; i < status->handle_count; i++)
        buffer_printf(out, ",sound:%d", status->handles[i]);
    for (int i = 0; i < status->cues.count; i++)
        buffer_printf(out, ",cue:%d/%d", status->cues.cues[i].sound, status->cues.cues[i].name);
    numbered_status_write(&status->numbered, out);
}

static bool read_count(Span text, int *count) {
    int64_t number;
    if (!span_to_int(text, &number) || number < 0 || number >= INT_MAX)
        return false;
    *count = (int)number;
    return true;
}

static bool read_item(Span item, MixerStatus *status) {
    Span kind, first;
    int a, b = -1;
    if (!span_take_until(&item, ':', &kind))
        return span_is(kind, "quiet");
    bool is_pair = span_take_until(&item, '/', &first);
    if (!read_count(first, &a) || (is_pair && !read_count(item, &b)))
        return false;
    if (is_pair && span_is(kind, "song")) {
        status->song = a + 1;
        status->row = b;
    } else if (is_pair && span_is(kind, "cue") && status->cues.count < MIXER_CUES_MAX) {
        cue_list_add(&status->cues, (Cue){a, b});
    } else if (!is_pair && span_is(kind, "sound") && status->handle_count < MIXER_SOUNDS_MAX) {
        status->handles[status->handle_count++] = a;
    } else {
        return numbered_status_read(kind, a, b, &status->numbered);
    }
    return true;
}

bool mixer_status_read(Span word, MixerStatus *status) {
    *status = (MixerStatus){0};
    for (bool more = true; more;) {
        Span item;
        more = span_take_until(&word, ',', &item);
        if (!read_item(item, status))
            return false;
    }
    return true;
}
