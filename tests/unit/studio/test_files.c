/* Opening, saving, and taking in what other programs change. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"
#include "studio/code/code.h"
#include "studio/project/project_files.h"
#include "studio/project/project_sounds.h"
#include "studio/samples.h"

TEST(a_save_keeps_the_files_form_and_a_backup) {
    open_sample_song();
    keys("Ctrl+S z Ctrl+S");
    assert_string_equal(read_text("a.song"), "sprat song 1\r\n-- mine\r\nC-4 sine\r\n.\r\n");
    assert_string_equal(read_match(".data/backups/a.song-*/*.song"), SONG);
    assert_string_equal(studio_title(studio), "a.song - Sprat");
    keys("Ctrl+Z");
    assert_string_equal(studio_title(studio), "*a.song - Sprat");
    keys("Ctrl+S");
    assert_string_equal(read_text("a.song"), SONG);
}

TEST(quit_open_new_close_and_drop_all_ask_first) {
    write_text("b.song", SONG);
    open_sample_song();
    keys("z");
    for (int way = 0; way < 6; way++) {
        static const char *const KEYS[] = {"Ctrl+Q", "Ctrl+O b Enter", "Ctrl+N Enter", "Ctrl+W"};
        if (way < 4)
            keys(KEYS[way]);
        else
            studio_handle(studio,
                          (Event){.kind = way == 4 ? EVENT_DROP : EVENT_QUIT, .text = "b.song"});
        assert_contains(studio->dialog.title, "Save your work?");
        keys("Esc");
        assert_contains(edited_text(), "C-4");
    }
    keys("Ctrl+O b Enter Enter");
    assert_contains(read_text("a.song"), "C-4");
    assert_contains(studio->project->path, "b.song");
    keys("x Ctrl+Q Right Enter");
    assert_true(studio_has_quit(studio));
    assert_string_equal(read_text("b.song"), SONG);
    assert_contains(read_match(".data/recovery/*.dismissed"), "sprat recovery 1");
}

TEST(a_file_that_does_not_open_leaves_the_project_alone) {
    write_text("b.song", "sprat song 1\nH-4\n");
    open_sample_song();
    studio_handle(studio, (Event){.kind = EVENT_DROP, .text = "b.song"});
    assert_contains(studio->dialog.message, "b.song:2: 'H-4'");
    assert_string_equal(studio->project->path, "a.song");
}

TEST(a_new_song_is_named_when_it_is_first_saved) {
    write_text("taken.song", SONG);
    start(NULL, NULL);
    click_on("Write a tune");
    keys("z Ctrl+S");
    answer("taken");
    assert_contains(studio->dialog.error, "exists");
    keys("Ctrl+A");
    answer("my tune");
    assert_contains(read_text("my tune.song"), "C-4");
    assert_string_equal(read_text("taken.song"), SONG);
    keys("Ctrl+Z Ctrl+S");
    assert_null(strstr(read_text("my tune.song"), "C-4"));
    assert_false(file_exists("untitled.song"));
    keys("Ctrl+W");
    click_on("my tune.song");
    wait_frames(1);
    assert_contains(studio->project->path, "my tune.song");
}

TEST(the_start_screen_has_the_shipped_carts) {
    start(NULL, NULL);
    click_on("carts/jukebox.cart");
    wait_frames(1);
    assert_true(studio->project->is_cart);
}

TEST(a_cart_saved_under_another_name_shares_nothing_with_the_first) {
    open_sample_cart("include: s/*.sfx\n");
    keys("x Ctrl+Shift+S");
    answer("../copy");
    assert_contains(read_text("copy.cart"), "__file s/hit.sfx__\nsprat sound 1\nD-4");
    keys("Home c Ctrl+S");
    assert_contains(read_text("copy.cart"), "\nE-4");
    assert_string_equal(read_text("game/s/hit.sfx"), "sprat sound 1\nC-4\n");
}

TEST(another_formats_ending_is_refused_and_its_own_may_be_in_capitals) {
    start("a.cart", "code");
    keys("Ctrl+Shift+S");
    answer("b.html");
    assert_string_equal(studio->dialog.error, "End the name with .cart, not .html");
    assert_false(file_exists("b.html") || file_exists("b.html.cart"));
    keys("Ctrl+A");
    answer("b.CART");
    assert_true(file_exists("b.CART"));
    keys("Ctrl+Shift+S");
    answer("take.2");
    assert_true(file_exists("take.2.CART"));
}

TEST(files_and_includes_stay_in_step) {
    open_sample_cart("include: s/hit.sfx\n");
    act("sound.duplicate");
    keys("Enter");
    act("sound.rename");
    answer("thud");
    keys("Ctrl+PageUp");
    act("sound.delete");
    act("sound.new_song");
    keys("Enter Ctrl+S");
    assert_string_equal(
        read_text("game/g.cart"),
        "sprat cart 1\ninclude: s/thud.sfx\ninclude: s/theme.song\n__lua__\nx = 1\n");
    assert_string_equal(read_match("game/s/*.sfx"), "sprat sound 1\nC-4\n");
    assert_string_equal(read_match(".data/backups/hit.sfx-*/*"), "sprat sound 1\nC-4\n");
    keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+S");
    assert_string_equal(read_text("game/g.cart"),
                        "sprat cart 1\ninclude: s/hit.sfx\n__lua__\nx = 1\n");
    assert_string_equal(read_match("game/s/*"), read_text("game/s/hit.sfx"));
}

TEST(a_pattern_needs_no_new_line_and_a_shared_file_is_only_left_out) {
    open_sample_cart("include: s/*.sfx\ninclude: ../shared.sfx\n");
    act("sound.new_sound");
    answer("pop");
    keys("Ctrl+PageDown");
    act("sound.delete");
    keys("Ctrl+S");
    assert_string_equal(read_text("game/g.cart"),
                        "sprat cart 1\ninclude: s/*.sfx\n__lua__\nx = 1\n");
    assert_true(file_exists("game/s/pop.sfx") && file_exists("shared.sfx"));
}

TEST(a_name_that_would_not_work_is_refused) {
    write_text("game/s/other.sfx", "mine");
    open_sample_cart("include: s/hit.sfx\n");
    static const char *const NAMES[][2] = {{"HIT", "taken"},
                                           {"12", "digits"},
                                           {"../x", "none of"},
                                           {" ", "1 to 64"},
                                           {"other", "exists"}};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        act("sound.new_sound");
        answer(NAMES[i][0]);
        assert_contains(studio->dialog.error, NAMES[i][1]);
        keys("Esc");
    }
    assert_false(project_is_unsaved(studio->project));
}

TEST(outside_changes_are_reloaded_and_can_be_undone) {
    open_sample_cart("include: s/*.sfx\n");
    write_text("game/s/hit.sfx", "sprat sound 1\nG-4\n");
    write_text("game/s/new.sfx", "sprat sound 1\noops\n");
    wait_frames(31);
    assert_contains(edited_text(), "G-4");
    assert_non_null(project_find(studio->project, "s/new.sfx", false));
    assert_false(project_is_unsaved(studio->project));
    keys("Ctrl+Z");
    assert_contains(edited_text(), "C-4");
}

TEST(a_pattern_means_the_same_to_the_studio_however_it_is_spelt) {
    open_sample_cart("include: s\\.\\*.sfx\n");
    write_text("game/s/new.sfx", "sprat sound 1\nG-4\n");
    wait_frames(31);
    assert_non_null(project_find(studio->project, "s/new.sfx", false));
    act("sound.new_sound");
    keys("Enter Ctrl+S");
    assert_null(strstr(read_text("game/g.cart"), "sound.sfx"));
}

TEST(when_both_sides_change_both_are_kept) {
    for (int has_noticed = 0; has_noticed < 2; has_noticed++) {
        open_sample_song();
        keys("z");
        write_text("a.song", has_noticed ? "sprat song 1\nB-2\n" : "half writt");
        wait_frames(has_noticed ? 31 : 0);
        assert_contains(edited_text(), "C-4");
        keys("Ctrl+S");
        assert_contains(studio->dialog.message, "its version is kept");
        assert_contains(read_text("a.song"), "C-4");
    }
    assert_string_equal(read_text("a-outside-1.song"), "half writt");
    assert_string_equal(read_text("a-outside-2.song"), "sprat song 1\nB-2\n");
}

TEST(undoing_our_side_of_a_clash_lets_the_other_in) {
    open_sample_song();
    keys("z");
    write_text("a.song", "sprat song 1\nB-2\n");
    wait_frames(31);
    keys("Ctrl+Z");
    wait_frames(31);
    assert_contains(edited_text(), "B-2");
}

TEST(changes_to_different_parts_of_a_cart_are_merged) {
    open_sample_cart("");
    act("sound.new_sound");
    keys("Enter");
    write_text("game/g.cart", "sprat cart 1\ntitle: New\n__lua__\nx = 2\n");
    keys("Ctrl+S");
    assert_null(studio->dialog.lay_out);
    assert_string_equal(read_text("game/g.cart"),
                        "sprat cart 1\ntitle: New\ninclude: g/sound.sfx\n__lua__\nx = 2\n");
}

TEST(a_file_that_vanishes_becomes_unsaved_work) {
    open_sample_song();
    remove("a.song");
    wait_frames(31);
    assert_true(project_is_unsaved(studio->project));
    keys("Ctrl+S");
    assert_string_equal(read_text("a.song"), SONG);
}

TEST(an_empty_file_is_a_new_one) {
    write_text("a.song", "");
    start("a.song", NULL);
    keys("z Ctrl+S");
    assert_null(studio->dialog.lay_out);
    assert_contains(read_match("*.song"), "C-4");
}

TEST(undo_never_removes_a_file_that_came_from_outside_or_brings_back_an_old_master) {
    write_text("game/s/hit.wav", "first mix");
    open_sample_cart("include: s/*\n");
    keys("x");
    write_text("game/s/hit.wav", "the better mix");
    write_text("game/s/theirs.sfx", "sprat sound 1\nG-4\n");
    wait_frames(31);
    keys("Ctrl+Z Ctrl+Z Ctrl+S");
    assert_string_equal(read_text("game/s/hit.sfx"), "sprat sound 1\nC-4\n");
    assert_string_equal(read_text("game/s/hit.wav"), "the better mix");
    assert_contains(read_text("game/s/theirs.sfx"), "G-4");
    remove("game/s/hit.wav");
    wait_frames(31);
    keys("Ctrl+Y");
    assert_contains(edited_text(), "D-4");
}

TEST(undoing_a_delete_after_the_file_has_come_back_leaves_one_of_it) {
    open_sample_cart("include: s/*\n");
    act("sound.delete");
    keys("Ctrl+S");
    write_text("game/s/hit.sfx", "sprat sound 1\nG-4\n");
    wait_frames(31);
    keys("Ctrl+Z Ctrl+Z");
    SoundList list = project_list_sounds(studio->project, FILE_SOUND);
    assert_int_equal(list.count, 1);
    free(list.items);
}

#define P8_HEAD "pico-8 cartridge // http://www.pico-8.com\nversion 42\n__lua__\n"

TEST(undoing_a_typed_include_leaves_its_file) {
    write_text("lib.lua", "x=1\n");
    write_text("a.p8", P8_HEAD "\n");
    start("a.p8", "code");
    type("#include lib.lua");
    keys("Ctrl+S");
    wait_frames(31);
    assert_non_null(project_find(studio->project, "lib.lua", false));
    keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+S");
    assert_null(strstr(read_text("a.p8"), "lib.lua"));
    assert_string_equal(read_text("lib.lua"), "x=1\n");
}

TEST(a_p8_saved_elsewhere_replaces_no_other_carts_include) {
    write_text("one.lua", "w=1\n");
    write_text("lib.lua", "x=1\n");
    write_text("other/lib.lua", "y=2\n");
    write_text("a.p8", P8_HEAD "#include one.lua\n#include lib.lua\n");
    start("a.p8", NULL);
    keys("Ctrl+Shift+S");
    answer("other/b");
    assert_contains(studio->dialog.message, "other/lib.lua");
    assert_string_equal(read_match("other/*"), "y=2\n");
    remove("other/lib.lua");
    keys("Enter Ctrl+Shift+S");
    answer("other/b");
    assert_string_equal(read_text("other/lib.lua"), "x=1\n");
}

TEST(a_p8_saved_beside_itself_leaves_unedited_includes_alone) {
    write_text("lib.lua", "x=1\n");
    write_text("a.p8", P8_HEAD "#include lib.lua\n");
    start("a.p8", NULL);
    keys("Ctrl+Shift+S");
    write_text("lib.lua", "x=22\n");
    answer("b");
    assert_contains(studio->project->path, "b.p8");
    assert_string_equal(read_match("*.lua"), "x=22\n");
}

TEST(what_a_failed_save_did_write_is_named_and_undoing_it_is_unsaved_work) {
    open_sample_cart("include: s/hit.sfx\n");
    keys("x");
    act("sound.new_sound");
    answer("pop");
    write_text("game/s/pop.sfx/in the way", "");
    keys("Ctrl+S");
    assert_contains(read_text("game/s/hit.sfx"), "D-4");
    assert_contains(studio->dialog.message, "s/hit.sfx was saved");
    keys("Enter Ctrl+Z Ctrl+Z Ctrl+S");
    assert_string_equal(read_text("game/s/hit.sfx"), "sprat sound 1\nC-4\n");
}

TEST(a_master_is_named_when_its_source_is_renamed_deleted_or_made) {
    write_text("game/s/hit.ogg", "a mix");
    open_sample_cart("include: s/*\n");
    act("sound.rename");
    answer("thud");
    assert_contains(studio->notice, "s/hit.ogg");
    keys("Ctrl+Z");
    act("sound.delete");
    assert_contains(studio->notice, "s/hit.ogg");
    keys("Ctrl+S");
    act("sound.new_sound");
    answer("hit");
    assert_contains(studio->notice, "s/hit.ogg");
    assert_string_equal(read_text("game/s/hit.ogg"), "a mix");
}

TEST(redoing_the_removal_of_an_include_line_leaves_its_file) {
    write_text("lib.lua", "x=1\n");
    write_text("a.p8", P8_HEAD "#include lib.lua\n");
    start("a.p8", "code");
    keys("Ctrl+A Delete Ctrl+S");
    wait_frames(31);
    assert_null(project_find(studio->project, "lib.lua", false));
    keys("Ctrl+Z Ctrl+Z Ctrl+S Ctrl+Y Ctrl+Y Ctrl+S");
    assert_null(strstr(read_text("a.p8"), "lib.lua"));
    assert_string_equal(read_text("lib.lua"), "x=1\n");
}

TEST(a_question_that_a_drop_has_pushed_aside_does_not_quit_at_the_next_save) {
    open_sample_song();
    keys("z Ctrl+Q");
    studio_handle(studio, (Event){.kind = EVENT_DROP, .text = "missing.song"});
    keys("Enter Ctrl+S");
    assert_contains(read_text("a.song"), "C-4");
    assert_false(studio_has_quit(studio));
}

TEST(a_header_that_changes_outside_reaches_the_editors) {
    open_sample_cart("");
    keys("Alt+3 Alt+1");
    assert_int_equal(code_first_line(studio, studio->project->code), 3);
    write_text("game/g.cart", "sprat cart 1\ntitle: New\n__lua__\nx = 1\n");
    wait_frames(60);
    assert_int_equal(code_first_line(studio, studio->project->code), 4);
    write_text("game/g.cart", "sprat cart 1\ndialect: pico8\n__lua__\nx = 1\n");
    wait_frames(31);
    assert_int_equal(code_editor(studio)->page->dialect, DIALECT_PICO8);
    keys("Alt+3");
    for (int leap = 0; leap < 10; leap++)
        keys("PageDown");
    assert_int_equal(studio->spot.song.row, 63);
}

TEST(a_file_past_the_carts_limit_is_refused_and_the_cart_still_opens) {
    Buffer text = {0};
    buffer_append_text(&text, "sprat cart 1\n");
    for (int i = 0; i < CART_FILES_MAX; i++)
        buffer_printf(&text, "__file m%d.lua__\n", i);
    write_text("g.cart", text.data);
    buffer_free(&text);
    start("g.cart", NULL);
    for (int is_sound = 0; is_sound < 2; is_sound++) {
        act(is_sound ? "sound.new_sound" : "code.new_module");
        answer("more");
        assert_contains(studio->dialog.error, "4096 files");
        keys("Esc");
    }
    act("tab.sprite");
    act("sprite.link");
    assert_false(project_is_unsaved(studio->project));
}

TEST(a_new_carts_name_is_only_its_title) {
    start("a\ninclude: b.cart", NULL);
    assert_int_equal(studio->project->includes->bytes.size, 0);
    start("caf\xe9.cart", NULL);
    keys("Ctrl+S");
    assert_contains(read_text("caf\xe9.cart"), "title: caf\n");
}

static char *id_in(const char *path) {
    const char *line = strstr(read_text(path), "\nid: ");
    assert_non_null(line);
    return span_copy((Span){line + 1, strcspn(line + 1, "\n")});
}

TEST(each_new_cart_and_each_copy_has_an_id_of_its_own) {
    start("a/pond.cart", NULL);
    keys("Ctrl+S");
    start("b/pond.cart", NULL);
    keys("Ctrl+S Ctrl+Shift+S");
    answer("c/pond");
    char *ids[] = {id_in("a/pond.cart"), id_in("b/pond.cart"), id_in("b/c/pond.cart")};
    for (int i = 0; i < 3; i++) {
        assert_contains(ids[i], "id: pond-");
        assert_string_not_equal(ids[i], ids[(i + 1) % 3]);
    }
    for (int i = 0; i < 3; i++)
        free(ids[i]);
}

TEST(backspace_in_a_field_erases_the_selection_or_one_whole_character) {
    open_sample_cart("include: s/hit.sfx\n");
    act("sound.rename");
    keys("Backspace Backspace");
    assert_string_equal(studio->dialog.field.text, "");
    type("aé魚b");
    keys("Left Backspace");
    assert_string_equal(studio->dialog.field.text, "aéb");
    keys("Shift+Backspace Home Backspace");
    assert_string_equal(studio->dialog.field.text, "ab");
    keys("Right Ctrl+Backspace Enter Ctrl+S");
    assert_string_equal(read_text("game/s/b.sfx"), "sprat sound 1\nC-4\n");
}

static void assert_private(const char *pattern) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat status;
        assert_int_equal(stat(found.gl_pathv[i], &status), 0);
        assert_int_equal(status.st_mode & 0777, 0600);
    }
    globfree(&found);
}

TEST(a_renamed_link_stays_a_link_and_no_copy_of_a_private_sound_is_readable) {
    file_make_folder("game", &(Report){0});
    for (int is_hard = 0; is_hard < 2; is_hard++) {
        write_text("mine.sfx", "sprat sound 1\nC-4\n");
        chmod("mine.sfx", 0600);
        assert_int_equal(
            is_hard ? link("mine.sfx", "game/hit.sfx") : symlink("../mine.sfx", "game/hit.sfx"), 0);
        write_text("game/g.cart", "sprat cart 1\ninclude: hit.sfx\n");
        start("game/g.cart", "sfx");
        act("sound.rename");
        answer("thud");
        keys(is_hard ? "Ctrl+S" : "x Ctrl+S");
        assert_null(studio->dialog.lay_out);
        assert_contains(read_match("game/*.sfx"), is_hard ? "C-4" : "D-4");
        assert_true(file_is_same("game/thud.sfx", "mine.sfx"));
        assert_private("game/*.sfx");
        assert_private(".data/backups/*.sfx-*/*");
        remove("game/thud.sfx");
    }
}

TEST(the_other_side_of_a_clash_stays_private_and_out_of_the_cart) {
    open_sample_cart("include: s/*\n");
    keys("x");
    write_text("game/s/hit.sfx", "sprat sound 1\nG-4\n\n");
    chmod("game/s/hit.sfx", 0600);
    keys("Ctrl+S Enter");
    assert_private("game/s/hit-outside-1.sfx");
    wait_frames(40);
    assert_null(project_find(studio->project, "s/hit-outside-1.sfx", false));
}

TEST(saving_after_the_folder_has_been_renamed_asks_where) {
    open_sample_cart("id: pond\ninclude: s/hit.sfx\n");
    keys("x");
    rename("game", "moved");
    wait_frames(40);
    keys("Ctrl+S");
    answer("moved/kept");
    assert_false(file_exists("game"));
    assert_contains(read_text("moved/kept.cart"), "id: pond\n");
    assert_contains(read_text("moved/kept.cart"), "D-4");
}

TEST(a_loose_cart_gets_other_files_only_after_a_yes) {
    write_text("home/Downloads/mine.lua", "x = 1\n");
    write_text("home/Downloads/g.cart", "sprat cart 1\ninclude: *.lua\n");
    start("home/Downloads/g.cart", NULL);
    assert_contains(studio->dialog.message, "*.lua (1 file)");
    keys("Enter");
    assert_null(project_find(studio->project, "mine.lua", false));
    files_open(studio, "home/Downloads/g.cart");
    keys("Tab Enter");
    assert_non_null(project_find(studio->project, "mine.lua", false));
    start("home/Downloads/g.cart", NULL);
    assert_null(studio->dialog.lay_out);
}

TEST(a_module_made_in_the_studio_is_not_kept_from_its_cart) {
    start("home/g.cart", NULL);
    assert_non_null(
        project_add_file(studio->project, "fish.lua", false, span_of("x = 1\n"), &(Report){0}));
    project_commit(studio->project, (Step){0});
    keys("Ctrl+S");
    start("home/g.cart", NULL);
    assert_non_null(project_find(studio->project, "fish.lua", false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_save_keeps_the_files_form_and_a_backup),
        STUDIO_TEST(quit_open_new_close_and_drop_all_ask_first),
        STUDIO_TEST(a_file_that_does_not_open_leaves_the_project_alone),
        STUDIO_TEST(a_new_song_is_named_when_it_is_first_saved),
        STUDIO_TEST(the_start_screen_has_the_shipped_carts),
        STUDIO_TEST(a_cart_saved_under_another_name_shares_nothing_with_the_first),
        STUDIO_TEST(another_formats_ending_is_refused_and_its_own_may_be_in_capitals),
        STUDIO_TEST(files_and_includes_stay_in_step),
        STUDIO_TEST(a_pattern_needs_no_new_line_and_a_shared_file_is_only_left_out),
        STUDIO_TEST(a_name_that_would_not_work_is_refused),
        STUDIO_TEST(outside_changes_are_reloaded_and_can_be_undone),
        STUDIO_TEST(a_pattern_means_the_same_to_the_studio_however_it_is_spelt),
        STUDIO_TEST(when_both_sides_change_both_are_kept),
        STUDIO_TEST(undoing_our_side_of_a_clash_lets_the_other_in),
        STUDIO_TEST(changes_to_different_parts_of_a_cart_are_merged),
        STUDIO_TEST(a_file_that_vanishes_becomes_unsaved_work),
        STUDIO_TEST(an_empty_file_is_a_new_one),
        STUDIO_TEST(undo_never_removes_a_file_that_came_from_outside_or_brings_back_an_old_master),
        STUDIO_TEST(undoing_a_delete_after_the_file_has_come_back_leaves_one_of_it),
        STUDIO_TEST(undoing_a_typed_include_leaves_its_file),
        STUDIO_TEST(a_p8_saved_elsewhere_replaces_no_other_carts_include),
        STUDIO_TEST(a_p8_saved_beside_itself_leaves_unedited_includes_alone),
        STUDIO_TEST(what_a_failed_save_did_write_is_named_and_undoing_it_is_unsaved_work),
        STUDIO_TEST(a_master_is_named_when_its_source_is_renamed_deleted_or_made),
        STUDIO_TEST(redoing_the_removal_of_an_include_line_leaves_its_file),
        STUDIO_TEST(a_question_that_a_drop_has_pushed_aside_does_not_quit_at_the_next_save),
        STUDIO_TEST(a_header_that_changes_outside_reaches_the_editors),
        STUDIO_TEST(a_file_past_the_carts_limit_is_refused_and_the_cart_still_opens),
        STUDIO_TEST(a_new_carts_name_is_only_its_title),
        STUDIO_TEST(each_new_cart_and_each_copy_has_an_id_of_its_own),
        STUDIO_TEST(backspace_in_a_field_erases_the_selection_or_one_whole_character),
        STUDIO_TEST(a_renamed_link_stays_a_link_and_no_copy_of_a_private_sound_is_readable),
        STUDIO_TEST(the_other_side_of_a_clash_stays_private_and_out_of_the_cart),
        STUDIO_TEST(saving_after_the_folder_has_been_renamed_asks_where),
        STUDIO_TEST(a_loose_cart_gets_other_files_only_after_a_yes),
        STUDIO_TEST(a_module_made_in_the_studio_is_not_kept_from_its_cart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
