#include "base/memory.h"
#include "convert/midi/import/file.h"

size_t midi_curve_find(const MidiCurve *curve, double tick) {
    size_t low = 0, high = curve->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *((double)curve->points[middle].tick <= tick ? &low : &high) = middle;
    }
    return low;
}

double midi_curve_at(const MidiCurve *curve, double tick) {
    return curve->points[midi_curve_find(curve, tick)].value;
}

void midi_curve_set(MidiCurve *curve, int64_t tick, double value) {
    if (curve->count && curve->points[curve->count - 1].tick == tick)
        curve->count--;
    if (!curve->count || curve->points[curve->count - 1].value != value)
        *ARRAY_PUSH(curve->points, curve->count) = (MidiPoint){tick, value};
}

double midi_seconds_at(const MidiFile *file, double tick) {
    size_t index = midi_curve_find(&file->tempo, tick);
    MidiPoint from = file->tempo.points[index];
    return file->tempo_seconds[index] +
           (tick - (double)from.tick) / file->ticks_per_crotchet * from.value / 1e6;
}
