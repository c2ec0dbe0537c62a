#include "replay/input_text.h"

#include "base/memory.h"
#include "machine/ram.h"

static bool read_number(Span text, int64_t low, int64_t high, int64_t *value) {
    return span_to_int(span_trim(text), value) && *value >= low && *value <= high;
}

static bool add_named_bit(Span name, const char *const *names, int count, uint8_t *bits) {
    for (int i = 0; i < count; i++)
        if (span_is(span_trim(name), names[i])) {
            *bits |= 1 << i;
            return true;
        }
    return false;
}

bool buttons_read(Span text, uint8_t buttons[PLAYER_COUNT]) {
    for (bool more = !span_is(text, "none"); more;) {
        Span part, name;
        more = span_take_until(&text, '+', &part);
        int64_t player = 1;
        if (span_take_until(&part, '@', &name) && !read_number(part, 1, PLAYER_COUNT, &player))
            return false;
        if (!add_named_bit(name, BUTTON_NAMES, BUTTON_COUNT, &buttons[player - 1]))
            return false;
    }
    return true;
}

void buttons_write(const uint8_t buttons[PLAYER_COUNT], Buffer *out) {
    size_t start = out->size;
    for (int player = 0; player < PLAYER_COUNT; player++)
        for (int button = 0; button < BUTTON_COUNT; button++) {
            if (!(buttons[player] >> button & 1))
                continue;
            buffer_printf(out, "%s%s", out->size > start ? "+" : "", BUTTON_NAMES[button]);
            if (player)
                buffer_printf(out, "@%d", player + 1);
        }
    if (out->size == start)
        buffer_append_text(out, "none");
}

bool pointer_read(Span text, Pointer *pointer) {
    *pointer = (Pointer){0};
    if (span_is(text, "none"))
        return true;
    Span place, across, name;
    bool more = span_take_until(&text, '+', &place);
    int64_t x, y;
    if (!span_take_until(&place, 'x', &across) || !read_number(across, 0, SCREEN_SIZE - 1, &x) ||
        !read_number(place, 0, SCREEN_SIZE - 1, &y))
        return false;
    *pointer = (Pointer){true, (uint8_t)x, (uint8_t)y, 0};
    while (more) {
        more = span_take_until(&text, '+', &name);
        if (!add_named_bit(name, POINTER_BUTTON_NAMES, POINTER_BUTTON_COUNT, &pointer->buttons))
            return false;
    }
    return true;
}

void pointer_write(Pointer pointer, Buffer *out) {
    if (!pointer.present) {
        buffer_append_text(out, "none");
        return;
    }
    buffer_printf(out, "%dx%d", pointer.x, pointer.y);
    for (int button = 0; button < POINTER_BUTTON_COUNT; button++)
        if (pointer.buttons >> button & 1)
            buffer_printf(out, "+%s", POINTER_BUTTON_NAMES[button]);
}

static bool read_button_name(Span text, char name[BUTTON_NAME_SIZE]) {
    for (int size = 0; text.size; size++) {
        int64_t code = (unsigned char)text.data[0];
        bool is_coded = code == '%';
        if (size == BUTTON_NAME_SIZE - 1 || code < ' ' || code > '~' ||
            (is_coded &&
             (text.size < 4 || !read_number((Span){text.data + 1, 3}, ' ', '~', &code))))
            return false;
        name[size] = (char)code;
        text = span_skip(text, is_coded ? 4 : 1);
    }
    return true;
}

bool button_names_read(Span text, ButtonNames *names) {
    Span word;
    *names = (ButtonNames){0};
    bool has_more = span_take_until(&text, '+', &word);
    while (!span_is(word, DEVICE_NAMES[names->device]))
        if (++names->device == DEVICE_COUNT)
            return false;
    for (int button = 0; has_more; button++) {
        has_more = span_take_until(&text, '+', &word);
        if (button == NAMED_BUTTONS || !read_button_name(word, names->names[button]))
            return false;
    }
    return true;
}

void button_names_write(const ButtonNames *names, Buffer *out) {
    buffer_append_text(out, DEVICE_NAMES[names->device]);
    for (int button = 0; button < NAMED_BUTTONS; button++) {
        buffer_append_text(out, "+");
        for (const char *at = names->names[button]; *at; at++) {
            bool is_plain = (*at >= '0' && *at <= '9') || ((*at | 32) >= 'a' && (*at | 32) <= 'z');
            buffer_printf(out, is_plain ? "%c" : "%%%03d", *at);
        }
    }
}

static bool read_hold(Span text, bool is_pointer, InputHold *hold) {
    Span frames, first;
    if (!span_take_until(&text, ':', &frames))
        return false;
    bool is_range = span_take_until(&frames, '-', &first);
    return read_number(first, 1, INT64_MAX, &hold->first_frame) &&
           read_number(is_range ? frames : first, hold->first_frame, INT64_MAX,
                       &hold->last_frame) &&
           (is_pointer ? pointer_read(span_trim(text), &hold->input.pointer)
                       : buttons_read(span_trim(text), hold->input.buttons));
}

bool input_plan_add(InputPlan *plan, Span text, bool is_pointer, Span *bad) {
    while (text.size) {
        span_take_until(&text, ',', bad);
        if (span_trim(*bad).size &&
            !read_hold(*bad, is_pointer, ARRAY_PUSH(plan->holds, plan->count)))
            return false;
    }
    return true;
}

void input_plan_apply(const InputPlan *plan, int64_t frame, Input *input) {
    for (size_t i = 0; i < plan->count; i++) {
        const InputHold *hold = &plan->holds[i];
        if (frame < hold->first_frame || frame > hold->last_frame)
            continue;
        for (int player = 0; player < PLAYER_COUNT; player++)
            input->buttons[player] |= hold->input.buttons[player];
        if (hold->input.pointer.present)
            input->pointer = hold->input.pointer;
    }
}
