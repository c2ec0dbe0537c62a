#include "disk/sounds.h"

#include <stdlib.h>

#include "base/memory.h"

SoundBank *sounds_load(const Cart *cart, Report *report) {
    (void)cart, (void)report;
    return memory_new(1, 1);
}

void sounds_free(SoundBank *bank) {
    free(bank);
}
