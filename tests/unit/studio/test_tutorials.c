/* docs/first-game.md and docs/first-song.md, followed step by step. */
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "studio/code/code.h"
#include "studio/code/debug/debug.h"
#include "studio/driver.h"

static Input held;

static Input sample_input(void *context) {
    (void)context;
    return held;
}

static void copy_code_of_tutorial(void) {
    char *path = text_printf("%sdocs/first-game.md", source_folder);
    const char *from = strstr(read_text(path), "```lua\n") + strlen("```lua\n");
    char *code = span_copy((Span){from, (size_t)(strstr(from, "```") - from)});
    set_clipboard_text(code);
    free(code);
    free(path);
}

static void draw_the_game(void) {
    keys("Alt+2 x Shift+1 Down Space Ctrl+C w Ctrl+V n Down Space");
    keys("x w 6 g Space Ctrl+0 w 8 o Space End PageDown Space");
    keys("Alt+3 q u Down Space End End Left PageDown Down Down Down Down Down Down Space");
    keys("w b Home Home PageUp PageUp Right Right Down Down Space");
    keys("Alt+4 Enter");
    answer("ding");
    click_on("Replaces the sound");
    const CartData *data = project_data(studio->project);
    assert_int_equal(data->map[15 * CART_MAP_WIDTH + 15], 3);
    assert_int_equal(data->map[2 * CART_MAP_WIDTH + 2], 4);
}

static const char *ask(const char *code) {
    answer(code);
    return buffer_text(&run_of(studio)->prompt.log);
}

TEST(your_first_game) {
    start(NULL, NULL);
    ((StudioHost *)studio->host)->sample_input = sample_input;
    click_on("Begin a game");
    answer("pearls");
    keys("Enter");
    draw_the_game();
    copy_code_of_tutorial();
    keys("Alt+1 Ctrl+A Ctrl+V Ctrl+R");
    /* Into the rock, and then to the pearl. */
    for (int button = 0; button < 2; button++) {
        held.buttons[0] = (uint8_t)(1 << button);
        wait_frames(4);
    }
    held = (Input){0};
    assert_contains(run_of(studio)->failure.data, "global 'perls'");
    keys("Ctrl+H");
    type("perls");
    keys("Tab");
    answer("pearls");
    keys("Ctrl+Enter Esc F5");
    wait_frames(10);
    keys("F5 Shift+F6 F6");
    assert_contains(ask("crab"), "x = 2, y = 2");
    assert_contains(ask("pearls"), "> pearls\n1\n");
    keys("F7 Ctrl+S");
    assert_contains(read_text("pearls.cart"), "__label__");
    assert_contains(read_text("pearls/ding.sfx"), " square ");
}

static void set_number(const char *help, const char *number) {
    click_on(help);
    answer(number);
}

static void play_with(const char *instrument, const char *notes) {
    keys("F4");
    pick(instrument);
    keys(notes);
}

static void write_the_tune(void) {
    set_number("Beats a minute", "104");
    Point root = find("The key. Notes");
    click(root.x, root.y);
    pick("a");
    click(root.x + 40, root.y);
    pick("minor");
    set_number("Rows that the cursor moves", "2");
    play_with("flute", "n q e w q m n Home Space");
    assert_true(strength(wait_frames(10), 10 * DRIVER_FRAME_SAMPLES, NOTE_A4) > 0.02);
    keys("Space Home \\ [");
    play_with("pluck", "n q Home \\ [");
    play_with("bass", "n Home \\");
    play_with("kick", "z");
    play_with("snare", "z");
}

static void add_the_ending(void) {
    Point list = find("The order. Drag");
    click(list.x + 30, list.y + 24);
    keys("Ctrl+D");
    act("order.ending");
    keys("Ctrl+Shift+T");
    answer("60 over 16");
    assert_contains(edited_text(), "loop_after: 3\n");
    assert_contains(edited_text(), "\ntempo 60 over 16\n");
}

TEST(from_first_note_to_your_daw) {
    start("tide.song", NULL);
    write_the_tune();
    keys("F2");
    answer("verse");
    keys("Ctrl+Shift+D Ctrl+D F2");
    answer("chorus");
    keys("\\ Shift+End Shift+Right Shift+Right Ctrl+Down Ctrl+Down Ctrl+Down Ctrl+Down");
    assert_contains(edited_text(), "G#4");
    keys("Ctrl+K");
    Point list = find("The order. Drag");
    click(list.x, list.y + 10);
    keys("Ctrl+S");
    const char *song = read_text("tide.song");
    assert_null(strchr(song, '#'));
    assert_contains(song, "bpm: 104\n");
    assert_contains(song, "key: A minor\n");
    assert_contains(song, "order: verse verse chorus\n");
    assert_contains(song, "loop_to: 2\n");
    add_the_ending();
    keys("Ctrl+E");
    click_on("Also a file for each channel");
    click_on("The tail is carried round");
    keys("Enter");
    finish_export();
    assert_true(file_exists("tide/tide.wav") && file_exists("tide/tide.4.wav"));
    assert_contains(read_text("tide/tide.rpp"), "chorus");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(your_first_game),
        STUDIO_TEST(from_first_note_to_your_daw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
