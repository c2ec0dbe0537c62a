/* A disk that is full, a folder that is read-only, and a kill in the middle of a write. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "os/file.h"
#include "studio/project/recovery.h"
#include "studio/samples.h"

/* A write past that size fails, or with `kills` ends the process. */
static void limit_files(rlim_t size, bool kills) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    signal(SIGXFSZ, kills ? SIG_DFL : SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
}

static void fill_disk(bool is_full) {
    limit_files(is_full ? 8 : RLIM_INFINITY, false);
}

/* Recovery is written on another thread, so this takes real time. */
static bool wait_for_notice(const char *text) {
    for (int frame = 0; frame < 3000 && !strstr(studio->notice, text); frame++) {
        studio_frame(studio, 1);
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    }
    return strstr(studio->notice, text) != NULL;
}

TEST(a_failed_save_says_why_and_keeps_the_old_file) {
    open_sample_song();
    keys("z Ctrl+Q");
    fill_disk(true);
    keys("Enter");
    fill_disk(false);
    assert_contains(studio->dialog.message, "a.song: cannot write it: File too large");
    keys("Enter");
    assert_string_equal(read_text("a.song"), SONG);
    assert_false(studio_has_quit(studio));
    assert_true(project_is_unsaved(studio->project));
}

TEST(a_read_only_folder_is_named_and_the_work_can_go_elsewhere) {
    enum { NOBODY = 65534 };
    uid_t user = geteuid();
    open_sample_cart("include: s/hit.sfx\n");
    assert_int_equal(chmod("game/s", 0555) | chmod(".", 0777) | chmod(".data", 0777), 0);
    assert_true(user != 0 || seteuid(NOBODY) == 0);
    keys("x Ctrl+S");
    assert_int_equal(seteuid(user) | chmod("game/s", 0755), 0);
    assert_contains(studio->dialog.message, "game/s/hit.sfx: cannot write it: Permission denied");
    assert_string_equal(read_match("game/s/*"), "sprat sound 1\nC-4\n");
    keys("Enter Ctrl+Shift+S");
    answer("../a new folder/copy");
    assert_contains(read_text("a new folder/copy.cart"), "D-4");
}

TEST(a_kill_within_a_save_leaves_whole_files_and_the_work_is_offered) {
    static const char OLD[] = "sprat cart 1\ninclude: s/hit.sfx\n__lua__\nx = 1\n";
    /* In a backup, the sound, the cart's backup, and the cart. */
    static const rlim_t SIZES[] = {5, 20, 40, sizeof OLD};
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        open_sample_cart("include: s/hit.sfx\n");
        keys("x Alt+1");
        type("long = 1 ");
        start(NULL, NULL);
        keys("Enter");
        /* This waits for recovery's thread, whose locks would stay held in the child. */
        recovery_keep_now(studio->recovery, studio->project);
        int status;
        pid_t child = fork();
        if (child == 0) {
            setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
            limit_files(SIZES[i], true);
            action_run(studio, "file.save");
            _exit(0);
        }
        assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
        assert_string_equal(read_text("game/g.cart"), OLD);
        assert_string_equal(read_text("game/s/hit.sfx"),
                            i < 2 ? "sprat sound 1\nC-4\n" : "sprat sound 1\nD-4 sine 15\n");
        start(NULL, NULL);
        keys("Enter Ctrl+S");
        assert_null(studio->dialog.lay_out);
        assert_contains(read_match("game/*.cart"), "long = 1 x = 1");
        assert_contains(read_match("game/s/*"), "D-4");
    }
}

TEST(recovery_that_fails_says_so_and_tries_again_without_another_edit) {
    open_sample_song();
    fill_disk(true);
    keys("z");
    bool was_told = wait_for_notice("recovery is failing");
    fill_disk(false);
    assert_true(was_told);
    assert_true(wait_for_notice("Recovery works again"));
    assert_contains(read_match(".data/recovery/*.recovery"), "text: ");
}

TEST(work_that_is_recovered_on_a_full_disk_is_offered_again) {
    open_sample_song();
    keys("z");
    start(NULL, NULL);
    fill_disk(true);
    keys("Enter");
    const char *errors = end_studio();
    fill_disk(false);
    assert_contains(errors, "a.song: the latest unsaved work could not be kept");
    start(NULL, NULL);
    assert_contains(studio->dialog.title, "Recover");
    keys("Enter");
    assert_contains(edited_text(), "C-4");
}

TEST(an_export_and_a_changed_key_say_that_the_disk_is_full) {
    write_text("a.wav", "old");
    open_sample_song();
    char *preferences = span_copy(span_of(read_text(".data/studio.txt")));
    fill_disk(true);
    keys("F1");
    type("undo");
    keys("F2 F12");
    fill_disk(false);
    assert_contains(studio->notice, "studio.txt: cannot write it");
    assert_string_equal(read_text(".data/studio.txt"), preferences);
    free(preferences);
    fill_disk(true);
    keys("Ctrl+E Enter");
    finish_export();
    keys("Tab Enter");
    finish_export();
    fill_disk(false);
    assert_contains(studio->dialog.message, "a.wav: ");
    assert_string_equal(read_match("*.wav"), "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_failed_save_says_why_and_keeps_the_old_file),
        STUDIO_TEST(a_read_only_folder_is_named_and_the_work_can_go_elsewhere),
        STUDIO_TEST(a_kill_within_a_save_leaves_whole_files_and_the_work_is_offered),
        STUDIO_TEST(recovery_that_fails_says_so_and_tries_again_without_another_edit),
        STUDIO_TEST(work_that_is_recovered_on_a_full_disk_is_offered_again),
        STUDIO_TEST(an_export_and_a_changed_key_say_that_the_disk_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
