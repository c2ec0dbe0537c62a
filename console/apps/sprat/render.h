/* What `sprat render` was asked to do. render.c reads it, and render_run.c does it. */
#pragma once

#include "cart/cart.h"
#include "export/export.h"
#include "run/command.h"

typedef struct Render {
    ExportOptions options;
    const char *replay_path; /* NULL without one */
    bool watches;
} Render;

/* Shows progress and results on the terminal, and returns the exit code. */
int render_run(Render *render);
