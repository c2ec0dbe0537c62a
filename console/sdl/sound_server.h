/* What SDL does not tell about the system's sound, asked of the libraries where they are present.
 */
#pragma once

typedef enum SoundServer {
    SERVER_UNKNOWN, /* none answers, or the system has another kind */
    SERVER_READY,
    SERVER_WITHOUT_OUTPUT, /* on which SDL 2.26 crashes as its audio starts */
} SoundServer;

/* Looks for PulseAudio, or PipeWire in its place, unless the user has chosen another driver. */
SoundServer sound_server_probe(void);

/* Stops ALSA from printing a page of errors each time that there is no device to open. */
void sound_server_quieten_alsa(void);
