#include <inttypes.h>
#include <string.h>

#include "replay/input_text.h"
#include "replay/replay.h"

void recorder_add_save(Recorder *recorder, const char *file_name, const SaveData *save) {
    for (size_t i = 0; i < save->count; i++)
        buffer_printf(&recorder->saves, "save: %s %s: %s\n", file_name, save->entries[i].name,
                      save->entries[i].value);
}

static void write_keyboard(const Keyboard *keyboard, const Keyboard *last, Buffer *out) {
    if (memcmp(keyboard->down, last->down, sizeof keyboard->down) != 0) {
        int count = 0;
        for (int key = 1; key < KEY_COUNT; key++)
            if (keys_have(keyboard->down, key))
                buffer_printf(out, count++ ? "+%d" : " keys=%d", key);
        buffer_append_text(out, count ? "" : " keys=none");
    }
    for (int i = 0; i < TYPED_PER_FRAME_MAX && keyboard->typed[i]; i++)
        buffer_printf(out, i ? "+%d" : " typed=%d", (int)keyboard->typed[i]);
}

static void write_input(const Input *input, const Input *last, Buffer *out) {
    if (memcmp(input->buttons, last->buttons, sizeof input->buttons) != 0) {
        buffer_append_text(out, " buttons=");
        buttons_write(input->buttons, out);
    }
    if (!pointer_equal(input->pointer, last->pointer)) {
        buffer_append_text(out, " pointer=");
        pointer_write(input->pointer, out);
    }
    if (input->wheel)
        buffer_printf(out, " wheel=%d", input->wheel);
    if (input->moved_x)
        buffer_printf(out, " moved_x=%d", input->moved_x);
    if (input->moved_y)
        buffer_printf(out, " moved_y=%d", input->moved_y);
    write_keyboard(&input->keyboard, &last->keyboard, out);
    if (memcmp(&input->names, &last->names, sizeof input->names) != 0) {
        buffer_append_text(out, " names=");
        button_names_write(&input->names, out);
    }
    if (input->meters.cpu_permille != last->meters.cpu_permille)
        buffer_printf(out, " cpu=%d", input->meters.cpu_permille);
    if (input->meters.memory_kib != last->meters.memory_kib)
        buffer_printf(out, " memory=%d", input->meters.memory_kib);
    if (input->late_seconds != last->late_seconds)
        buffer_printf(out, " late=%d", input->late_seconds);
}

static void write_audio(Recorder *recorder, const MixerStatus *status, Buffer *out) {
    buffer_truncate(&recorder->last_audio, 0);
    buffer_truncate(&recorder->audio, 0);
    mixer_status_write(&recorder->last.audio, &recorder->last_audio);
    mixer_status_write(status, &recorder->audio);
    if (!span_equal(buffer_span(&recorder->audio), buffer_span(&recorder->last_audio)))
        buffer_printf(out, " audio=%s", buffer_text(&recorder->audio));
}

void recorder_add_frame(Recorder *recorder, int64_t number, const Frame *frame) {
    /* The margin leaves room for the most save data that can still be added. */
    recorder->full = recorder->frames_size > REPLAY_SIZE_MAX - 2 * SAVE_FILES_MAX * SAVE_SIZE_MAX;
    if (recorder->full)
        return;
    Buffer *out = &recorder->frames;
    size_t start = out->size;
    buffer_printf(out, "%" PRId64, number);
    size_t bare_size = out->size;
    write_input(&frame->input, &recorder->last.input, out);
    write_audio(recorder, &frame->audio, out);
    if (frame->paused != recorder->last.paused)
        buffer_printf(out, " paused=%d", frame->paused);
    if (frame->menu_slot)
        buffer_printf(out, " menu=%d menu_buttons=%d", frame->menu_slot, frame->menu_buttons);
    if (frame->restart)
        buffer_append_text(out, " restart=1");
    if (frame->picture_hash != recorder->last.picture_hash)
        buffer_printf(out, " picture=%08" PRIx32, frame->picture_hash);
    if (out->size == bare_size)
        buffer_truncate(out, start);
    else
        buffer_append_text(out, "\n");
    recorder->frames_size += out->size - start;
    recorder->last = *frame;
    recorder->frame_count = number;
}

void recorder_go_back(Recorder *recorder, const ReplayCursor *cursor, int64_t number) {
    buffer_truncate(&recorder->frames, cursor->offset);
    recorder->frames_size = cursor->offset;
    recorder->last = cursor->frame;
    recorder->frame_count = number;
}

void recorder_write(const Recorder *recorder, uint64_t seed, uint64_t cart_fingerprint,
                    Buffer *out) {
    buffer_printf(out, "sprat replay %d\ncart: %016" PRIx64 "\nseed: %" PRId64 "\n",
                  REPLAY_FORMAT_VERSION, cart_fingerprint, (int64_t)seed);
    if (recorder->clock.utc_seconds)
        buffer_printf(out, "clock: %" PRId64 " %d\n", recorder->clock.utc_seconds,
                      recorder->clock.offset_minutes);
    if (recorder->language.code[0])
        buffer_printf(out, "language: %s%s\n", recorder->language.code,
                      recorder->language_was_asked ? " asked" : "");
    buffer_printf(out, "frames: %" PRId64 "\n", recorder->frame_count);
    buffer_append_span(out, buffer_span(&recorder->saves));
    buffer_append_span(out, buffer_span(&recorder->frames));
    buffer_append_text(out, "end\n");
}

void recorder_free(Recorder *recorder) {
    buffer_free(&recorder->saves);
    buffer_free(&recorder->frames);
    buffer_free(&recorder->last_audio);
    buffer_free(&recorder->audio);
}
