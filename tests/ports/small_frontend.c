/* small_frontend CART FRAMES: plays a cart in the libretro core that it is linked to, and prints
   the last picture's bytes. It serves systems on which frontend.py cannot run. */
#include <libretro.h>
#include <stdio.h>
#include <stdlib.h>

static int frames_left;

static bool answer(unsigned command, void *data) {
    (void)data;
    return command == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT;
}

static void show(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    (void)width;
    if (--frames_left == 0)
        fwrite(pixels, pitch, height, stdout);
}

static size_t play(const int16_t *samples, size_t count) {
    (void)samples;
    return count;
}

static void poll_nothing(void) {
}

static int16_t press_nothing(unsigned port, unsigned device, unsigned index, unsigned id) {
    (void)port, (void)device, (void)index, (void)id;
    return 0;
}

int main(int count, char **words) {
    retro_set_environment(answer);
    retro_set_video_refresh(show);
    retro_set_audio_sample_batch(play);
    retro_set_input_poll(poll_nothing);
    retro_set_input_state(press_nothing);
    retro_init();
    if (count != 3 || !retro_load_game(&(struct retro_game_info){.path = words[1]}))
        return 1;
    for (frames_left = atoi(words[2]); frames_left;)
        retro_run();
    retro_deinit();
    return 0;
}
