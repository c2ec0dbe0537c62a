#include <math.h>
#include <stdlib.h>

#include "audio/limiter.h"
#include "audio/memo.h"
#include "base/maths.h"
#include "base/memory.h"
#include "stage.h"
#include "unit.h"

enum { FRAMES = 150, SAMPLES = FRAMES * STAGE_FRAME_SAMPLES };

static volatile int allocations;

#ifdef __SANITIZE_ADDRESS__
/* The sanitizer calls this for each allocation. */
void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    (void)block, (void)size;
    allocations++;
}
#elif defined(__GLIBC__)
/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    allocations++;
    return __libc_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
#else
#define CANNOT_COUNT_ALLOCATIONS
#endif

typedef struct Performance {
    float *samples;
    int allocations_to_start, allocations_to_play, most_sounds;
} Performance;

/* Asks for the sound in pieces of random sizes, up to `piece_max`, or a frame at a time for 0. */
static Performance perform(uint64_t seed, int piece_max) {
    Performance result = {.samples = memory_new(2 * SAMPLES, sizeof(float))};
    SoundBank *bank = stage_bank();
    MixerLink link = {0};
    allocations = 0;
    Mixer *mixer = mixer_new(bank, STAGE_RATE_HZ, seed);
    result.allocations_to_start = allocations;
    uint64_t pieces = 1;
    for (int done = 0; done < SAMPLES;) {
        mixer_take_status(mixer, &link.status);
        result.most_sounds = int_max(result.most_sounds, link.status.handle_count);
        stage_direct(bank, &link, &seed);
        mixer_apply(mixer, &link);
        allocations = 0;
        for (int end = done + STAGE_FRAME_SAMPLES, count; done < end; done += count) {
            count = piece_max ? 1 + (int)(maths_random(&pieces) % (uint64_t)piece_max) : SAMPLES;
            count = int_min(count, end - done);
            mixer_render(mixer, result.samples + 2 * done, (size_t)count);
        }
        result.allocations_to_play += allocations;
    }
    mixer_free(mixer);
    bank_free(bank);
    return result;
}

TEST(the_sound_does_not_depend_on_the_size_of_the_devices_blocks) {
    for (uint64_t seed = 1; seed <= 2; seed++) {
        Performance whole = perform(seed, 0), split = perform(seed, seed == 1 ? 3 : 300);
        assert_true(samples_peak(whole.samples, 2 * SAMPLES) > 0.5f);
        assert_memory_equal(whole.samples, split.samples, 2 * SAMPLES * sizeof(float));
        free(whole.samples);
        free(split.samples);
    }
}

TEST(a_storm_of_commands_stays_inside_full_scale_and_the_voices) {
    Performance storm = perform(3, 0);
    for (int i = 0; i < 2 * SAMPLES; i++)
        assert_true(fabsf(storm.samples[i]) <= LIMITER_CEILING + 1e-5f);
    assert_int_equal(storm.most_sounds, MIXER_SOUNDS_MAX);
    free(storm.samples);
}

TEST(nothing_is_allocated_on_the_audio_thread) {
#ifdef CANNOT_COUNT_ALLOCATIONS
    skip();
#endif
    Performance performance = perform(4, 512);
    assert_true(performance.allocations_to_start > 0);
    assert_int_equal(performance.allocations_to_play, 0);
    free(performance.samples);
}

TEST(a_loop_started_every_frame_does_not_crowd_the_song_out_of_the_memo) {
    SoundBank *bank = stage_bank();
    MixerMemo memo = {0};
    MixerLink link = {.command_count = 1, .status.song = 1};
    for (int handle = 1; handle <= 1000; handle++) {
        link.commands[0] = (MixerCommand){.action = MIXER_PLAY_SOUND,
                                          .sound = bank_find(bank, span_of("voice")),
                                          .handle = handle,
                                          .loop = LOOP_ALWAYS};
        memo_note(&memo, &link, bank);
    }
    link.commands[0] = (MixerCommand){.action = MIXER_PLAY_SONG};
    memo_note(&memo, &link, bank);
    memo_restore(&memo, &link);
    assert_int_equal(link.command_count, 2);
    assert_int_equal(link.commands[0].handle, 1000);
    assert_int_equal(link.commands[1].action, MIXER_PLAY_SONG);
    bank_free(bank);
}

TEST(a_status_reads_back_as_it_was_written) {
    MixerStatus status = {3, 17, {5, 9}, 2, .cues = {{{2, 0}, {7, 1}}, 2}}, read;
    Buffer word = {0};
    mixer_status_write(&status, &word);
    assert_string_equal(buffer_text(&word), "song:2/17,sound:5,sound:9,cue:2/0,cue:7/1");
    assert_true(mixer_status_read(buffer_span(&word), &read));
    assert_memory_equal(&read, &status, sizeof status);
    for (int i = 2; i <= MIXER_SOUNDS_MAX; i++)
        buffer_append_text(&word, ",sound:1");
    const char *const bad[] = {"", "loud", "song:1", "sound:-1", "cue:1/x", buffer_text(&word)};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(mixer_status_read(span_of(bad[i]), &read));
    buffer_free(&word);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sound_does_not_depend_on_the_size_of_the_devices_blocks),
        cmocka_unit_test(a_storm_of_commands_stays_inside_full_scale_and_the_voices),
        cmocka_unit_test(nothing_is_allocated_on_the_audio_thread),
        cmocka_unit_test(a_loop_started_every_frame_does_not_crowd_the_song_out_of_the_memo),
        cmocka_unit_test(a_status_reads_back_as_it_was_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
