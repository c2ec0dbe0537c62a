/* Unsaved work after the studio has been killed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "os/file.h"
#include "studio/samples.h"

TEST(recovery_brings_back_every_kind_of_change_and_touches_no_file) {
    open_sample_cart("include: s/hit.sfx\n");
    act("sound.rename");
    answer("thud");
    keys("x");
    start(NULL, NULL);
    assert_contains(studio->dialog.message, "game/g.cart");
    keys("Esc");
    start(NULL, NULL);
    keys("Enter");
    assert_string_equal(read_match("game/s/*"), "sprat sound 1\nC-4\n");
    keys("Ctrl+S");
    assert_contains(read_text("game/g.cart"), "include: s/thud.sfx\n");
    assert_contains(read_match("game/s/*"), "D-4");
    start(NULL, NULL);
    assert_null(studio->dialog.lay_out);
}

TEST(each_crash_is_offered_in_turn_and_a_damaged_file_hides_none) {
    open_sample_song();
    keys("z");
    start("b.song", NULL);
    keys("Esc x");
    write_text(".data/recovery/9.recovery", "sprat recovery 1\nproject: !\n");
    start(NULL, NULL);
    assert_contains(studio->notice, "recovery/9.recovery:2: ");
    assert_contains(studio->dialog.message, "b.song");
    keys("Esc Enter");
    assert_contains(edited_text(), "C-4");
}

TEST(recovered_work_does_not_replace_a_file_that_has_changed_since) {
    open_sample_song();
    keys("z");
    write_text("a.song", "sprat song 1\nB-2\n");
    start("a.song", NULL);
    keys("Enter Ctrl+S");
    assert_contains(read_text("a.song"), "C-4");
    assert_contains(read_text("a-outside-1.song"), "B-2");
}

TEST(a_recovered_cart_keeps_what_has_changed_in_it_since) {
    open_sample_cart("include: s/hit.sfx\n");
    keys("Alt+1");
    type("y");
    write_text("game/g.cart", "sprat cart 1\ninclude: s/hit.sfx\n__lua__\ntheirs = 1\n");
    start(NULL, NULL);
    keys("Enter");
    write_text("game/s/hit.sfx", "sprat sound 1\nF#4\n\n");
    keys("Ctrl+S");
    assert_contains(read_text("game/g-outside-1.cart"), "theirs");
}

TEST(recovery_does_not_put_an_empty_cart_over_one_that_no_longer_opens) {
    open_sample_cart("include: s/hit.sfx\ninclude: ../shared.sfx\n");
    keys("x");
    remove("shared.sfx");
    start(NULL, NULL);
    keys("Enter Ctrl+S");
    assert_contains(read_text("game/g.cart"), "x = 1");
    answer("rescued");
    assert_contains(read_text("game/rescued.cart"), "D-4");
}

TEST(the_frozen_recovery_file_opens_whole) {
    write_text("pond/old.sfx", "sprat sound 1\nC-4\n");
    write_text("pond.cart", "sprat cart 1\ninclude: pond/old.sfx\n");
    copy_frozen("v1.recovery", ".data/recovery/1.recovery");
    start(NULL, NULL);
    keys("Enter Ctrl+S");
    assert_null(studio->dialog.lay_out);
    assert_string_equal(read_text("pond.cart"), "sprat cart 1\ninclude: pond/new.sfx\n");
    assert_string_equal(read_match("pond/*"), "sprat sound 1\nE-4\n");
}

TEST(the_frozen_recovery_file_of_a_song_without_a_name_asks_for_one) {
    copy_frozen("v1-unnamed.recovery", ".data/recovery/1.recovery");
    start(NULL, NULL);
    keys("Enter Ctrl+S");
    answer("found");
    assert_string_equal(read_match("*.song"), "sprat song 1\nG-4 saw\n");
}

TEST(a_song_on_its_own_is_not_recovered_without_its_file) {
    write_text(".data/recovery/1.recovery",
               "sprat recovery 1\nproject: YS5zb25n\nfile: YS5zb25n\nremoved:\n");
    start(NULL, NULL);
    assert_contains(studio->notice, "1.recovery:4: this line is damaged");
}

TEST(a_dismissed_recovery_is_not_offered_again_but_can_be_had_back) {
    open_sample_song();
    keys("z");
    start(NULL, NULL);
    keys("Tab Enter");
    assert_null(studio->project);
    start(NULL, NULL);
    assert_null(studio->dialog.lay_out);
    assert_string_equal(read_text("a.song"), SONG);
    char *kept = span_copy(span_of(read_match(".data/recovery/*.dismissed")));
    write_text(".data/recovery/1.recovery", kept);
    free(kept);
    start(NULL, NULL);
    keys("Enter");
    assert_contains(edited_text(), "C-4");
}

static void crash_and_rename_the_folder(void) {
    open_sample_cart("include: s/hit.sfx\n");
    keys("x Alt+1");
    type("y");
    end_studio();
    rename("game", "moved");
}

TEST(work_is_recovered_into_a_cart_that_has_moved) {
    crash_and_rename_the_folder();
    rename("moved/g.cart", "moved/h.cart");
    start(NULL, NULL);
    keys("Enter");
    assert_string_equal(studio->dialog.title, "Where is g.cart now?");
    answer("shared.sfx");
    assert_contains(studio->notice, "Choose a .cart file");
    answer("moved/h.cart");
    keys("Ctrl+S");
    assert_null(studio->dialog.lay_out);
    assert_contains(read_match("moved/s/*"), "D-4");
    assert_contains(read_match("moved/*.cart"), "yx = 1");
    assert_false(file_exists("game"));
}

TEST(work_whose_cart_is_not_found_is_saved_under_a_new_name) {
    crash_and_rename_the_folder();
    start(NULL, NULL);
    keys("Enter Esc Ctrl+S");
    answer("rescued");
    assert_contains(read_text("rescued.cart"), "yx = 1");
    assert_contains(read_text("rescued.cart"), "D-4");
    assert_false(file_exists("game"));
}

TEST(a_cart_that_was_never_saved_is_recovered_in_its_place) {
    start("new.cart", NULL);
    type("y");
    start(NULL, NULL);
    keys("Enter Ctrl+S");
    assert_contains(read_text("new.cart"), "yfunction");
}

static void assert_recovers_a_private_file(const char *path) {
    start(NULL, NULL);
    keys("Enter Ctrl+S");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(a_recovered_rename_keeps_the_file_private) {
    open_sample_cart("include: s/hit.sfx\n");
    chmod("game/s/hit.sfx", 0600);
    act("sound.rename");
    answer("thud");
    assert_recovers_a_private_file("game/s/thud.sfx");
}

TEST(the_frozen_recovery_file_of_a_rename_opens_whole) {
    write_text("pond/old.sfx", "sprat sound 1\nC-4\n");
    write_text("pond.cart", "sprat cart 1\ninclude: pond/old.sfx\n");
    chmod("pond/old.sfx", 0600);
    copy_frozen("v1-renamed.recovery", ".data/recovery/1.recovery");
    assert_recovers_a_private_file("pond/new.sfx");
    assert_string_equal(read_match("pond/*"), "sprat sound 1\nE-4\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(recovery_brings_back_every_kind_of_change_and_touches_no_file),
        STUDIO_TEST(each_crash_is_offered_in_turn_and_a_damaged_file_hides_none),
        STUDIO_TEST(recovered_work_does_not_replace_a_file_that_has_changed_since),
        STUDIO_TEST(a_recovered_cart_keeps_what_has_changed_in_it_since),
        STUDIO_TEST(recovery_does_not_put_an_empty_cart_over_one_that_no_longer_opens),
        STUDIO_TEST(the_frozen_recovery_file_opens_whole),
        STUDIO_TEST(the_frozen_recovery_file_of_a_song_without_a_name_asks_for_one),
        STUDIO_TEST(a_song_on_its_own_is_not_recovered_without_its_file),
        STUDIO_TEST(a_dismissed_recovery_is_not_offered_again_but_can_be_had_back),
        STUDIO_TEST(work_is_recovered_into_a_cart_that_has_moved),
        STUDIO_TEST(work_whose_cart_is_not_found_is_saved_under_a_new_name),
        STUDIO_TEST(a_cart_that_was_never_saved_is_recovered_in_its_place),
        STUDIO_TEST(a_recovered_rename_keeps_the_file_private),
        STUDIO_TEST(the_frozen_recovery_file_of_a_rename_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
