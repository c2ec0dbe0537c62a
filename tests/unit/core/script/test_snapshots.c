#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "script/script.h"
#include "unit.h"

enum { FRAMES = 200, FRAMES_APART = 20 };

typedef struct Run {
    Cart *cart;
    Script *script;
    Machine machine;
    Launch launch;
    SaveData save; /* stays empty */
    Debugger debugger;
    Report report;
    uint64_t printed; /* a hash of the last frame's lines */
} Run;

typedef struct Snapshot {
    Machine machine;
    Buffer script;
} Snapshot;

static void note_line(void *context, Span line) {
    Run *run = context;
    run->printed = hash_bytes(run->printed, line);
}

static SaveData *open_save(void *context, const char *file_name, const char **why_not) {
    (void)file_name, (void)why_not;
    return &((Run *)context)->save;
}

/* The code begins on line 3, or after the header. */
static Run *start(const char *header, const char *code) {
    Run *run = memory_new(1, sizeof *run);
    char *text = text_printf("sprat cart 1\n%s__lua__\n%s\n", header, code);
    run->cart = cart_parse(span_of(text), "test.cart", &run->report);
    free(text);
    if (run->cart->dialect == DIALECT_PICO8)
        machine_start_pico8(&run->machine, &run->cart->data, 1, false);
    else
        machine_start(&run->machine, &run->cart->data, 1);
    ScriptHost host = {.context = run,
                       .print_line = note_line,
                       .open_save = open_save,
                       .launch = &run->launch,
                       .debugger = &run->debugger};
    run->launch.first = run->launch.cart = run->cart;
    run->script = script_new(run->cart, &run->machine, NULL, host, 1);
    assert_int_equal(script_boot(run->script, &run->report), SCRIPT_RUNNING);
    return run;
}

static void finish(Run *run) {
    script_free(run->script);
    cart_free(run->cart);
    report_free(&run->report);
    free(run);
}

static ScriptState step(Run *run) {
    run->printed = 0;
    return script_frame(run->script, &run->report);
}

static Snapshot *save(Run *run) {
    Snapshot *snapshot = memory_new(1, sizeof *snapshot);
    snapshot->machine = run->machine;
    script_write_state(run->script, &snapshot->script);
    return snapshot;
}

static void restore(Run *run, const Snapshot *snapshot) {
    run->machine = snapshot->machine;
    script_read_state(run->script, buffer_span(&snapshot->script));
}

static void drop(Snapshot *snapshot) {
    buffer_free(&snapshot->script);
    free(snapshot);
}

static void check_restored_runs(const char *header, const char *code) {
    uint64_t straight[FRAMES], seed = 1;
    Run *run = start(header, code);
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_int_equal(step(run), SCRIPT_RUNNING);
        straight[frame] = run->printed;
    }
    assert_true(straight[FRAMES - 1] || straight[FRAMES - 2]);
    finish(run);

    Snapshot *snapshots[FRAMES / FRAMES_APART];
    run = start(header, code);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % FRAMES_APART == 0)
            snapshots[frame / FRAMES_APART] = save(run);
        step(run);
        assert_int_equal(run->printed, straight[frame]);
    }
    for (int jump = 0; jump < 20; jump++) {
        int chosen = (int)(maths_random(&seed) % COUNT_OF(snapshots));
        restore(run, snapshots[chosen]);
        for (int frame = chosen * FRAMES_APART, left = 45; frame < FRAMES && left--; frame++) {
            if (frame % FRAMES_APART == 0 && jump % 2) {
                drop(snapshots[frame / FRAMES_APART]);
                snapshots[frame / FRAMES_APART] = save(run);
            }
            step(run);
            assert_int_equal(run->printed, straight[frame]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(snapshots); i++)
        drop(snapshots[i]);
    finish(run);
}

TEST(restored_runs_equal_a_straight_one) {
    check_restored_runs(
        "", "local kept, weak, set = {}, setmetatable({}, {__mode = 'v'}), {}\n"
            "local counter = coroutine.wrap(function()\n"
            "  for i = 1, math.huge do coroutine.yield(i) end end)\n"
            "function _update60()\n"
            "  local n = counter()\n"
            "  for i = 1, 40 do\n"
            "    local item = {('x'):rep(math.random(n * 20)), function() return i end}\n"
            "    local slot = math.random(n * 5)\n"
            "    set[kept[slot] or 0], set[item], set[i] = nil, true, rnd() < 0.8 or nil\n"
            "    kept[slot], weak[slot + i] = item, item\n"
            "  end\n"
            "  if n % 70 == 0 then kept, big = {}, ('y'):rep(n * 5000) end\n"
            "  local sum = 0\n"
            "  for slot, item in pairs(weak) do sum = sum + slot * #item[1] + item[2]() end\n"
            "  printh(sum .. tostring({}) .. #set .. #kept .. time())\n"
            "end");
}

TEST(so_do_those_of_a_pico8_cart_with_a_loop_of_its_own) {
    check_restored_runs("dialect: pico8\n",
                        "list = {}\n"
                        "walker = cocreate(function() while true do x = rnd(9) yield() end end)\n"
                        "::top:: coresume(walker) add(list, {x})\n"
                        "if (#list > 30) deli(list, flr(x) + 1)\n"
                        "printh(list[#list \\ 2 + 1][1]) flip() goto top");
}

TEST(a_failed_cart_goes_back_and_fails_again_in_the_same_words) {
    Run *run = start("", "n = 0 function _update60() n += 1 printh(n)\n"
                         "if n == 1 then _, why = coresume(cocreate(function() x.y = 1 end)) end\n"
                         "if n == 3 then error(why, 0) end end");
    step(run);
    Snapshot *snapshot = save(run);
    char *messages[2];
    for (int attempt = 0; attempt < 2; attempt++) {
        report_free(&run->report);
        assert_int_equal(step(run), SCRIPT_RUNNING);
        assert_int_equal(run->printed, hash_bytes(0, span_of("2")));
        assert_int_equal(step(run), SCRIPT_FAILED);
        messages[attempt] = span_copy(buffer_span(&run->report.errors));
        restore(run, snapshot);
    }
    assert_non_null(strstr(messages[0], "test.cart:4: in the function"));
    assert_string_equal(messages[0], messages[1]);
    free(messages[0]);
    free(messages[1]);
    drop(snapshot);
    finish(run);
}

TEST(breakpoints_are_the_present_ones_after_a_restore) {
    Run *run = start("", "n = 0 function _update60()\nn += 1\nprinth(n) end");
    Snapshot *plain = save(run);
    run->debugger.breakpoints = &(Breakpoint){{run->cart->path, 5}, ""};
    run->debugger.breakpoint_count = 1;
    step(run);
    assert_true(script_is_held(run->script));
    script_carry_on(run->script, &run->report);
    Snapshot *hooked = save(run);
    step(run);

    restore(run, plain);
    assert_false(script_is_held(run->script));
    step(run);
    Buffer value = {0};
    assert_true(script_is_held(run->script));
    script_evaluate(run->script, 0, span_of("n"), 40, &value);
    assert_string_equal(buffer_text(&value), "1\n");

    run->debugger.breakpoint_count = 0;
    restore(run, hooked);
    step(run);
    assert_false(script_is_held(run->script));
    assert_int_equal(run->printed, hash_bytes(0, span_of("2")));
    buffer_free(&value);
    drop(plain);
    drop(hooked);
    finish(run);
}

TEST(a_collection_changes_little_of_a_snapshot) {
    enum { BLOCK = 256 };
    Run *run = start("", "kept = {} for i = 1, 20000 do kept[i] = {'fish ' .. i} end\n"
                         "function _update60() for i = 1, 50 do local _ = {i} end\n"
                         "collectgarbage() end");
    step(run);
    Snapshot *before = save(run);
    step(run);
    Snapshot *after = save(run);
    assert_int_equal(before->script.size, after->script.size);
    size_t changed = 0;
    for (size_t at = 0; at + BLOCK <= after->script.size; at += BLOCK)
        changed += memcmp(before->script.data + at, after->script.data + at, BLOCK) ? BLOCK : 0;
    assert_in_range(changed, 1, after->script.size / 50);
    drop(before);
    drop(after);
    finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restored_runs_equal_a_straight_one),
        cmocka_unit_test(so_do_those_of_a_pico8_cart_with_a_loop_of_its_own),
        cmocka_unit_test(a_failed_cart_goes_back_and_fails_again_in_the_same_words),
        cmocka_unit_test(breakpoints_are_the_present_ones_after_a_restore),
        cmocka_unit_test(a_collection_changes_little_of_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
