#include <errno.h>
#include <stdio.h>
#include <sys/uio.h>

#include "convert/sound/writer.h"
#include "os/file.h"
#include "unit.h"

static int writes_before_failure = -1;

/* Takes the place of the C library's, for the libraries too. */
ssize_t write(int descriptor, const void *bytes, size_t size) {
    if (writes_before_failure >= 0 && writes_before_failure-- == 0) {
        errno = ENOSPC;
        return -1;
    }
    return writev(descriptor, &(struct iovec){(void *)bytes, size}, 1);
}

static bool write_file(AudioFormat format, int bits) {
    static const float SOUND[101] = {0.5f};
    AudioSpec spec = {format, 44100, 1, bits, .loop_end = 100, .bpm = 120};
    Report report = {0};
    FILE *file = tmpfile();
    AudioWriter *writer = audio_writer_open(file_sink(fileno(file)), &spec, "test", &report);
    if (writer)
        audio_writer_add(writer, stereo_run(SOUND, SOUND, 101));
    bool ok = writer && audio_writer_close(writer);
    assert_int_equal(report.error_count, !ok);
    report_free(&report);
    fclose(file);
    return ok;
}

TEST(any_one_write_that_fails_is_reported_once) {
    for (AudioFormat format = AUDIO_WAV; format <= AUDIO_OGG; format++)
        for (int bits = 16; bits <= 24; bits += 8) {
            int count = 0;
            do
                writes_before_failure = count++;
            while (!write_file(format, bits));
            int spare = writes_before_failure;
            writes_before_failure = -1;
            assert_int_equal(spare, 0);
            assert_true(count > 3);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_one_write_that_fails_is_reported_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
