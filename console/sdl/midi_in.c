#include "sdl/midi_in.h"

#ifdef SPRAT_PORTMIDI
#include <portmidi.h>
#include <stddef.h>

enum { QUEUE_SIZE = 512, STATUS_NOTE_OFF = 0x80, STATUS_NOTE_ON = 0x90 };

/* Events are used as they arrive, so PortMidi need not start a timer thread for them. */
static PmTimestamp no_time(void *unused) {
    (void)unused;
    return 0;
}

int midi_in_open(MidiIn *midi) {
    /* PortMidi lists devices only as it starts. */
    midi_in_close(midi);
    midi->is_open = Pm_Initialize() == pmNoError;
    for (int id = 0; midi->is_open && id < Pm_CountDevices() && midi->count < MIDI_INPUTS_MAX; id++)
        if (Pm_GetDeviceInfo(id)->input && Pm_OpenInput(&midi->streams[midi->count], id, NULL,
                                                        QUEUE_SIZE, no_time, NULL) == pmNoError)
            midi->count++;
    return midi->count;
}

void midi_in_close(MidiIn *midi) {
    while (midi->count)
        Pm_Close(midi->streams[--midi->count]);
    if (midi->is_open)
        Pm_Terminate();
    midi->is_open = false;
}

bool midi_in_next(MidiIn *midi, int *note, int *velocity) {
    for (int i = 0; i < midi->count; i++) {
        for (PmEvent event; Pm_Read(midi->streams[i], &event, 1) > 0;) {
            int status = Pm_MessageStatus(event.message) & 0xf0;
            *note = Pm_MessageData1(event.message) & 0x7f;
            *velocity = status == STATUS_NOTE_ON ? Pm_MessageData2(event.message) & 0x7f : 0;
            if (status == STATUS_NOTE_ON || status == STATUS_NOTE_OFF)
                return true;
        }
    }
    return false;
}
#else
int midi_in_open(MidiIn *midi) {
    (void)midi;
    return -1;
}

void midi_in_close(MidiIn *midi) {
    (void)midi;
}

bool midi_in_next(MidiIn *midi, int *note, int *velocity) {
    (void)midi, (void)note, (void)velocity;
    return false;
}
#endif
