/* Renders one song or sound for a file, in constant memory: its mix and, if asked, its stems. */
#pragma once

#include "audio/numbered/data.h"
#include "export/group_chain.h"
#include "export/loop_plan.h"
#include "export/stems.h"

enum { BOUNCE_FRAMES = 1024 };

/* All that decides the samples. docs/export.md gives the rules. */
typedef struct BouncePlan {
    const Song *song;
    const WaveSet *waves;
    NumberedTake
        numbered; /* if it has data, this is heard, and `song` only says when its rows fall */
    int variant, rate_hz;
    int sides;         /* 1 or 2 */
    int passes;        /* from 1 */
    unsigned silenced; /* a bit for each channel that is left out */
    bool is_dry;       /* the mix has no echoes */
    Stems stems;
    bool skips_ending;
    bool loops; /* then `loop` is set */
    LoopPlan loop;
    bool plays_ending;             /* after the loop */
    int64_t fade_end, fade_frames; /* a fade ends the file */
    double gain;                   /* on top of the file's own */
    bool unlimited;
    bool has_groups;
    GroupMix groups[CHAIN_LENGTH]; /* its own, and the master */
} BouncePlan;

/* Sets `loop` for the classic voices, which never repeat exactly and so are blended at the seam. */
void bounce_plan_numbered_loop(BouncePlan *plan);

/* How long its groups ring on, or 0. */
double bounce_group_seconds(const BouncePlan *plan);
Take bounce_take(const BouncePlan *plan);
/* The file's length without whatever rings on after the last row. */
int64_t bounce_row_frames(const BouncePlan *plan);

typedef struct Bounce Bounce;

/* The plan must outlive the bounce. */
Bounce *bounce_new(const BouncePlan *plan);
void bounce_free(Bounce *bounce);

/* The next run of the mix, valid until the next call. It has up to BOUNCE_FRAMES, and none at the
 * end. */
StereoRun bounce_read(Bounce *bounce);
/* One stem's share of that run, valid as long. */
StereoRun bounce_stem(Bounce *bounce, int index);
/* The highest peak so far, of the mix and of any stems, before the limiter. */
double bounce_peak(const Bounce *bounce);
/* The lowest gain that the limiter has used so far, which is 1 until it acts. */
double bounce_lowest_gain(const Bounce *bounce);
