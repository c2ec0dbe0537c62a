/* The functions below stand in for PortMidi's: an output, an input that is busy, and a keyboard. */
#include "sdl/midi_in.h"
#include "unit.h"

#if __has_include(<portmidi.h>)
#include <portmidi.h>

static const PmMessage MESSAGES[] = {Pm_Message(0xf8, 0, 0), Pm_Message(0x93, 60, 100),
                                     Pm_Message(0xb0, 64, 127), Pm_Message(0x90, 60, 0),
                                     Pm_Message(0x80, 62, 64)};
static size_t next_message;
static int open_count;

PmError Pm_Initialize(void) {
    return pmNoError;
}

PmError Pm_Terminate(void) {
    return pmNoError;
}

int Pm_CountDevices(void) {
    return 3;
}

const PmDeviceInfo *Pm_GetDeviceInfo(PmDeviceID id) {
    static const PmDeviceInfo INPUT = {.input = 1}, OUTPUT = {.output = 1};
    return id ? &INPUT : &OUTPUT;
}

PmError Pm_OpenInput(PortMidiStream **stream, PmDeviceID inputDevice, void *inputDriverInfo,
                     int32_t bufferSize, PmTimeProcPtr time_proc, void *time_info) {
    (void)inputDriverInfo, (void)bufferSize, (void)time_proc, (void)time_info;
    *stream = &open_count;
    open_count += inputDevice != 1;
    return inputDevice == 1 ? pmHostError : pmNoError;
}

PmError Pm_Close(PortMidiStream *stream) {
    --*(int *)stream;
    return pmNoError;
}

int Pm_Read(PortMidiStream *stream, PmEvent *buffer, int32_t length) {
    (void)stream, (void)length;
    if (next_message == sizeof MESSAGES / sizeof *MESSAGES)
        return 0;
    buffer->message = MESSAGES[next_message++];
    return 1;
}

TEST(keys_come_from_every_input_that_opens) {
    MidiIn midi = {0};
    assert_int_equal(midi_in_open(&midi), 1);
    assert_int_equal(midi_in_open(&midi), 1);
    static const int EXPECTED[][2] = {{60, 100}, {60, 0}, {62, 0}};
    int note, velocity;
    for (int i = 0; i < 3; i++) {
        assert_true(midi_in_next(&midi, &note, &velocity));
        assert_int_equal(note, EXPECTED[i][0]);
        assert_int_equal(velocity, EXPECTED[i][1]);
    }
    assert_false(midi_in_next(&midi, &note, &velocity));
    midi_in_close(&midi);
    assert_int_equal(open_count, 0);
}
#else
TEST(keys_come_from_every_input_that_opens) {
    skip();
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_come_from_every_input_that_opens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
