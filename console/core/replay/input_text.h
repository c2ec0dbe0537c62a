/* Input as text: the same words serve `--press`, `--point` and replays. */
#pragma once

#include "base/buffer.h"
#include "machine/input.h"

/* `right+o+x@2`, or `none`. Reading adds to what `buttons` holds. */
bool buttons_read(Span text, uint8_t buttons[PLAYER_COUNT]);
void buttons_write(const uint8_t buttons[PLAYER_COUNT], Buffer *out);

/* `64x32+left`, or `none`. */
bool pointer_read(Span text, Pointer *pointer);
void pointer_write(Pointer pointer, Buffer *out);

/* `pad+Left+Right+Up+Down+A+B+Start`. A byte that is no letter or digit is `%` and its code, in
   three decimal digits. */
bool button_names_read(Span text, ButtonNames *names);
void button_names_write(const ButtonNames *names, Buffer *out);

typedef struct InputHold {
    int64_t first_frame, last_frame;
    Input input;
} InputHold;

/* Input given in advance. A zeroed InputPlan is empty; release `holds` with free(). */
typedef struct InputPlan {
    InputHold *holds;
    size_t count;
} InputPlan;

/* Adds `10-20:WHAT,30:WHAT`, where WHAT is buttons or else a pointer. On failure, `bad` is the part
   at fault. */
bool input_plan_add(InputPlan *plan, Span text, bool is_pointer, Span *bad);
/* Adds what the plan holds on that frame. */
void input_plan_apply(const InputPlan *plan, int64_t frame, Input *input);
