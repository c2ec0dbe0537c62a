/* Errors, breakpoints, stepping, the prompt, and changes to a cart that is running. */
#include <stdlib.h>
#include <string.h>

#include "script/sandbox/sandbox.h"
#include "studio/code/code.h"
#include "studio/code/debug/debug.h"
#include "studio/driver.h"

static const char WALK[] = "local hero = {x = 0, bag = {'rod'}}\n"
                           "local function walk(step)\n"
                           "  local far = step * 2\n"
                           "  hero.x = hero.x + far\n"
                           "end\n"
                           "function _update60()\n"
                           "  if btn(1) then walk(1) end\n"
                           "  ticks = (ticks or 0) + 1\n"
                           "  luck = rnd(1000)\n"
                           "end\n"
                           "function _draw() cls(ticks % 16) end\n";

static Input held;

static Input sample_input(void *context) {
    (void)context;
    return held;
}

static void open_cart(const char *path) {
    start(path, NULL);
    ((StudioHost *)studio->host)->sample_input = sample_input;
    held = (Input){0};
}

static void begin(const char *code) {
    write_text("g.cart", "sprat cart 1\nid: g\ninclude: s/*\n__lua__\nrequire('s.main')\n");
    write_text("s/main.lua", code);
    open_cart("g.cart");
}

static void play(int frame_count, int buttons) {
    held.buttons[0] = (uint8_t)buttons;
    wait_frames(frame_count);
}

/* What the prompt answers. It leaves the cart paused. */
static const char *ask(const char *code) {
    Prompt *prompt = &run_of(studio)->prompt;
    buffer_truncate(&prompt->log, 0);
    keys("F4");
    type(code);
    keys("Enter");
    debug_leave_prompt(studio);
    return strchr(buffer_text(&prompt->log), '\n') + 1;
}

static int line(void) {
    assert_int_equal(studio->spot.editor, EDITOR_CODE);
    return page_line_at(code_editor(studio)->page, studio->spot.text.at) + 1;
}

static void break_at(int number) {
    code_show_line(studio,
                   studio->spots[EDITOR_CODE].document && studio->spot.editor != EDITOR_CODE
                       ? studio->spots[EDITOR_CODE].document
                       : studio->spot.document,
                   number - 1);
    keys("F9");
}

static const char *variables_text(void) {
    static char text[4000];
    const VariableList *list = &run_of(studio)->variables;
    size_t size = 0;
    text[0] = '\0';
    for (const VariableRow *row = list->rows; row < list->rows + list->row_count; row++)
        size +=
            (size_t)snprintf(text + size, sizeof text - size, "%*s%s\n", row->depth, "", row->text);
    return text;
}

TEST(a_watch_follows_the_running_cart_and_unfolds) {
    begin(WALK);
    keys("Ctrl+R Ctrl+F4");
    answer("hero");
    keys("Ctrl+F4");
    answer("nosuch.x");
    play(12, 2);
    keys("F5");
    act("debug.frame");
    assert_contains(variables_text(),
                    "hero = {bag = {\"rod\"}, x = 24}\nnosuch.x: attempt to index");
    click_on("hero = {bag");
    Point below = find("x = 24");
    click(below.x, below.y + LIST_ROW_HEIGHT);
    assert_contains(variables_text(), "\n bag = {\"rod\"}\n  [1] = \"rod\"\n x = 24\n");
}

TEST(a_watch_is_up_to_date_on_whichever_frame_the_cart_is_paused_or_left) {
    begin(WALK);
    keys("Ctrl+R Ctrl+F4");
    answer("ticks");
    for (int turn = 1; turn <= 12; turn++) {
        play(turn, 0);
        keys(turn % 2 ? "F5" : "Esc Shift+F4");
        wait_frames(1);
        char expected[32];
        snprintf(expected, sizeof expected, "ticks = %d\n",
                 (int)session_frame_number(run_of(studio)->runner.session));
        assert_string_equal(variables_text(), expected);
        keys("F5");
    }
}

TEST(a_breakpoint_stops_only_when_its_condition_holds) {
    begin(WALK);
    code_show_line(studio, studio->spot.document, 3);
    keys("Shift+F9");
    answer("hero.x + far > 10");
    keys("Ctrl+R");
    play(20, 2);
    assert_int_equal(line(), 4);
    assert_string_equal(ask("hero.x"), "10\n");
}

TEST(the_prompt_finds_the_locals_of_any_module_and_the_open_one_first) {
    write_text("s/game.lua", "local game, score = {}, 0\n"
                             "function game.update() score = score + 1 end\nreturn game\n");
    write_text("s/rival.lua", "local score = -1\nreturn {get = function() return score end}\n");
    begin("local game = require('s.game') rival = require('s.rival')\n"
          "function _update60() game.update() end\n");
    keys("Ctrl+R");
    play(5, 0);
    assert_string_equal(ask("score"), "5\n");
    code_show_line(studio, project_find(studio->project, "s/rival.lua", false), 0);
    assert_string_equal(ask("score"), "-1\n");
}

TEST(a_map_and_its_layer_are_shown_by_their_kind) {
    copy_frozen("v1-maps-packed.cart", "maps.cart");
    start("maps.cart", "code");
    keys("Ctrl+R");
    play(1, 0);
    assert_string_equal(ask("level, level:layer('ground')"), "Tilemap, Layer\n");
}

TEST(the_profile_names_a_function_as_it_was_defined) {
    begin(
        "local Hero = {}\nfunction Hero:jump() end\nlocal t = {f = Hero.jump}\n"
        "t.on_hit = function() end\nlocal hit = t.on_hit\nfunction _update60() t.f() hit() end\n");
    keys("Ctrl+R Ctrl+Shift+P");
    play(3, 0);
    Buffer names = {0};
    for (int i = 0; i < PROFILE_SIZE; i++)
        buffer_append_text(&names, run_of(studio)->debugger.profile[i].name);
    assert_contains(names.data, "Hero:jump()");
    assert_contains(names.data, "t.on_hit()");
    assert_contains(names.data, "_update60()");
    buffer_free(&names);
}

TEST(an_edit_is_tuned_in_and_one_key_replays_it) {
    begin(WALK);
    keys("Ctrl+R");
    play(10, 2);
    code_show_line(studio, project_find(studio->project, "s/main.lua", false), 2);
    keys("End");
    type("0");
    keys("Esc");
    play(2, 2);
    assert_string_equal(ask("hero.x"), "40\n");
    keys("Shift+F5");
    play(2, 0);
    assert_string_equal(ask("hero.x"), "220\n");
}

TEST(the_list_of_commands_opens_over_a_running_cart_and_holds_it) {
    begin(WALK);
    keys("Ctrl+R");
    play(3, 0);
    keys("F1");
    play(3, 0);
    pick("Pause, or go on");
    assert_string_equal(ask("ticks"), "3\n");
}

TEST(slips_are_marked_after_a_pause_in_the_typing) {
    begin("local score = 0\n");
    wait_frames(1);
    keys("Ctrl+End");
    type("score = scroe + 1");
    wait_frames(2);
    assert_null(problem_at(studio, 1));
    wait_frames(40);
    assert_contains(problem_at(studio, 1)->text, "did you mean 'score'?");
    keys("Ctrl+Home Ctrl+.");
    type("score +");
    wait_frames(40);
    assert_true(problem_at(studio, 1)->is_error);
    keys("Backspace");
    wait_frames(40);
    assert_int_equal(code_editor(studio)->problems.count, 0);
}

TEST(completion_knows_a_module_by_any_name) {
    write_text("s/sea.lua",
               "local M = {depth = 3, tide = {high = 1}}\nlocal function hidden() end\n"
               "function M.cast(x, y) end\nM.reel = function(line) end\nreturn M\n");
    begin("local water = require('s.sea')\n");
    keys("Ctrl+End");
    type("water.");
    const Completions *found = &code_editor(studio)->completions;
    Buffer all = {0};
    for (int i = 0; i < found->count; i++)
        buffer_printf(&all, "%s%s ", found->words[i], found->parameters[i]);
    assert_string_equal(buffer_text(&all),
                        "water.tide water.cast(x, y) water.reel(line) water.depth ");
    buffer_free(&all);
}

TEST(an_error_opens_its_file_at_its_line_with_calls_and_locals) {
    begin("local function bite(fish)\n  local size = 3\n  return fish.weight + size\nend\n"
          "function _update() bite({name = 'cod'}) end\n");
    keys("Ctrl+PageUp Ctrl+R");
    play(2, 0);
    const Run *run = run_of(studio);
    assert_int_equal(line(), 3);
    assert_string_equal(studio->spot.document->name, "s/main.lua");
    assert_contains(run->failure.data, "main.lua:3: attempt to perform arithmetic");
    assert_string_equal(variables_text(), "fish = {name = \"cod\"}\nsize = 3\n");
    assert_string_equal(ask("size * 2"), "6\n");
    click_on("The calls under way");
    stop_choose_call(studio, 1);
    assert_string_equal(run->calls[1].name, "_update()");
    assert_int_equal(line(), 5);
}

TEST(errors_in_syntax_coroutines_and_embedded_modules_find_their_lines) {
    write_text("g.cart", "sprat cart 1\n__file m.lua__\n\ncoroutine.wrap(function()\nerror('x')\n"
                         "end)()\n__lua__\n\nrequire('m')\n");
    open_cart("g.cart");
    keys("Ctrl+R");
    assert_string_equal(studio->spot.document->name, "m.lua");
    assert_int_equal(line(), 3);
    assert_int_equal(run_of(studio)->call_count, 3);
    keys("Ctrl+PageUp Down");
    type("= ");
    keys("Up Ctrl+R");
    assert_ptr_equal(studio->spot.document, studio->project->code);
    assert_int_equal(line(), 2);
}

TEST(the_prompt_reaches_a_modules_locals_and_prints_tables) {
    begin(WALK);
    keys("Ctrl+R");
    play(3, 2);
    assert_string_equal(ask("hero"), "{bag = {\"rod\"}, x = 6}\n");
    assert_string_equal(ask("hero.me = hero hero[true] = 'a long line of words\\n'"), "");
    assert_contains(ask("hero"), "{\n    ");
    assert_contains(ask("hero"), "\n    me = {itself},\n");
    assert_contains(ask("hero"), "[true] = \"a long line of words\\n\"");
    assert_string_equal(ask("hero = {x = 1}"), "");
    assert_string_equal(ask("hero.x, ticks, rawget(_G, 'hero')"), "1, 3, nil\n");
    assert_contains(ask("nothing()"), "! attempt to call a nil value");
    assert_contains(ask("flip()"), "!");
    ask("stop()");
    keys("F6");
    assert_string_equal(ask("ticks"), "4\n");
}

TEST(a_step_back_and_forth_repeats_the_input_and_the_luck) {
    begin(WALK);
    keys("Ctrl+R");
    play(5, 0);
    play(5, 2);
    char *at_ten = span_copy(span_of(ask("ticks, hero.x, luck")));
    play(5, 0);
    keys("Shift+F6 Shift+F6");
    assert_string_equal(ask("ticks, hero.x"), "8, 6\n");
    assert_int_equal(run_of(studio)->picture[0], 8);
    keys("F6 F6");
    assert_string_equal(ask("ticks, hero.x, luck"), at_ten);
    keys("Shift+F6 F5");
    play(3, 0);
    assert_string_equal(ask("ticks, hero.x"), "12, 8\n");
    free(at_ten);
}

TEST(a_breakpoint_holds_the_frame_and_steps_go_over_into_and_out) {
    begin(WALK);
    break_at(4);
    keys("Ctrl+R");
    play(2, 0);
    play(9, 2);
    assert_int_equal(line(), 4);
    assert_contains(variables_text(), "step = 1\nfar = 2\nhero = {");
    ask("far = 50");
    keys("F9 Ctrl+F8");
    assert_int_equal(line(), 8);
    assert_string_equal(ask("hero.x, ticks"), "50, 2\n");
    keys("F8");
    assert_int_equal(line(), 9);
    break_at(7);
    keys("F5");
    play(9, 2);
    keys("Shift+F8");
    assert_int_equal(line(), 3);
    assert_int_equal(session_frame_number(run_of(studio)->runner.session), 4);
    keys("Shift+F6");
    assert_string_equal(ask("ticks"), "3\n");
}

TEST(breakpoints_work_at_the_start_in_coroutines_and_beside_a_sort) {
    begin("local t = {2, 1}\n"
          "table.sort(t, function(a, b)\n  return a < b\nend)\n"
          "local co = coroutine.wrap(function(n)\n"
          "  -- here\n  n = coroutine.yield(n + 1)\n"
          "end)\n"
          "got = co(t[1])\nfunction _draw() end\n");
    break_at(3);
    break_at(6);
    keys("Ctrl+R");
    assert_true(line() > 3);
    keys("F5");
    play(1, 0);
    assert_int_equal(line(), 7);
    assert_string_equal(ask("n"), "1\n");
    assert_int_equal(run_of(studio)->call_count, 3);
    keys("F5");
    play(3, 0);
    assert_string_equal(ask("got"), "2\n");
}

TEST(a_p8_is_debugged_in_its_own_dialect) {
    write_text("g.p8", "pico-8 cartridge\nversion 42\n__lua__\nn=0\nwhile(n<3) n+=1\n"
                       "function _update()\n local half=n/2\n n+=1\nend\n");
    open_cart("g.p8");
    break_at(5);
    keys("Ctrl+R");
    play(2, 0);
    assert_int_equal(line(), 5);
    assert_string_equal(variables_text(), "half = 1.5\n");
    assert_string_equal(ask("n\\2, 32767+1, half!=1"), "1, -32768, true\n");
    keys("F9 F5");
    play(5, 0);
    assert_string_equal(ask("n"), "6\n");
}

TEST(edited_code_lands_at_the_same_moment_even_by_way_of_an_error) {
    begin(WALK);
    keys("Ctrl+R");
    play(10, 2);
    keys("Esc Down Down End");
    type(" *");
    keys("Esc");
    play(2, 0);
    assert_contains(studio->notice, "Not taken in: s/main.lua:4");
    keys("Shift+F5");
    assert_true(run_has_failed(run_of(studio)));
    break_at(3);
    keys("F9 End");
    type("10");
    keys("Esc");
    play(1, 0);
    assert_string_equal(ask("ticks, hero.x"), "11, 200\n");
}

TEST(an_edit_that_fails_to_start_keeps_the_moment_and_the_pause) {
    begin(WALK);
    keys("Ctrl+R");
    play(10, 2);
    keys("F5 Esc Ctrl+Home");
    type("local speed = nosuch.speed ");
    keys("Esc");
    play(2, 0);
    assert_contains(run_of(studio)->failure.data, "nosuch");
    keys("Shift+F6");
    assert_contains(studio->notice, "fails as it starts");
    play(60, 0);
    keys("Ctrl+Home");
    type("nosuch = {} ");
    keys("Esc");
    play(5, 0);
    assert_string_equal(ask("ticks, hero.x"), "10, 20\n");
}

TEST(a_rerun_starts_from_the_save_data_that_the_run_began_with) {
    begin("runs = (store.load('runs') or 0) + 1\nstore.save('runs', runs)\nfunction _draw() end\n");
    keys("Ctrl+R");
    play(70, 0);
    keys("Shift+F6");
    assert_string_equal(ask("runs"), "1\n");
    keys("F5");
    play(2, 0);
    keys("Ctrl+R");
    assert_string_equal(ask("runs"), "2\n");
}

TEST(runs_keep_test_saves_apart_and_a_key_clears_them) {
    begin("runs = (store.load('runs') or 0) + 1\nstore.save('runs', runs)\nfunction _draw() end\n");
    keys("Ctrl+R Ctrl+R");
    assert_contains(read_match(".data/test-saves/g.store"), "runs: 2");
    keys("Ctrl+Shift+R");
    assert_string_equal(ask("runs"), "1\n");
}

TEST(the_timeline_is_dragged_and_keeps_what_the_prompt_changed) {
    begin(WALK);
    keys("Ctrl+R");
    play(50, 0);
    ask("hero.x = 500");
    keys("F5");
    play(150, 0);
    keys("F5");
    Point left = find("Drag along it");
    drag((Point){left.x + 90, left.y}, (Point){0, left.y}, MOUSE_LEFT);
    assert_string_equal(ask("ticks, hero.x"), "nil, 0\n");
    drag(left, (Point){left.x + 100, left.y}, MOUSE_LEFT);
    assert_in_range(session_frame_number(run_of(studio)->runner.session), 90, 110);
    assert_string_equal(ask("hero.x"), "500\n");
    run_go_to(studio, 49);
    assert_string_equal(ask("hero.x"), "0\n");
    keys("F6 F6");
    assert_string_equal(ask("ticks, hero.x"), "51, 500\n");
}

TEST(art_and_sound_swap_in_place_and_the_song_goes_on) {
    write_text("s/tune.song", "sprat song 1\nloop_to: 1\nbpm: 15\npattern a\nC-4 sine\nA-4\n");
    begin("music('tune') mset(5, 0, 9)\nfunction _draw() end\n");
    keys("Ctrl+R");
    ask("kept = true");
    keys("Esc Alt+2 Space Alt+3 Space F5");
    play(62, 0);
    write_text("s/tune.song", "sprat song 1\nloop_to: 1\nbpm: 15\npattern a\nC-4 sine\nE-5 .\n");
    autosave_check_disk(studio);
    play(3, 0);
    const float *heard = wait_frames(10);
    int count = 10 * DRIVER_FRAME_SAMPLES;
    assert_true(strength(heard, count, 76) > 0.05);
    assert_true(strength(heard, count, 69) + strength(heard, count, 60) < 0.01);
    assert_string_equal(ask("kept, sget(8, 0), mget(0, 0), mget(5, 0)"), "true, 7, 1, 9\n");
    wait_frames(2);
    assert_true(strength(wait_frames(10), count, 76) < 0.001);
}

TEST(the_profile_counts_calls_only_while_it_is_on) {
    begin(WALK);
    keys("Ctrl+R");
    play(3, 2);
    keys("Ctrl+Shift+P");
    play(7, 2);
    const ProfileEntry *profile = run_of(studio)->debugger.profile, *walk = profile;
    while (walk < profile + PROFILE_SIZE - 1 && strcmp(walk->name, "walk()") != 0)
        walk++;
    assert_int_equal(walk->call_count, 7);
    assert_int_equal(walk->where.line, 2);
    assert_true(run_of(studio)->runner.meters.memory_kib > 0);
    click_on("walk()  main.lua:2");
    assert_int_equal(line(), 2);
}

TEST(lua_has_no_hook_while_nothing_is_asked_for) {
    begin(WALK);
    keys("Ctrl+R Ctrl+P");
    play(2, 0);
    lua_State *thread = session_script(run_of(studio)->runner.session)->cart_thread;
    assert_null(lua_gethook(thread));
    break_at(4);
    keys("F5 Ctrl+Shift+P");
    play(2, 0);
    assert_non_null(lua_gethook(thread));
    keys("Ctrl+Shift+P Esc F9 F5");
    play(2, 0);
    assert_null(lua_gethook(thread));
}

TEST(a_captured_label_is_saved_and_shown_on_the_start_screen) {
    begin("function _draw() cls(14) end\n");
    keys("Ctrl+R");
    play(2, 0);
    keys("F7 Ctrl+S Esc Ctrl+W");
    assert_contains(read_text("g.cart"), "__label__\neeee");
    const Surface *surface = studio_frame(studio, 0);
    int count = 0;
    for (int i = 0; i < surface->width * surface->height; i++)
        count += surface->pixels[i] == 14;
    assert_int_equal(count, SCREEN_SIZE * SCREEN_SIZE);
}

TEST(a_breakpoint_in_an_embedded_module_stops_at_its_line) {
    write_text("g.cart",
               "sprat cart 1\n__lua__\nrequire('m')\n__file m.lua__\nx = 1\nx = 2\nx = 3\n");
    open_cart("g.cart");
    keys("Ctrl+PageDown");
    break_at(2);
    keys("Ctrl+Home Ctrl+R");
    assert_int_equal(line(), 2);
    assert_string_equal(ask("x"), "1\n");
}

TEST(the_keys_of_a_game_that_has_just_failed_are_not_typed_into_its_code) {
    begin("function _update60() if btn(4) then error('oops') end end\n");
    keys("Ctrl+R");
    play(2, 1 << 4);
    assert_int_equal(line(), 1);
    keys("x Enter");
    wait_frames(60);
    studio_handle(studio,
                  (Event){.kind = EVENT_KEY, .position = "Z", .label = "Z", .repeats = true});
    type("z");
    assert_false(project_is_unsaved(studio->project));
    keys("x");
    assert_true(project_is_unsaved(studio->project));
}

TEST(the_pointer_alone_goes_back_to_the_cart_from_any_tab) {
    begin(WALK);
    click_on("Run the cart");
    play(5, 2);
    click_on("Leave the cart");
    click_on("Sound effects");
    click_on("Go back to the cart");
    play(1, 0);
    assert_string_equal(ask("hero.x"), "10\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_watch_follows_the_running_cart_and_unfolds),
        STUDIO_TEST(a_breakpoint_stops_only_when_its_condition_holds),
        STUDIO_TEST(the_prompt_finds_the_locals_of_any_module_and_the_open_one_first),
        STUDIO_TEST(a_map_and_its_layer_are_shown_by_their_kind),
        STUDIO_TEST(the_profile_names_a_function_as_it_was_defined),
        STUDIO_TEST(an_edit_is_tuned_in_and_one_key_replays_it),
        STUDIO_TEST(the_list_of_commands_opens_over_a_running_cart_and_holds_it),
        STUDIO_TEST(slips_are_marked_after_a_pause_in_the_typing),
        STUDIO_TEST(completion_knows_a_module_by_any_name),
        STUDIO_TEST(an_error_opens_its_file_at_its_line_with_calls_and_locals),
        STUDIO_TEST(errors_in_syntax_coroutines_and_embedded_modules_find_their_lines),
        STUDIO_TEST(the_prompt_reaches_a_modules_locals_and_prints_tables),
        STUDIO_TEST(a_step_back_and_forth_repeats_the_input_and_the_luck),
        STUDIO_TEST(a_breakpoint_holds_the_frame_and_steps_go_over_into_and_out),
        STUDIO_TEST(breakpoints_work_at_the_start_in_coroutines_and_beside_a_sort),
        STUDIO_TEST(a_p8_is_debugged_in_its_own_dialect),
        STUDIO_TEST(edited_code_lands_at_the_same_moment_even_by_way_of_an_error),
        STUDIO_TEST(an_edit_that_fails_to_start_keeps_the_moment_and_the_pause),
        STUDIO_TEST(a_watch_is_up_to_date_on_whichever_frame_the_cart_is_paused_or_left),
        STUDIO_TEST(a_rerun_starts_from_the_save_data_that_the_run_began_with),
        STUDIO_TEST(runs_keep_test_saves_apart_and_a_key_clears_them),
        STUDIO_TEST(the_timeline_is_dragged_and_keeps_what_the_prompt_changed),
        STUDIO_TEST(art_and_sound_swap_in_place_and_the_song_goes_on),
        STUDIO_TEST(the_profile_counts_calls_only_while_it_is_on),
        STUDIO_TEST(lua_has_no_hook_while_nothing_is_asked_for),
        STUDIO_TEST(a_captured_label_is_saved_and_shown_on_the_start_screen),
        STUDIO_TEST(a_breakpoint_in_an_embedded_module_stops_at_its_line),
        STUDIO_TEST(the_keys_of_a_game_that_has_just_failed_are_not_typed_into_its_code),
        STUDIO_TEST(the_pointer_alone_goes_back_to_the_cart_from_any_tab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
