/* SDL 2.26 copies the name of PulseAudio's default output even when there is none. */
#include <SDL_stdinc.h>

char *strdup_or_null(const char *text) {
    return text ? SDL_strdup(text) : NULL;
}
