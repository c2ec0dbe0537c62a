/* Small random changes of volume and timing, as a player would make. */
#include "audio/song/cell.h"
#include "studio/edits/inheritance.h"
#include "studio/sound/composer.h"

typedef struct Looseness {
    const char *name, *detail;
    int volume_steps, late_percent;
} Looseness;

static const Looseness CHOICES[] = {
    {"volumes, a little", "±1", 1, 0},
    {"volumes, more", "±3", 3, 0},
    {"timing, a little", "up to 0.1 row late", 0, 10},
    {"timing, more", "up to 0.25 row late", 0, 25},
    {"both, a little", "", 1, 10},
    {"both, more", "", 3, 25},
};

static int up_to(Studio *studio, int most) {
    return (int)(maths_random(&studio->random) % (uint64_t)(most + 1));
}

/* A delay that is there is the composer's, and one that is held would repeat in every row. */
static void make_late(Cell *cell, int percent) {
    Cell late = *cell;
    if (percent && !cell->holds && !cell_effect(cell, EFFECT_DELAY) &&
        cell_add_effect(&late, (CellEffect){EFFECT_DELAY, 1, {(float)(percent / 100.0)}}) &&
        cell_is_in_time(&late))
        *cell = late;
}

static void humanise(void *context, int choice) {
    Studio *studio = context;
    const Looseness *loose = &CHOICES[choice];
    CellBlock block = studio->spot.song.has_selection ? spot_block(studio)
                                                      : block_of_pattern(spot_pattern(studio));
    Score score = spot_score(studio);
    int first = score_row_of(&score, studio->spot.song.slot, block.first_row);
    int end = first + int_min(block.last_row + 1, (int)block.pattern->row_count) - block.first_row;
    studio_edit_song(studio, "humanise");
    for (int c = block.first_channel; c <= block.last_channel && first < end; c++) {
        Inheritance kept = inheritance_note(&score, c, first, end);
        Carried old = score_carried(&score, first - 1, c);
        for (int row = first; row < end; row++) {
            Cell *cell = score_cell(&score, row, c);
            carried_take(&old, cell);
            if (cell->note < NOTE_LOWEST)
                continue;
            if (loose->volume_steps && old.volume)
                cell_set_volume(cell,
                                int_max(1, old.volume + up_to(studio, 2 * loose->volume_steps) -
                                               loose->volume_steps));
            make_late(cell, up_to(studio, loose->late_percent));
        }
        inheritance_restore(&kept);
    }
    score_close(&score);
}

void cells_offer_humanising(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    picker_open(&studio->ui.picker, (Box){0},
                studio->spot.song.has_selection ? "Humanise the selection's"
                                                : "Humanise this pattern's",
                humanise, studio);
    for (int i = 0; i < (int)COUNT_OF(CHOICES); i++)
        if (!CHOICES[i].late_percent || !spot_is_numbered(studio))
            picker_add(&studio->ui.picker, CHOICES[i].name, CHOICES[i].detail, i);
}
