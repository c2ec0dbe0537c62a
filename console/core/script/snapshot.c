/* A snapshot is the Script itself, then its heap, then the text of its last failure. Only the last
   moves from one snapshot to the next. */
#include <assert.h>
#include <string.h>

#include "script/sandbox/sandbox.h"

void script_write_state(Script *script, Buffer *out) {
    assert(!script->running && !script->hold.is_held);
    buffer_append(out, script, sizeof *script);
    heap_write(&script->heap, script->main, out);
    buffer_append_span(out, buffer_span(&script->failure));
    buffer_append_span(out, buffer_span(&script->trace.calls));
}

/* Returns `buffer`, filled from the front of `state`. */
static Buffer refill(Buffer buffer, Span *state, size_t size) {
    buffer_truncate(&buffer, 0);
    buffer_append(&buffer, state->data, size);
    *state = span_skip(*state, size);
    return buffer;
}

void script_read_state(Script *script, Span state) {
    Script saved;
    assert(!script->running && state.size >= sizeof saved);
    memcpy(&saved, state.data, sizeof saved);
    assert(saved.main == script->main);
    state = span_skip(state, sizeof saved);
    heap_read(&script->heap, &state);
    saved.failure = refill(script->failure, &state, saved.failure.size);
    saved.trace.calls = refill(script->trace.calls, &state, saved.trace.calls.size);

    /* These own memory or belong to the host, so they stay as they are. */
    saved.heap.arena = script->heap.arena;
    saved.built_ins = script->built_ins;
    saved.program = script->program;
    saved.scratch = script->scratch;
    saved.hold = (DebugHold){.local_names = script->hold.local_names};
    saved.context = script->context;
    saved.host = script->host;
    saved.poll_wanted = script->poll_wanted;
    *script = saved;
}
