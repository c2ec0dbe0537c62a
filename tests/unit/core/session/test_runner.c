/* A run that goes back and forth must be the run that went straight on. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/dsp/samples.h"
#include "base/delta.h"
#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "disk/cart_file.h"
#include "session/runner.h"
#include "session/state.h"
#include "unit.h"

enum { FRAME_COUNT = 400, JUMP_COUNT = 40 };

static const char NATIVE[] =
    "sprat cart 1\nid: past\n"
    "__file tune.song__\nsprat song 1\nbpm: 400\nloop_to: 1\npattern a\ncue top\nC-4 sine\nE-4\n"
    "__file blip.sfx__\nsprat sound 1\nC-5 sine\n---\n"
    "__lua__\n"
    "cartdata('shared') music('tune')\n"
    "local fish, seen = store.load('fish', {}), setmetatable({}, {__mode = 'k'})\n"
    "local swim = coroutine.wrap(function() for n = 1, math.huge do coroutine.yield(n) end end)\n"
    "function _update60()\n"
    "  if btnp(0) then add(fish, {x = rnd(128), name = 'f' .. swim()}) sfx('blip') end\n"
    "  if btnp(1) then deli(fish, 1) store.save('gone' .. #fish, t()) end\n"
    "  if btnp(2) then store.save('fish', fish) dset(1, dget(1) + 1) end\n"
    "  if btn(3) and btn(4) and btn(5) and btnp(0) then run() end\n"
    "  seen[{}] = ('x'):rep(flr(rnd(3000)))\n"
    "end\n"
    "function _draw()\n"
    "  cls(#audio.cues()) print(audio.position())\n"
    "  for f in all(fish) do print(f.name, f.x, 60) end\n"
    "end\n";

static const char PICO8[] = "pico-8 cartridge\nversion 42\n__lua__\n"
                            "cartdata('p') poke(0x4300, @0x4300 + 1) trail = {}\n"
                            "::top:: cls(@0x4300) add(trail, rnd(128)) print(stat(6))\n"
                            "for x in all(trail) do pset(x, 64) end\n"
                            "if (btnp(0)) dset(0, #trail) printh('' .. #trail, '@clip')\n"
                            "if (btn(3) and btn(4) and btnp(5)) run('n' .. #trail)\n"
                            "flip() goto top\n";

/* Each reading is a millisecond later, so that snapshots fall on the same frames in every run. */
static double counting_clock(void) {
    static int readings;
    return ++readings / 1000.0;
}

static uint64_t fingerprint(const Session *session) {
    uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
    Buffer all = {0};
    machine_display(&session->machine, colours);
    buffer_append(&all, colours, sizeof colours);
    buffer_append(&all, &session->machine.draw.colours, sizeof(OwnColours));
    mixer_status_write(&session->machine.audio.status, &all);
    buffer_append_span(&all, buffer_span(&session->launch.clipboard));
    for (int i = 0; i < session->saves.count; i++)
        if (session->saves.files[i].is_in_use)
            save_write(&session->saves.files[i].data, &all);
    uint64_t hash = hash_bytes(0, buffer_span(&all));
    buffer_free(&all);
    return hash;
}

static Report report;
static Runner runner;
static uint64_t straight[FRAME_COUNT + 1], luck;

static Cart *parse(const char *text) {
    Cart *cart =
        cart_parse(span_of(text), cart_text_is_p8(span_of(text)) ? "a.p8" : "a.cart", &report);
    assert_string_equal(buffer_text(&report.errors), "");
    return cart;
}

static void begin(Cart *cart, size_t bytes_max) {
    runner = (Runner){.clock_seconds = counting_clock, .timeline.bytes_max = bytes_max};
    SessionOptions options = {.seed = 7, .stays_on_show = true, .keeps_past = true};
    runner_set_session(&runner, session_open(cart, &options, &report));
    runner_play(&runner, (Input){0});
    straight[0] = fingerprint(runner.session);
    luck = 1;
}

static void play_to_the_end(void) {
    Input input = {0};
    for (int64_t frame = session_frame_number(runner.session) + 1; frame <= FRAME_COUNT; frame++) {
        if (frame % 3 == 0)
            input.buttons[0] = maths_random(&luck) & 0x3f;
        runner_play(&runner, input);
        straight[frame] = fingerprint(runner.session);
    }
    assert_string_equal(buffer_text(&report.errors), "");
    assert_int_equal(session_last_frame(runner.session), FRAME_COUNT);
}

static void catch_up(void) {
    while (runner_is_catching_up(&runner))
        runner_catch_up(&runner);
}

static void go_and_compare(int64_t frame) {
    runner_go_to(&runner, frame);
    catch_up();
    assert_int_equal(session_frame_number(runner.session), frame);
    assert_int_equal(fingerprint(runner.session), straight[frame]);
}

static void jump_about(void) {
    for (int i = 0; i < JUMP_COUNT; i++) {
        int64_t frame = (int64_t)(maths_random(&luck) % FRAME_COUNT);
        go_and_compare(frame);
        runner_step(&runner);
        assert_int_equal(fingerprint(runner.session), straight[frame + 1]);
    }
    go_and_compare(0);
    go_and_compare(FRAME_COUNT);
}

static int end(void **state) {
    (void)state;
    runner_set_session(&runner, NULL);
    report_free(&report);
    return 0;
}

static void check_cart(Cart *cart, size_t bytes_max) {
    begin(cart, bytes_max);
    play_to_the_end();
    jump_about();
    go_and_compare(FRAME_COUNT / 2);
    play_to_the_end();
    jump_about();
}

TEST(a_native_cart_is_restored_with_its_sound_saves_and_restarts) {
    check_cart(parse(NATIVE), TIMELINE_BYTES_MAX);
    const Timeline *timeline = &runner.timeline;
    assert_true(timeline->count > 10);
    assert_ptr_not_equal(timeline->moments[0].script,
                         timeline->moments[timeline->count - 1].script);
}

static const char SOUNDS[] =
    "sprat cart 1\nid: sounds\n"
    "__file tone.sfx__\nsprat sound 1\nrow_ms: 1000\nA-4 sine 15\n. . 10\n. . 5\n"
    "__file tune.song__\nsprat song 1\nbpm: 250\ncue top\nA-4 sine\n.\n"
    "__lua__\nlocal frame = 0\n"
    "function _update60() frame = frame + 1 if frame == 10 then %s end end\n";

enum { HEARD_FRAMES = 260 };

typedef struct Heard {
    double level;
    int sound_count, cue_count;
} Heard;

static Heard play_and_listen(void) {
    runner_play(&runner, (Input){0});
    const MixerStatus *status = &runner.session->machine.audio.status;
    double energy = samples_energy(session_sound(runner.session), 2 * SESSION_FRAME_SAMPLES);
    return (Heard){sqrt(energy / (2 * SESSION_FRAME_SAMPLES)), status->handle_count,
                   status->cues.count};
}

/* The first frames are left out, as the old mixer had made some sound ahead. */
static void play_on_as_before(const Heard *first_time, int from) {
    int extra_cues = 0;
    for (int frame = from + 1; frame < HEARD_FRAMES; frame++) {
        Heard heard = play_and_listen(), before = first_time[frame - 1], then = first_time[frame],
              after = first_time[frame + 1];
        double lowest = fmin(then.level, fmin(before.level, after.level));
        double highest = fmax(then.level, fmax(before.level, after.level));
        if (frame > from + 2)
            assert_true(heard.level > lowest - 0.004 && heard.level < highest + 0.004);
        if (before.sound_count == after.sound_count)
            assert_int_equal(heard.sound_count, then.sound_count);
        extra_cues += heard.cue_count - then.cue_count;
    }
    assert_int_equal(extra_cues, 0);
}

TEST(sounds_and_fades_go_on_from_where_they_were) {
    static const char *const STARTS[] = {
        "sfx('tone')",
        "sfx('tone', {loop = true, fade = 3})",
        "audio.set(sfx('tone'), {volume = 0.2, fade = 2.5})",
        "sfx('tone') audio.volume('sfx', 0.7) audio.volume('sfx', 0, 3)",
        "sfx('tone') audio.lowpass('sfx', 100, 3)",
        "music('tune', {fade = 3})",
        "music('tune') audio.layer(1, 0, 3)",
    };
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        char *text = text_printf(SOUNDS, STARTS[i]);
        Heard first_time[HEARD_FRAMES + 1] = {0};
        begin(parse(text), TIMELINE_BYTES_MAX);
        for (int frame = 1; frame <= HEARD_FRAMES; frame++)
            first_time[frame] = play_and_listen();
        assert_string_equal(buffer_text(&report.errors), "");
        assert_true(first_time[100].level > 0.01);
        for (int from = 220; from > 10; from -= 60) {
            runner_go_to(&runner, from);
            catch_up();
            play_on_as_before(first_time, from);
        }
        runner_set_session(&runner, NULL);

        begin(parse(text), TIMELINE_BYTES_MAX);
        for (int frame = 1; frame <= 90; frame++)
            play_and_listen();
        runner_pause(&runner);
        play_on_as_before(first_time, 90);
        runner_set_session(&runner, NULL);
        free(text);
    }
}

TEST(a_numbered_loop_goes_on_after_a_pause) {
    begin(parse("pico-8 cartridge\nversion 42\n__lua__\n"
                "poke(0x3200 + 68 * 3, 36, 0x0a) poke(0x3200 + 68 * 3 + 65, 8, 0, 1) sfx(3, 2)\n"
                "function _update60() end\n"),
          TIMELINE_BYTES_MAX);
    for (int pass = 0; pass < 2; pass++) {
        for (int frame = 0; frame < 20; frame++)
            play_and_listen();
        assert_true(play_and_listen().level > 0.01);
        assert_int_equal(runner.session->machine.audio.status.numbered.channels[2].sound, 3);
        runner_pause(&runner);
    }
}

static void append_reversed(Span bytes, Buffer *out) {
    for (size_t i = bytes.size; i--;)
        buffer_append(out, &bytes.data[i], 1);
}

TEST(so_it_is_through_a_packer) {
    static const Packer REVERSER = {append_reversed, append_reversed};
    begin(parse(NATIVE), TIMELINE_BYTES_MAX);
    runner.timeline.packer = &REVERSER;
    play_to_the_end();
    assert_true(runner.timeline.packed.size > 0);
    jump_about();
}

TEST(so_is_a_pico8_cart_in_the_middle_of_its_own_loop) {
    check_cart(parse(PICO8), TIMELINE_BYTES_MAX);
}

TEST(and_one_that_changes_its_map_and_its_colours) {
    check_cart(cart_open("tests/frozen/v1-maps/maps.cart", &report), TIMELINE_BYTES_MAX);
}

static Swap take_edited_map(const char *old, const char *now) {
    Cart *cart = cart_open("tests/frozen/v1-maps/maps.cart", &report);
    char *place = strstr(cart_find_file(cart, span_of("level1.tmx"))->bytes.data, old);
    memcpy(place, now, strlen(old));
    return runner_take_cart(&runner, cart, &report);
}

TEST(new_cells_are_swapped_in_and_new_objects_play_the_input_again) {
    begin(cart_open("tests/frozen/v1-maps/maps.cart", &report), TIMELINE_BYTES_MAX);
    play_to_the_end();
    assert_int_equal(take_edited_map("2,2,2", "2,2,2"), SWAP_NOTHING);
    assert_int_equal(take_edited_map("2,2,2", "1,2,2"), SWAP_DONE);
    assert_int_equal(runner.session->art.maps[0]->layers[0].cells[12], 1);
    assert_int_equal(take_edited_map("2,2,2", "x,2,2"), SWAP_FAILED);
    assert_int_equal(take_edited_map("start", "begin"), SWAP_NEEDS_RERUN);
}

TEST(and_the_game) {
    check_cart(cart_open("carts/curious-fishing.cart", &report), TIMELINE_BYTES_MAX);
}

TEST(a_small_cap_keeps_fewer_snapshots_and_the_same_run) {
    enum { CAP = 3 << 20 };
    begin(parse(NATIVE), TIMELINE_BYTES_MAX);
    play_to_the_end();
    size_t uncapped_count = runner.timeline.count;
    end(NULL);
    check_cart(parse(NATIVE), CAP);
    assert_in_range(runner.timeline.bytes, 1, CAP);
    assert_in_range(runner.timeline.count, 1, uncapped_count - 1);
}

TEST(jumping_at_the_cap_keeps_the_snapshot_nearest_the_end) {
    begin(parse("sprat cart 1\n__lua__\nfunction _draw() memset(0x6000, rnd(256), 8192) end\n"),
          TIMELINE_BYTES_MAX);
    play_to_the_end();
    const Timeline *timeline = &runner.timeline;
    runner.timeline.bytes_max = timeline->bytes + timeline->state.capacity;
    for (size_t i = 0; i < timeline->count; i++)
        runner.timeline.bytes_max -= timeline->moments[i].delta.size / 2;
    int64_t last = timeline_find(timeline, FRAME_COUNT)->frame;
    size_t count = timeline->count;
    go_and_compare(FRAME_COUNT / 2);
    timeline_add(&runner.timeline, runner.session, runner.work_seconds, false);
    assert_in_range(timeline->count, 3, count - 1);
    assert_int_equal(timeline_find(timeline, FRAME_COUNT)->frame, last);
}

TEST(without_snapshots_it_plays_the_input_again) {
    check_cart(parse(NATIVE), 0);
    assert_int_equal(runner.timeline.count, 0);
}

TEST(an_edit_that_changes_nothing_comes_back_to_the_same_moment) {
    begin(parse(NATIVE), TIMELINE_BYTES_MAX);
    play_to_the_end();
    go_and_compare(300);
    char *text = text_printf("%s-- a remark\n", NATIVE);
    assert_true(runner_replay(&runner, parse(text), &report));
    free(text);
    catch_up();
    assert_int_equal(session_frame_number(runner.session), 300);
    assert_int_equal(fingerprint(runner.session), straight[300]);
    jump_about();
}

TEST(an_edit_that_fails_to_load_leaves_the_run_as_it_was) {
    begin(parse(NATIVE), TIMELINE_BYTES_MAX);
    play_to_the_end();
    const char *const codes[] = {"", "x = 1\n"};
    for (int i = 0; i < 2; i++) {
        char *text = text_printf("%s%s__file bad.sfx__\nsprat sound 1\nH-9\n", NATIVE, codes[i]);
        Report found = {0};
        assert_int_equal(runner_take_cart(&runner, parse(text), &found), SWAP_FAILED);
        assert_non_null(strstr(buffer_text(&found.errors), "H-9"));
        report_free(&found);
        free(text);
        assert_int_equal(fingerprint(runner.session), straight[FRAME_COUNT]);
        assert_int_equal(session_mode(runner.session), MODE_PLAYING);
    }
    jump_about();
}

TEST(a_delta_rebuilds_longer_and_shorter_bytes) {
    enum { SIZE_MAX_BYTES = 5000 };
    char base[SIZE_MAX_BYTES], now[SIZE_MAX_BYTES];
    Buffer delta = {0}, rebuilt = {0};
    luck = 2;
    for (int round = 0; round < 200; round++) {
        for (int i = 0; i < SIZE_MAX_BYTES; i++) {
            base[i] = (char)maths_random(&luck);
            now[i] = (char)(base[i] ^ (maths_random(&luck) % (unsigned)(1 + 10 * round) == 0));
        }
        Span old = {base, maths_random(&luck) % SIZE_MAX_BYTES};
        Span wanted = {now, maths_random(&luck) % SIZE_MAX_BYTES};
        buffer_truncate(&delta, 0);
        delta_write(old, wanted, &delta);
        delta_apply(old, buffer_span(&delta), &rebuilt);
        assert_true(span_equal(buffer_span(&rebuilt), wanted));
    }
    buffer_free(&delta);
    buffer_free(&rebuilt);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(sounds_and_fades_go_on_from_where_they_were, end),
        cmocka_unit_test_teardown(a_numbered_loop_goes_on_after_a_pause, end),
        cmocka_unit_test_teardown(a_native_cart_is_restored_with_its_sound_saves_and_restarts, end),
        cmocka_unit_test_teardown(so_it_is_through_a_packer, end),
        cmocka_unit_test_teardown(so_is_a_pico8_cart_in_the_middle_of_its_own_loop, end),
        cmocka_unit_test_teardown(and_one_that_changes_its_map_and_its_colours, end),
        cmocka_unit_test_teardown(new_cells_are_swapped_in_and_new_objects_play_the_input_again,
                                  end),
        cmocka_unit_test_teardown(and_the_game, end),
        cmocka_unit_test_teardown(a_small_cap_keeps_fewer_snapshots_and_the_same_run, end),
        cmocka_unit_test_teardown(jumping_at_the_cap_keeps_the_snapshot_nearest_the_end, end),
        cmocka_unit_test_teardown(without_snapshots_it_plays_the_input_again, end),
        cmocka_unit_test_teardown(an_edit_that_changes_nothing_comes_back_to_the_same_moment, end),
        cmocka_unit_test_teardown(an_edit_that_fails_to_load_leaves_the_run_as_it_was, end),
        cmocka_unit_test(a_delta_rebuilds_longer_and_shorter_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
