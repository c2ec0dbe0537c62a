/* An edit to the code of a running cart changes what it does next, and keeps what it has done. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "disk/cart_file.h"
#include "script/script.h"
#include "session/runner.h"
#include "session/state.h"
#include "unit.h"

static Report report;
static Runner runner;
static Buffer text, answer;

static double counting_clock(void) {
    static int readings;
    return ++readings / 1000.0;
}

static Cart *parse(void) {
    const char *path = cart_text_is_p8(buffer_span(&text)) ? "a.p8" : "a.cart";
    return cart_parse(buffer_span(&text), path, &report);
}

static void play(int frames) {
    while (runner_is_catching_up(&runner))
        runner_catch_up(&runner);
    while (frames--)
        runner_play(&runner, (Input){0});
}

static void open_session(Cart *cart) {
    runner_set_session(&runner, NULL);
    runner = (Runner){.clock_seconds = counting_clock, .timeline.bytes_max = TIMELINE_BYTES_MAX};
    SessionOptions options = {.stays_on_show = true, .keeps_past = true};
    runner_set_session(&runner, session_open(cart, &options, &report));
    play(11);
    assert_string_equal(buffer_text(&report.errors), "");
}

/* Plays ten frames. */
static void begin_with(const char *header, const char *code) {
    buffer_truncate(&text, 0);
    buffer_printf(&text, "%s\n__lua__\n%s\n", header, code);
    open_session(parse());
}

static void begin(const char *code) {
    begin_with("sprat cart 1", code);
}

static void replace(Buffer *in, const char *old, const char *now) {
    const char *at = strstr(in->data, old);
    assert_non_null(at);
    Buffer edited = {0};
    buffer_printf(&edited, "%.*s%s%s", (int)(at - in->data), in->data, now, at + strlen(old));
    buffer_free(in);
    *in = edited;
}

static Swap edit(const char *old, const char *now) {
    replace(&text, old, now);
    return runner_take_cart(&runner, parse(), &report);
}

static const char *value_of(const char *code) {
    buffer_truncate(&answer, 0);
    script_evaluate(session_script(runner.session), -1, span_of(code), 0, &answer);
    buffer_truncate(&answer, answer.size - 1);
    return answer.data;
}

/* Makes the edit, and plays one frame. */
#define assert_tuned(old, now, code, expected)                                                     \
    do {                                                                                           \
        Swap swap = edit(old, now);                                                                \
        assert_string_equal(buffer_text(&runner.why_replayed), "");                                \
        assert_int_equal(swap, SWAP_DONE);                                                         \
        play(1);                                                                                   \
        assert_string_equal(buffer_text(&report.errors), "");                                      \
        assert_string_equal(value_of(code), expected);                                             \
    } while (0)

static int end(void **state) {
    (void)state;
    runner_set_session(&runner, NULL);
    report_free(&report);
    buffer_free(&text);
    buffer_free(&answer);
    return 0;
}

TEST(a_function_changes_and_its_variables_stay) {
    begin("local y = 0\nlocal function step() y += 1 end\nfunction _update60() step() end");
    assert_tuned("y += 1", "y += 100", "y", "110");
    assert_tuned("local y", "\n\nlocal y", "y", "210");
    assert_tuned("y += 100", "y -= 10", "y", "200");
}

TEST(a_constant_changes_however_it_is_kept) {
    const char *const cases[][2] = {
        {"JUMP = 1", "JUMP"},
        {"local JUMP = 1", "JUMP"},
        {"local JUMP <const> = 1", "JUMP"},
        {"local HALF <const> = 1 local JUMP <const> = HALF * 1", "JUMP"},
        {"local a, JUMP = 0, 1", "JUMP"},
        {"local BASE = 1 local JUMP = flr(math.abs(BASE))", "JUMP"},
        {"hero = {x = 0, moves = {jump = 1}}", "hero.moves.jump"},
        {"local base = {jump = 1} hero = {jump = base.jump}", "hero.jump"},
        {"local JUMPS = {0, 1}", "JUMPS[2]"},
        {"hero = {} hero.jump = 1", "hero.jump"},
        {"function _init() JUMP = 1 end", "JUMP"},
        {"function make() hero = {jump = 1} end make()", "hero.jump"},
        {"local J = 1 function _init() hero = {jump = J} end", "hero.jump"},
        {"function f() local J <const> = 1\nreturn function() return J end end jump = f()",
         "jump()"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *code =
            text_printf("%s\ny = 0 function _update60() y += %s end", cases[i][0], cases[i][1]);
        begin(code);
        free(code);
        bool is_listed = strstr(cases[i][0], ", 1") != NULL;
        assert_tuned(is_listed ? ", 1" : "= 1", is_listed ? ", 5" : "= 5", "y", "15");
        assert_tuned(is_listed ? ", 5" : "= 5", is_listed ? ", 7" : "= 7", "y", "22");
    }
}

TEST(the_other_fields_of_a_table_keep_their_state) {
    begin("function _init() hero = {x = 0, lives = 3, speed = 1} end\n"
          "function _update60() hero.x += hero.speed hero.lives = 1 end");
    assert_tuned("lives = 3, speed = 1", "lives = 9, speed = 2, coins = 0", "hero",
                 "{coins = 0, lives = 1, speed = 2, x = 12}");
}

TEST(a_modules_value_reaches_those_who_copied_it) {
    begin("local tune = require('tune') local hero = require('hero')\n"
          "local step, fall = hero.step, tune.gravity * 2\n"
          "function _update60() step(fall) end\n"
          "__file tune.lua__\nreturn {gravity = 1}\n"
          "__file hero.lua__\nlocal hero = {}\nlocal y = 0\n"
          "function hero.step(by) y += by end\nreturn hero");
    assert_tuned("gravity = 1", "gravity = 4", "y", "28");
    assert_tuned("y += by end",
                 "y = twice(by) end\nfunction twice(n) return hero.scale * n end\n"
                 "hero.scale = 2",
                 "y", "16");
}

TEST(objects_that_exist_get_the_new_methods) {
    begin("local function make(n)\n  local count = n\n"
          "  return {step = function() count += 1 end, get = function() return count end}\nend\n"
          "local Fish = {} Fish.__index = Fish\nfunction Fish:swim() self.x += 1 end\n"
          "a, b, cod = make(0), make(100), setmetatable({x = 0}, Fish)\nby_key = {[a.step] = 'a'}\n"
          "function _update60() a.step() b.step() cod:swim() end");
    assert_tuned("count += 1", "count += 2", "a.get(), b.get(), by_key[a.step]", "12, 112, \"a\"");
    assert_tuned("self.x += 1", "self.x = -self.x", "cod.x", "-11");
}

TEST(a_coroutine_goes_on_and_calls_the_new_code) {
    begin("y = 0\nlocal function step() y += 1 end\n"
          "local walk = coroutine.wrap(function()\n  local own = step\n"
          "  while true do own() step() coroutine.yield() end\nend)\n"
          "function _update60() walk() end");
    assert_tuned("y += 1", "y += 10", "y", "40");
}

TEST(functions_come_and_go) {
    begin("y = 0 local unused = 7\nacts = {function() return 'a' end,\nfunction() return 'c' end}\n"
          "function _update60() y += 1 end");
    assert_tuned("function _update60() y += 1 end",
                 "local function more(n) return n < 1 and unused or more(n - 1) end\n"
                 "function _update() y += more(3) end",
                 "y, _update60", "17, nil");
    assert_tuned("end,\n", "end,\nfunction() return 'b' end,\n",
                 "acts[1]() .. acts[2]() .. acts[3]()", "\"abc\"");
}

TEST(a_pico8_cart_keeps_its_numbers_and_its_own_built_ins) {
    begin_with("pico-8 cartridge\nversion 42", "y=0 local 웃=1\nfunction max(a) return a "
                                               "end\nfunction _update60()\n if (y>=0) y+=웃\nend");
    assert_tuned("웃=1", "웃=32767", "y", "-32759");
    assert_tuned("if (y>=0) y+=웃", "y=max(1/3,9)", "y", "0.3333");
    assert_tuned("\nend", "\nend function _draw() y=2 end", "y", "2");
    assert_tuned("y=2", "y=3", "y", "3");
}

TEST(errors_have_the_lines_of_the_new_text) {
    begin("function _update60()\n  if stop_now then error('here') end\nend");
    assert_int_equal(edit("function", "\n\nstop_now = true function"), SWAP_DONE);
    play(1);
    assert_true(span_starts_with(buffer_span(&report.errors), "a.cart:6: here"));
}

TEST(after_an_error_the_mended_frame_runs_again_with_the_state_that_it_had) {
    begin("y = 0\nfunction _update60() y += 1 end");
    assert_tuned("y += 1", "y += 100", "y", "110");
    edit("y += 100", "y += 1000 nosuch()");
    play(1);
    assert_true(session_has_failed(runner.session));
    edit("1000 nosuch()", "5");
    play(0);
    assert_false(session_has_failed(runner.session));
    assert_string_equal(value_of("y"), "115");
}

TEST(a_syntax_error_leaves_the_cart_running) {
    begin("y = 0\nfunction _update60() y += 1 end");
    assert_int_equal(edit("y += 1", "y += "), SWAP_FAILED);
    assert_true(span_starts_with(buffer_span(&report.errors), "a.cart:4:"));
    report_free(&report);
    assert_tuned("y += ", "y += 2", "y", "12");
}

TEST(what_cannot_be_changed_in_place_is_replayed_with_the_reason) {
    const char *const cases[][2] = {
        {"y = 0 for i = 1, 1 do y += 1 end function _update60() end",
         "a.cart: what it does as the cart begins has changed"},
        {"function f(n) return n end\ny = f(1, 1) function _update60() end",
         "a.cart:4: this call was made as the cart began"},
        {"y = 0 while true do y = max(1, 1) flip() end", "a.cart: what it does"},
        {"function go() while true do y = max(1, 1) flip() end end go()",
         "a.cart: it is waiting in flip()"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(cases[i][0]);
        assert_int_equal(edit("1, 1", "1, 3"), SWAP_NEEDS_RERUN);
        assert_true(span_starts_with(buffer_span(&runner.why_replayed), cases[i][1]));
        play(0);
        assert_int_equal(session_frame_number(runner.session), 10);
    }
    begin("local hero = {} heroes = {hero} function _update60() y = 1 end");
    assert_int_equal(edit("y = 1", "y = hero == heroes[1]"), SWAP_NEEDS_RERUN);
    play(0);
    assert_string_equal(value_of("y"), "true");
}

TEST(replaying_is_the_other_choice) {
    begin("y = 0\nfunction _update60() y += 1 end");
    assert_tuned("y += 1", "y += 3", "y", "13");
    assert_true(runner_replay(&runner, parse(), &report));
    play(0);
    assert_string_equal(value_of("y"), "33");
}

static uint64_t picture_after_playing(bool edits) {
    open_session(cart_open("carts/curious-fishing.cart", &report));
    uint64_t luck = 3;
    for (int round = 1; round <= 3; round++) {
        Cart *cart = cart_open("carts/curious-fishing.cart", &report);
        for (CartFile *file = cart->files; edits && file < cart->files + cart->file_count; file++)
            for (int i = 0; i < round && file->kind == FILE_LUA; i++)
                replace(&file->bytes, "\n", "\n\n");
        assert_int_equal(runner_take_cart(&runner, cart, &report),
                         edits ? SWAP_DONE : SWAP_NOTHING);
        for (int frame = 0; frame < 200; frame++)
            runner_play(&runner,
                        (Input){.buttons = {maths_random(&luck) & 0x1f & -(frame % 8 == 0)}});
    }
    assert_string_equal(buffer_text(&report.errors), "");
    return hash_bytes(0, (Span){(const char *)runner.session->machine.ram, RAM_SIZE});
}

TEST(the_game_plays_the_same_with_every_function_replaced) {
    assert_int_equal(picture_after_playing(true), picture_after_playing(false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_function_changes_and_its_variables_stay, end),
        cmocka_unit_test_teardown(a_constant_changes_however_it_is_kept, end),
        cmocka_unit_test_teardown(the_other_fields_of_a_table_keep_their_state, end),
        cmocka_unit_test_teardown(a_modules_value_reaches_those_who_copied_it, end),
        cmocka_unit_test_teardown(objects_that_exist_get_the_new_methods, end),
        cmocka_unit_test_teardown(a_coroutine_goes_on_and_calls_the_new_code, end),
        cmocka_unit_test_teardown(functions_come_and_go, end),
        cmocka_unit_test_teardown(a_pico8_cart_keeps_its_numbers_and_its_own_built_ins, end),
        cmocka_unit_test_teardown(errors_have_the_lines_of_the_new_text, end),
        cmocka_unit_test_teardown(
            after_an_error_the_mended_frame_runs_again_with_the_state_that_it_had, end),
        cmocka_unit_test_teardown(a_syntax_error_leaves_the_cart_running, end),
        cmocka_unit_test_teardown(what_cannot_be_changed_in_place_is_replayed_with_the_reason, end),
        cmocka_unit_test_teardown(replaying_is_the_other_choice, end),
        cmocka_unit_test_teardown(the_game_plays_the_same_with_every_function_replaced, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
