#include "sdl/sound_server.h"

#include <SDL.h>

/* As in PulseAudio's headers, which a build does not need. */
enum { PULSE_PLAYBACK = 1, PULSE_S16LE = 3, PULSE_NO_SUCH_ENTITY = 5 };

typedef struct PulseFormat {
    int sample_type;
    Uint32 rate_hz;
    Uint8 channels;
} PulseFormat;

typedef void *PulseOpen(const char *server, const char *program, int direction, const char *device,
                        const char *stream, const PulseFormat *format, const void *channel_map,
                        const void *buffering, int *error);
typedef void PulseClose(void *stream);

typedef void AlsaPrinter(const char *file, int line, const char *function, int error,
                         const char *format, ...);
typedef int AlsaSetPrinter(AlsaPrinter *printer);

SoundServer sound_server_probe(void) {
    const char *drivers = SDL_getenv("SDL_AUDIODRIVER");
    if (drivers && *drivers && !SDL_strstr(drivers, "pulse"))
        return SERVER_UNKNOWN;
    void *library = SDL_LoadObject("libpulse-simple.so.0");
    if (!library)
        return SERVER_UNKNOWN;
    PulseOpen *open_stream = (PulseOpen *)SDL_LoadFunction(library, "pa_simple_new");
    PulseClose *close_stream = (PulseClose *)SDL_LoadFunction(library, "pa_simple_free");
    int error = 0;
    void *stream = open_stream && close_stream
                       ? open_stream(NULL, "Sprat", PULSE_PLAYBACK, NULL, "Probe",
                                     &(PulseFormat){PULSE_S16LE, 48000, 2}, NULL, NULL, &error)
                       : NULL;
    if (stream)
        close_stream(stream);
    SDL_UnloadObject(library);
    return stream                          ? SERVER_READY
           : error == PULSE_NO_SUCH_ENTITY ? SERVER_WITHOUT_OUTPUT
                                           : SERVER_UNKNOWN;
}

#ifdef __linux__
/* SDL 2.26 crashes if news of a change reaches it after the server's last output has gone. The
   speaker looks for outputs itself, so this takes the place of libpulse's function, and SDL gets no
   news. An SDL that we build loads that function by name, and has ports/shims/sdl_strdup.c. */
__attribute__((visibility("default"))) void
pa_context_set_subscribe_callback(void *connection, void (*on_news)(void), void *context) {
    (void)connection, (void)on_news, (void)context;
}
#endif

static void print_nothing(const char *file, int line, const char *function, int error,
                          const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* The library stays loaded, or it would forget. */
void sound_server_quieten_alsa(void) {
    void *library = SDL_LoadObject("libasound.so.2");
    AlsaSetPrinter *set_printer =
        library ? (AlsaSetPrinter *)SDL_LoadFunction(library, "snd_lib_error_set_handler") : NULL;
    if (set_printer)
        set_printer(print_nothing);
}
