/* What xdotool cannot send: dropped files and audio devices that go away. */
#include <stdlib.h>
#include <unistd.h>

#include "os/file.h"
#include "run/run.h"
#include "sdl/speaker.h"
#include "unit.h"

static char folder[] = "/tmp/sprat-test-XXXXXX";

static void write_text(const char *path, const char *text) {
    assert_true(file_write(path, span_of(text), &(Report){0}));
}

static void drop(const char *path) {
    SDL_Event event = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

TEST(a_dropped_cart_takes_over_and_another_file_changes_nothing) {
    write_text("first.cart", "sprat cart 1\n__lua__\nfunction _update() assert(t() < 20) end");
    write_text("notes.txt", "no cart");
    write_text("second.cart", "sprat cart 1\nid: second\n__lua__\n"
                              "store.save('ran', true) extcmd('shutdown')");
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    drop("notes.txt");
    drop("second.cart");
    Report report = {0};
    run_in_window(&(RunOptions){.cart_path = "first.cart",
                                .observer = OUTPUT_WRITER,
                                .session = {.has_frame_limit = true, .frame_limit = 60}},
                  &report);
    assert_int_equal(report.error_count, 0);
    report_free(&report);
    const char *made[] = {"first.cart",  "notes.txt", "second.cart", "sprat/saves/second.store",
                          "sprat/saves", "sprat"};
    for (size_t i = 0; i < sizeof made / sizeof *made; i++)
        assert_int_equal(remove(made[i]), 0);
}

TEST(a_lost_audio_device_is_opened_again) {
    Speaker speaker = {0};
    assert_true(speaker_open(&speaker));
    SDL_CloseAudioDevice(speaker.device);
    speaker_keep_time(&speaker, 0);
    assert_int_equal(SDL_GetAudioDeviceStatus(speaker.device), SDL_AUDIO_PLAYING);
    SDL_CloseAudioDevice(speaker.device);
    speaker.device = 0;
    speaker_handle(&speaker, &(SDL_Event){.type = SDL_AUDIODEVICEADDED});
    assert_int_equal(SDL_GetAudioDeviceStatus(speaker.device), SDL_AUDIO_PLAYING);
    speaker_close(&speaker);
    SDL_Quit();
}

int main(void) {
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    setenv("XDG_DATA_HOME", folder, true);
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_cart_takes_over_and_another_file_changes_nothing),
        cmocka_unit_test(a_lost_audio_device_is_opened_again),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures || chdir("..") != 0 || rmdir(folder) != 0;
}
