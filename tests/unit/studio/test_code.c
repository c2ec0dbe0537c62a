/* The code editor. */
#include <stdlib.h>
#include <string.h>

#include "studio/code/code.h"
#include "studio/driver.h"

static void begin(const char *code) {
    write_text("g.cart", "sprat cart 1\ninclude: *.lua\n__lua__\nrequire('main')\n");
    write_text("main.lua", code);
    start("g.cart", NULL);
}

static const char *code(void) {
    return buffer_text(&studio->spot.document->bytes);
}

/* ASCII, a key at a time. */
static void type_keys(const char *text) {
    for (; *text; text++)
        if (*text == '\n')
            keys("Enter");
        else
            type((char[]){*text, '\0'});
}

static int line(void) {
    return page_line_at(code_editor(studio)->page, studio->spot.text.at) + 1;
}

static int colour_at(const char *part) {
    uint8_t colour;
    int at = (int)(strstr(code(), part) - code());
    page_colour(code_editor(studio)->page, at, at + 1, &colour);
    return colour;
}

TEST(typed_code_indents_itself_and_undoes_by_words) {
    begin("");
    type_keys(
        "function f()\nif a then\nendless = 1\nelseif b then\n\nt = {\n1,\n}\nend\nend -- it is");
    assert_string_equal(code(), "function f()\n  if a then\n    endless = 1\n  elseif b then\n\n"
                                "    t = {\n      1,\n    }\n  end\nend -- it is");
    keys("Ctrl+Z");
    assert_true(span_ends_with(span_of(code()), "end -- it"));
}

TEST(line_ends_and_whole_characters_are_kept) {
    begin("a\r\n⬅️é日\r\n");
    keys("Right Right Delete Right Backspace Enter");
    set_clipboard_text("x\ny\r");
    keys("Ctrl+V Ctrl+S");
    assert_string_equal(read_text("main.lua"), "a\r\n\r\nx\r\ny\r\n日\r\n");
    set_clipboard_text("\xff");
    keys("Ctrl+V");
    assert_contains(studio->notice, "not UTF-8");
    assert_false(project_is_unsaved(studio->project));
}

TEST(commands_act_on_whole_lines) {
    begin("a\n  b\n\nc");
    keys("Shift+Down Shift+Down Shift+Down Tab");
    assert_string_equal(code(), "  a\n    b\n\nc");
    keys("Ctrl+/");
    assert_string_equal(code(), "  -- a\n  --   b\n\nc");
    keys("Ctrl+/ Shift+Tab Ctrl+End Ctrl+D Alt+Up Alt+Up Alt+Up");
    assert_string_equal(code(), "a\nc\n  b\n\nc");
    keys("Ctrl+X Ctrl+Home Ctrl+V");
    assert_string_equal(code(), "c\na\n  b\n\nc");
}

TEST(replacing_all_leaves_the_cursor_at_its_place_in_the_text) {
    begin("alpha = alpha\nalpha = alpha\nb = 1 + alpha\nalpha = 2\n");
    keys("Ctrl+H");
    type_keys("alpha");
    keys("Tab");
    type_keys("a");
    code_move(studio, (int)(strchr(code(), '+') - code()), false);
    keys("Ctrl+Enter");
    assert_string_equal(code() + studio->spot.text.at, "+ a\na = 2\n");
}

TEST(marks_go_with_a_moved_line_and_come_back_on_undo) {
    begin("a = 1\nb = 2\nlonger = 3\nd = 4\n");
    keys("Ctrl+Home Down Ctrl+F2 Down F9 Alt+Up");
    const Page *page = code_editor(studio)->page;
    assert_true(page_has_mark(page, 1, true) && page_has_mark(page, 2, false));
    keys("Alt+Up");
    assert_true(page_has_mark(page, 0, true) && page_has_mark(page, 2, false));
    keys("Ctrl+Z Ctrl+Z");
    assert_string_equal(code(), "a = 1\nb = 2\nlonger = 3\nd = 4\n");
    assert_true(page_has_mark(page, 2, true) && page_has_mark(page, 1, false));
}

TEST(find_goes_round_and_replace_all_is_one_step_over_every_module) {
    write_text("other.lua", "Fish = fish\n");
    begin("fish()\nx = 1\nfish()\n");
    keys("Down Ctrl+H");
    type_keys("fish");
    assert_int_equal(line(), 3);
    keys("Enter");
    assert_int_equal(line(), 1);
    keys("Tab");
    type_keys("cod\n");
    assert_string_equal(code(), "cod()\nx = 1\nfish()\n");
    click_on("in every module");
    click_on("Capitals must");
    keys("Ctrl+Enter Ctrl+S");
    assert_string_equal(read_text("other.lua"), "Fish = cod\n");
    keys("Ctrl+Z Ctrl+S");
    assert_string_equal(read_text("other.lua"), "Fish = fish\n");
    assert_string_equal(read_text("main.lua"), "cod()\nx = 1\nfish()\n");
}

TEST(names_complete_and_the_api_explains_itself) {
    begin("local harpoon\n");
    keys("Ctrl+End");
    type_keys("har");
    keys("Tab");
    type_keys(" = store.lo");
    keys("Tab");
    type_keys("(flr(1), ");
    assert_contains(code(), "\nharpoon = store.load(flr(1), ");
    keys("Ctrl+U");
    assert_string_equal(studio->dialog.title, "store.load");
    keys("Esc");
    type_keys("'har");
    assert_int_equal(code_editor(studio)->completions.count, 0);
}

TEST(the_outline_and_go_to_line_use_the_numbers_that_errors_do) {
    begin("-- function no()\nfunction a.b:c() end\n\nt.go = function() end\nf(function() end)\n");
    keys("Ctrl+Shift+O");
    assert_int_equal(studio->ui.picker.count, 2);
    pick("t.go");
    assert_int_equal(line(), 4);
    keys("Ctrl+PageUp Ctrl+G");
    type_keys("5\n");
    assert_ptr_equal(studio->spot.document, studio->project->code);
    assert_int_equal(line(), 2);
}

TEST(marks_stay_on_their_lines_through_edits_and_undo) {
    begin("a\nb\nc\n");
    keys("Down Down Ctrl+F2 Ctrl+Home Enter Enter F2");
    assert_int_equal(line(), 5);
    keys("Ctrl+Z F2");
    assert_int_equal(line(), 4);
}

TEST(an_edit_far_above_recolours_the_end_of_a_long_file) {
    Buffer text = {0};
    for (int i = 0; i < 20000; i++)
        buffer_printf(&text, "local x%d = spr(%d)\n", i, i);
    buffer_append_text(&text, "circ(1) --]] cls()\n");
    begin(text.data);
    buffer_free(&text);
    assert_int_equal(colour_at("circ"), COLOUR_GREEN);
    int comment = colour_at("cls");
    type_keys("--[[");
    assert_int_equal(colour_at("circ"), comment);
    assert_int_equal(colour_at("cls"), COLOUR_GREEN);
}

TEST(wrapped_rows_are_walked_one_by_one) {
    char *text = text_printf("%060d %060d\nnext\n", 1, 2);
    begin(text);
    free(text);
    keys("Alt+Z Right Down");
    assert_int_equal(studio->spot.text.at, 62);
    keys("Alt+Z Down");
    assert_int_equal(line(), 2);
}

TEST(a_new_module_is_included_and_saved) {
    write_text("g.cart", "sprat cart 1\n__lua__\n");
    start("g.cart", NULL);
    keys("Ctrl+T");
    type_keys("../up\n");
    assert_contains(studio->dialog.error, "a-z");
    keys("Ctrl+A");
    type_keys("enemy\nreturn 1");
    keys("Ctrl+S");
    assert_string_equal(read_text("enemy.lua"), "return 1");
    assert_contains(read_text("g.cart"), "include: enemy.lua\n");
}

TEST(a_p8_has_its_dialect_and_its_token_count) {
    write_text("g.p8", "pico-8 cartridge\nversion 42\n__lua__\na+=1 // note\n");
    start("g.p8", NULL);
    assert_int_not_equal(colour_at("note"), COLOUR_TEXT);
    find("3 of 8192 tokens");
    type_keys("b=2 ");
    wait_frames(20);
    find("6 of 8192 tokens");
    find("of 15616 bytes compressed");
}

/* Along the foot of a string's letters, from its opening quote to after its closing one. */
static int count_strokes(int from, int to) {
    const Surface *surface = studio_frame(studio, 0);
    Point left = code_point_of(studio, from), right = code_point_of(studio, to);
    const uint8_t *baseline = surface->pixels + (left.y + TEXT_HEIGHT - 1) * surface->width;
    int count = 0;
    for (int x = left.x + CODE_ADVANCE; x < right.x - CODE_ADVANCE; x++)
        count += baseline[x] == COLOUR_YELLOW && baseline[x - 1] != COLOUR_YELLOW;
    return count;
}

TEST(arabic_is_joined_and_runs_leftwards_within_its_quotes) {
    enum { QUOTE = 4, FIRST = 5, LETTER_SIZE = 2, LAST = FIRST + 4 * LETTER_SIZE };
    begin("x = \"تبنا\" .. y\n");
    assert_int_equal(count_strokes(QUOTE, LAST + 1), 1);
    int left_of = code_point_of(studio, LAST + 1).x;
    for (int at = FIRST; at <= LAST; at += LETTER_SIZE) {
        Point caret = code_point_of(studio, at);
        assert_in_range(caret.x, code_point_of(studio, QUOTE).x + 1, left_of - 1);
        click(caret.x, caret.y + 3);
        assert_int_equal(studio->spot.text.at, at);
        left_of = caret.x;
    }
}

TEST(a_module_is_renamed_and_deleted_with_its_include_line) {
    write_text("g.cart", "sprat cart 1\ninclude: s/main.lua\n");
    write_text("s/main.lua", "x = 1\n");
    start("g.cart", NULL);
    Point tab = find("s/main.lua");
    drag(tab, tab, MOUSE_RIGHT);
    pick("rename");
    answer("crab");
    assert_contains(studio->notice, "require(\"s.crab\")");
    keys("Ctrl+S");
    assert_string_equal(read_text("g.cart"), "sprat cart 1\ninclude: s/crab.lua\n");
    act("code.delete_module");
    keys("Ctrl+S");
    assert_string_equal(read_text("g.cart"), "sprat cart 1\n");
    keys("Ctrl+Z Ctrl+S");
    assert_string_equal(read_match("s/*"), "x = 1\n");
}

TEST(a_click_puts_the_cursor_under_the_menu_and_within_a_field) {
    begin("x = 1\ncls(2)\n");
    Point at = code_point_of(studio, 7);
    drag(at, at, MOUSE_RIGHT);
    pick("help");
    assert_string_equal(studio->dialog.title, "cls");
    keys("Esc Ctrl+T");
    type("mm");
    /* Below the title, the caret is all that has its colour. */
    const uint8_t *row = studio_frame(studio, 0)->pixels + 87 * STUDIO_WIDTH_MIN;
    const uint8_t *caret = memchr(row, COLOUR_ACCENT, STUDIO_WIDTH_MIN);
    assert_non_null(caret);
    click((int)(caret - row) - 6, 87);
    answer("o");
    assert_string_equal(studio->spot.document->name, "mom.lua");
}

TEST(an_input_methods_text_shows_at_the_caret_and_is_typed_only_when_finished) {
    begin("name = \n");
    keys("End");
    const Surface *surface = studio_frame(studio, 1);
    Point caret = code_point_of(studio, studio->spot.text.at);
    assert_int_equal(surface->caret.box.right, caret.x);
    assert_int_equal(surface->caret.box.top, caret.y);
    const uint8_t *underline =
        &surface->pixels[(caret.y + LINE_HEIGHT) * surface->width + caret.x + 6];
    assert_int_not_equal(*underline, COLOUR_ACCENT);

    studio_handle(studio, (Event){.kind = EVENT_COMPOSE, .text = "さかな"});
    keys("Backspace Enter");
    studio_frame(studio, 1);
    assert_int_equal(*underline, COLOUR_ACCENT);
    assert_string_equal(code(), "name = \n");

    studio_handle(studio, (Event){.kind = EVENT_TEXT, .text = "魚"});
    studio_frame(studio, 1);
    assert_string_equal(code(), "name = 魚\n");
    assert_int_not_equal(*underline, COLOUR_ACCENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(an_input_methods_text_shows_at_the_caret_and_is_typed_only_when_finished),
        STUDIO_TEST(typed_code_indents_itself_and_undoes_by_words),
        STUDIO_TEST(line_ends_and_whole_characters_are_kept),
        STUDIO_TEST(commands_act_on_whole_lines),
        STUDIO_TEST(replacing_all_leaves_the_cursor_at_its_place_in_the_text),
        STUDIO_TEST(marks_go_with_a_moved_line_and_come_back_on_undo),
        STUDIO_TEST(find_goes_round_and_replace_all_is_one_step_over_every_module),
        STUDIO_TEST(names_complete_and_the_api_explains_itself),
        STUDIO_TEST(the_outline_and_go_to_line_use_the_numbers_that_errors_do),
        STUDIO_TEST(marks_stay_on_their_lines_through_edits_and_undo),
        STUDIO_TEST(an_edit_far_above_recolours_the_end_of_a_long_file),
        STUDIO_TEST(wrapped_rows_are_walked_one_by_one),
        STUDIO_TEST(a_new_module_is_included_and_saved),
        STUDIO_TEST(a_p8_has_its_dialect_and_its_token_count),
        STUDIO_TEST(arabic_is_joined_and_runs_leftwards_within_its_quotes),
        STUDIO_TEST(a_module_is_renamed_and_deleted_with_its_include_line),
        STUDIO_TEST(a_click_puts_the_cursor_under_the_menu_and_within_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
