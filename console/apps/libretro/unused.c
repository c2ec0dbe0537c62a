/* What every libretro core must export, and Sprat has no use for. */
#include <libretro.h>

unsigned retro_api_version(void) {
    return RETRO_API_VERSION;
}

unsigned retro_get_region(void) {
    return RETRO_REGION_NTSC;
}

void retro_set_audio_sample(retro_audio_sample_t play_one) {
    (void)play_one;
}

void retro_set_controller_port_device(unsigned port, unsigned device) {
    (void)port, (void)device;
}

void retro_cheat_reset(void) {
}

void retro_cheat_set(unsigned index, bool is_enabled, const char *code) {
    (void)index, (void)is_enabled, (void)code;
}

bool retro_load_game_special(unsigned kind, const struct retro_game_info *games, size_t count) {
    (void)kind, (void)games, (void)count;
    return false;
}

/* Saves are files of Sprat's own, so that they have earlier versions and serve the player too. */
void *retro_get_memory_data(unsigned kind) {
    (void)kind;
    return NULL;
}

size_t retro_get_memory_size(unsigned kind) {
    (void)kind;
    return 0;
}
