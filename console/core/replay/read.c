/* The text is checked whole when it is opened, then read again a line at a time as it plays. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "machine/machine.h"
#include "replay/input_text.h"
#include "replay/replay.h"

static bool read_hex(Span text, size_t digit_count, uint64_t *value) {
    *value = 0;
    for (size_t i = 0; i < text.size; i++) {
        int digit = hex_digit_value(text.data[i]);
        if (digit < 0)
            return false;
        *value = *value << 4 | (unsigned)digit;
    }
    return text.size == digit_count;
}

static bool read_int(Span text, int low, int high, int *value) {
    int64_t number;
    if (!span_to_int(text, &number) || number < low || number > high)
        return false;
    *value = (int)number;
    return true;
}

static bool read_flag(Span text, bool *flag) {
    *flag = span_is(text, "1");
    return *flag || span_is(text, "0");
}

/* Reads `4+225`, or `none`, into `codes`, and returns how many there are or -1. */
static int read_codes(Span text, uint32_t *codes, int count_max, int code_max) {
    int count = 0;
    for (bool more = !span_is(text, "none"); more; count++) {
        Span part;
        int code;
        more = span_take_until(&text, '+', &part);
        if (count == count_max || !read_int(part, 1, code_max, &code))
            return -1;
        codes[count] = (uint32_t)code;
    }
    return count;
}

static bool read_keys(Span text, Keyboard *keyboard) {
    uint32_t keys[KEY_COUNT];
    int count = read_codes(text, keys, KEY_COUNT, KEY_COUNT - 1);
    memset(keyboard->down, 0, sizeof keyboard->down);
    for (int i = 0; i < count; i++)
        keyboard->down[keys[i] / 8] |= 1 << keys[i] % 8;
    return count >= 0;
}

static bool read_clock(Span text, Clock *clock) {
    const int64_t year_10000 = 253402300800;
    return span_to_int(span_take_word(&text), &clock->utc_seconds) && clock->utc_seconds >= 0 &&
           clock->utc_seconds < year_10000 &&
           read_int(span_trim(text), -24 * 60, 24 * 60, &clock->offset_minutes);
}

static bool read_language(Span text, Replay *replay) {
    Span code = span_take_word(&text);
    replay->language_was_asked = span_is(span_trim(text), "asked");
    return language_from_code(code, &replay->language) &&
           (!text.size || replay->language_was_asked);
}

static bool read_change(Span value, Frame *frame) {
    Span key;
    span_take_until(&value, '=', &key);
    Input *input = &frame->input;
    if (span_is(key, "picture")) {
        uint64_t hash;
        bool ok = read_hex(value, 8, &hash);
        frame->picture_hash = (uint32_t)hash;
        return ok;
    }
    if (span_is(key, "buttons")) {
        memset(input->buttons, 0, sizeof input->buttons);
        return buttons_read(value, input->buttons);
    }
    if (span_is(key, "typed"))
        return read_codes(value, input->keyboard.typed, TYPED_PER_FRAME_MAX, CHARACTER_MAX) >= 0;
    return span_is(key, "keys")      ? read_keys(value, &input->keyboard)
           : span_is(key, "pointer") ? pointer_read(value, &input->pointer)
           : span_is(key, "names")   ? button_names_read(value, &input->names)
           : span_is(key, "wheel")   ? read_int(value, -1000, 1000, &input->wheel)
           : span_is(key, "moved_x") ? read_int(value, INT16_MIN, INT16_MAX, &input->moved_x)
           : span_is(key, "moved_y") ? read_int(value, INT16_MIN, INT16_MAX, &input->moved_y)
           : span_is(key, "cpu")     ? read_int(value, 0, INT32_MAX, &input->meters.cpu_permille)
           : span_is(key, "memory")  ? read_int(value, 0, INT32_MAX, &input->meters.memory_kib)
           : span_is(key, "late")    ? read_int(value, 0, INT32_MAX, &input->late_seconds)
           : span_is(key, "audio")   ? mixer_status_read(value, &frame->audio)
           : span_is(key, "paused")  ? read_flag(value, &frame->paused)
           : span_is(key, "restart") ? read_flag(value, &frame->restart)
           : span_is(key, "menu")    ? read_int(value, 1, MENU_ITEM_COUNT, &frame->menu_slot)
           : span_is(key, "menu_buttons") ? read_int(value, 0, 255, &frame->menu_buttons)
                                          : false;
}

/* Returns the first word that is wrong, which is empty if none is. */
static Span read_changes(Span words, Frame *frame) {
    Span word = span_take_word(&words);
    while (word.size && read_change(word, frame))
        word = span_take_word(&words);
    return word;
}

static bool next_line(Lines *lines, Span *line) {
    while (lines_next(lines, line))
        if ((*line = span_strip_comment(*line)).size)
            return true;
    return false;
}

/* Its names may begin with `--`, so it reads all of the line that `lines` has just passed. */
static bool read_save(Replay *replay, Span line, const Lines *lines, Report *report) {
    Where where = lines->where;
    Span key, text;
    lines_next(&(Lines){{line.data, (size_t)(lines->rest.data - line.data)}, where}, &line);
    line_split_setting(line, &key, &text);
    Span file_name = span_before_zero(span_take_word(&text));
    if (!file_name.size)
        return report_error(report, where,
                            "this names no save file; write 'save: FILE NAME: VALUE'");
    int i = 0;
    while (i < replay->save_count && !span_equal(span_of(replay->saves[i].file_name), file_name))
        i++;
    if (i == SAVE_FILES_MAX)
        return report_error(report, where, "this passes the limit of %d save files",
                            SAVE_FILES_MAX);
    if (i == replay->save_count)
        replay->saves[replay->save_count++].file_name = span_copy(file_name);
    return save_read_entry(&replay->saves[i].data, text, where, report);
}

static bool read_setting(Replay *replay, Span key, Span value, Where where, Report *report) {
    int64_t seed = (int64_t)replay->seed;
    bool ok = span_is(key, "cart")       ? read_hex(value, 16, &replay->cart_fingerprint)
              : span_is(key, "clock")    ? read_clock(value, &replay->clock)
              : span_is(key, "language") ? read_language(value, replay)
              : span_is(key, "seed")     ? span_to_int(value, &seed)
              : span_is(key, "frames")
                  ? span_to_int(value, &replay->frame_count) && replay->frame_count >= 0
                  : true;
    replay->seed = (uint64_t)seed;
    return ok || report_error(report, where, "'%.*s' is not a valid value for '%.*s'",
                              SPAN_QUOTE(value), SPAN_QUOTE(key));
}

static bool check_frames(const Replay *replay, Lines lines, Report *report) {
    Frame frame = {0};
    int64_t number, last = -1;
    for (Span line; next_line(&lines, &line); last = number) {
        if (span_is(line, "end"))
            return !next_line(&lines, &line) ||
                   report_error(report, lines.where, "this follows the line 'end'");
        Span first = span_take_word(&line);
        if (!span_to_int(first, &number) || number <= last || number > replay->frame_count)
            return report_error(report, lines.where,
                                "'%.*s' is not the number of a frame from %lld to the %lld of "
                                "'frames:'",
                                SPAN_QUOTE(first), (long long)last + 1,
                                (long long)replay->frame_count);
        Span bad = read_changes(line, &frame);
        if (bad.size)
            return report_error(report, lines.where,
                                "'%.*s' is not a change that a replay can hold, such as "
                                "'buttons=left+o'",
                                SPAN_QUOTE(bad));
    }
    return report_error(report, lines.where, "the replay is cut short, before the line 'end'");
}

static bool read_replay(Replay *replay, Report *report) {
    Lines lines = lines_of(buffer_span(&replay->text), where_file(replay->path));
    if (!lines_read_signature(&lines, "replay", REPLAY_FORMAT_VERSION, report))
        return false;
    Lines frames = lines;
    for (Span line, key, value; next_line(&lines, &line) && line_split_setting(line, &key, &value);
         frames = lines)
        if (span_is(key, "save") ? !read_save(replay, line, &lines, report)
                                 : !read_setting(replay, key, value, lines.where, report))
            return false;
    replay->frame_lines = frames.rest;
    return check_frames(replay, frames, report);
}

Replay *replay_parse(Buffer *text, const char *path, Report *report) {
    Replay *replay = memory_new(1, sizeof *replay);
    replay->path = span_copy(span_of(path));
    replay->text = *text;
    *text = (Buffer){0};
    if (read_replay(replay, report))
        return replay;
    replay_free(replay);
    return NULL;
}

void replay_free(Replay *replay) {
    if (!replay)
        return;
    for (int i = 0; i < replay->save_count; i++) {
        free(replay->saves[i].file_name);
        save_free(&replay->saves[i].data);
    }
    buffer_free(&replay->text);
    free(replay->path);
    free(replay);
}

const Frame *replay_cursor_play(ReplayCursor *cursor, Span lines, int64_t number) {
    Frame *frame = &cursor->frame;
    frame->input.wheel = frame->menu_slot = frame->menu_buttons = 0;
    memset(frame->input.keyboard.typed, 0, sizeof frame->input.keyboard.typed);
    frame->input.moved_x = frame->input.moved_y = 0;
    frame->restart = false;
    Lines ahead = {.rest = span_skip(lines, cursor->offset)};
    Span line;
    int64_t next;
    if (next_line(&ahead, &line) && span_to_int(span_take_word(&line), &next) && next == number) {
        read_changes(line, frame);
        cursor->offset = lines.size - ahead.rest.size;
    }
    return frame;
}

const Frame *replay_play(Replay *replay, int64_t number) {
    return replay_cursor_play(&replay->cursor, replay->frame_lines, number);
}

void replay_rewind(Replay *replay) {
    replay->cursor = (ReplayCursor){0};
}

Replay *replay_of_recording(const Recorder *recorder) {
    Replay *replay = memory_new(1, sizeof *replay);
    buffer_append_span(&replay->text, buffer_span(&recorder->frames));
    replay->frame_lines = buffer_span(&replay->text);
    replay->frame_count = recorder->frame_count;
    return replay;
}
