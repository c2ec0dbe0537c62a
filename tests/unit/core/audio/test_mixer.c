#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/dsp/limiter.h"
#include "audio/mixer/resume.h"
#include "base/maths.h"
#include "base/memory.h"
#include "decode/audio_file.h"
#include "decode/audio_read.h"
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
    int most_sounds = 0;
    for (uint64_t seed = 3; seed < 12 && most_sounds < MIXER_SOUNDS_MAX; seed++) {
        Performance storm = perform(seed, 0);
        for (int i = 0; i < 2 * SAMPLES; i++)
            assert_true(fabsf(storm.samples[i]) <= LIMITER_CEILING + 1e-5f);
        most_sounds = storm.most_sounds;
        free(storm.samples);
    }
    assert_int_equal(most_sounds, MIXER_SOUNDS_MAX);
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

enum { LONG_SECONDS = 20, LONG_FRAMES = LONG_SECONDS * STAGE_RATE_HZ };

/* Silence, a tone and noise in turn, so that a codec's packets and pages differ in size. */
static Buffer encode_long_recording(int format) {
    FILE *file = tmpfile();
    SF_INFO info = {.samplerate = STAGE_RATE_HZ, .channels = 2, .format = format};
    SNDFILE *encoder = sf_open_fd(fileno(file), SFM_WRITE, &info, false);
    assert_non_null(encoder);
    uint64_t random = 1;
    for (int i = 0; i < LONG_FRAMES; i++) {
        int part = i / (3 * STAGE_RATE_HZ / 2) % 4;
        float noise = (float)(maths_random(&random) % 1000) / 2000 - 0.25f;
        float tone = (float)maths_sin(i / 100.0) / 4;
        float frame[] = {part % 2 ? tone : 0, part < 2 ? 0 : noise * (float)i / LONG_FRAMES};
        sf_writef_float(encoder, frame, 1);
    }
    sf_close(encoder);
    Buffer bytes = {0};
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_int_equal(fread(buffer_extend(&bytes, size), 1, size, file), size);
    fclose(file);
    return bytes;
}

TEST(a_long_recording_plays_and_loops_without_allocating) {
#ifdef CANNOT_COUNT_ALLOCATIONS
    skip();
#endif
    static const int FORMATS[] = {SF_FORMAT_WAV | SF_FORMAT_PCM_16,
                                  SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_OGG | SF_FORMAT_OPUS,
                                  SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                                  SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        Buffer bytes = encode_long_recording(FORMATS[i]);
        SoundBank *bank = bank_new();
        Recording *recording = bank_add(bank, span_of("a"))->recording =
            audio_read(buffer_span(&bytes), &(AudioReading){0}, where_file("a"), &(Report){0});
        buffer_free(&bytes);
        assert_null(recording->samples);
        recording->loop_start = LONG_FRAMES / 3;
        Mixer *mixer = mixer_new(bank, STAGE_RATE_HZ, 0);
        MixerLink link = {.commands = {{.action = MIXER_PLAY_SONG, .controls = CONTROLS_UNCHANGED}},
                          .command_count = 1};
        mixer_prepare(mixer, &link);
        mixer_apply(mixer, &link);
        float heard[2 * STAGE_FRAME_SAMPLES];
        allocations = 0;
        for (int done = 0; done < 3 * LONG_FRAMES / 2; done += STAGE_FRAME_SAMPLES)
            mixer_render(mixer, heard, STAGE_FRAME_SAMPLES);
        assert_int_equal(allocations, 0);
        assert_true(samples_peak(heard, COUNT_OF(heard)) > 0.01f);
        mixer_free(mixer);
        bank_free(bank);
    }
}

TEST(a_streamed_ogg_gives_the_samples_of_libsndfile_from_any_place) {
    enum { RUN = 3000 };
    Buffer bytes = encode_long_recording(SF_FORMAT_OGG | SF_FORMAT_VORBIS);
    float *whole = memory_new(2 * LONG_FRAMES, sizeof *whole), run[2 * RUN];
    AudioFile file;
    assert_true(audio_file_open(&file, buffer_span(&bytes)));
    assert_int_equal(audio_file_read(&file, 0, LONG_FRAMES, 2, whole), LONG_FRAMES);
    audio_file_prepare_to_stream(&file, 0);
    assert_non_null(file.vorbis);
    uint64_t random = 1;
    for (int i = 0; i < 300; i++) {
        int64_t start = i < 2 ? i * (LONG_FRAMES - RUN)
                              : (int64_t)(maths_random(&random) % (LONG_FRAMES - RUN));
        assert_int_equal(audio_file_read(&file, start, RUN, 2, run), RUN);
        assert_memory_equal(run, whole + 2 * start, sizeof run);
    }
    audio_file_close(&file);
    free(whole);
    buffer_free(&bytes);
}

TEST(a_loop_started_every_frame_does_not_crowd_the_song_out_of_the_memo) {
    SoundBank *bank = stage_bank();
    MixerResume resume = {0};
    MixerLink link = {.command_count = 1, .status.song = 1};
    for (int handle = 1; handle <= 1000; handle++) {
        link.commands[0] = (MixerCommand){.action = MIXER_PLAY_SOUND,
                                          .sound = bank_find(bank, span_of("voice")),
                                          .handle = handle,
                                          .loop = LOOP_ALWAYS};
        resume_note(&resume, &link, bank);
    }
    link.commands[0] = (MixerCommand){.action = MIXER_PLAY_SONG};
    resume_note(&resume, &link, bank);
    resume_restore(&resume, &link);
    assert_int_equal(link.command_count, 2);
    assert_int_equal(link.commands[0].handle, 1000);
    assert_int_equal(link.commands[1].action, MIXER_PLAY_SONG);
    bank_free(bank);
}

TEST(a_new_mixer_takes_up_the_song_of_a_cart_that_does_everything) {
    SoundBank *bank = stage_bank();
    Mixer *mixer = mixer_new(bank, STAGE_RATE_HZ, 1);
    MixerResume resume = {0};
    MixerLink link = {0};
    uint64_t random = 1;
    int songs_taken_up = 0;
    for (int frame = 0; frame < 1000; frame++) {
        float out[2 * STAGE_FRAME_SAMPLES];
        mixer_take_status(mixer, &link.status);
        if (frame % 37 == 0) {
            MixerStatus taken_up;
            mixer_free(mixer);
            mixer = mixer_new(bank, STAGE_RATE_HZ, 1);
            resume_restore(&resume, &link);
            mixer_apply(mixer, &link);
            mixer_take_status(mixer, &taken_up);
            assert_int_equal(taken_up.song, link.status.song);
            songs_taken_up += taken_up.song > 0;
        }
        stage_direct(bank, &link, &random);
        resume_note(&resume, &link, bank);
        assert_true(resume.count < RESUME_COMMANDS_MAX);
        mixer_apply(mixer, &link);
        mixer_render(mixer, out, STAGE_FRAME_SAMPLES);
        assert_true(samples_peak(out, COUNT_OF(out)) <= 1);
    }
    assert_true(songs_taken_up > 3);
    mixer_free(mixer);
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
        cmocka_unit_test(a_long_recording_plays_and_loops_without_allocating),
        cmocka_unit_test(a_streamed_ogg_gives_the_samples_of_libsndfile_from_any_place),
        cmocka_unit_test(a_loop_started_every_frame_does_not_crowd_the_song_out_of_the_memo),
        cmocka_unit_test(a_new_mixer_takes_up_the_song_of_a_cart_that_does_everything),
        cmocka_unit_test(a_status_reads_back_as_it_was_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
