/* The start screen: what to make, what was open lately, and what comes with Sprat. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "convert/cartridge/label.h"
#include "decode/palette_file.h"
#include "disk/cart_file.h"
#include "os/file.h"
#include "os/folder.h"
#include "studio/shell/shell.h"

enum { SHIPPED_MAX = 64, MAKE_WIDTH = 82, LIST_WIDTH = 112, COLUMN_GAP = 8, SEA_HEIGHT = 52 };

typedef struct Label {
    const char *path;
    bool is_drawn; /* and not all black */
    uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
    OwnColours own;
} Label;

/* What comes with Sprat, a folder at a time. */
static const struct Shelf {
    const char *title, *folder;
} SHELVES[] = {{"Games", "carts"}, {"Examples", "carts/examples"}, {"Songs", "music"}};

typedef struct Start {
    char *shipped[SHIPPED_MAX];
    int shipped_count;
    int shelf_starts[COUNT_OF(SHELVES) + 1];
    size_t shelf; /* the one on show */
    char *chosen; /* opened on the next tick, since opening ends this screen */
    Label labels[RECENT_MAX + SHIPPED_MAX]; /* each read when it is first wanted */
    int label_count;
    const Label *shown;
} Start;

static void release(void *state) {
    Start *start = state;
    while (start->shipped_count)
        free(start->shipped[--start->shipped_count]);
    free(start->chosen);
}

static void list_shipped(Start *start, const char *share_folder, const char *folder_name) {
    char *folder = text_printf("%s%s", share_folder, folder_name);
    NameList entries = folder_list(folder);
    for (size_t i = 0; i < entries.count; i++)
        if (start->shipped_count < SHIPPED_MAX && project_can_open(entries.names[i]))
            start->shipped[start->shipped_count++] = text_printf("%s/%s", folder, entries.names[i]);
    name_list_free(&entries);
    free(folder);
}

static bool is_shipped(const Start *start, const char *path) {
    for (int i = 0; i < start->shipped_count; i++)
        if (start->shipped[i] == path)
            return true;
    return false;
}

static const Label *label_of(Start *start, const char *path) {
    for (int i = 0; i < start->label_count; i++)
        if (start->labels[i].path == path)
            return &start->labels[i];
    Label *label = &start->labels[start->label_count++];
    Report ignored = {0};
    Cart *cart = file_is_cart(path) ? cart_open(path, &ignored) : NULL;
    label->path = path;
    if (cart) {
        palette_file_apply(cart, &ignored);
        label->own = cart->colours;
    }
    if (cart && label_is_blank(&cart->data) && is_shipped(start, path)) {
        label_draw(cart, cart->title ? cart->title : "", label->colours);
        label->own = (OwnColours){0};
        label->is_drawn = true;
    }
    for (size_t i = 0; cart && !label_is_blank(&cart->data) && i < sizeof label->colours; i++) {
        int colour = cart->data.label[i];
        label->is_drawn |= colour != 0;
        label->colours[i] =
            (uint8_t)(colour + (colour < CART_COLOURS ? own_colours_start(&label->own) : 0));
    }
    cart_free(cart);
    report_free(&ignored);
    return label;
}

static void show_first_label(Start *start, char *const *paths, int count) {
    for (int i = 0; i < count && !start->shown; i++)
        start->shown = label_of(start, paths[i])->is_drawn ? label_of(start, paths[i]) : NULL;
}

static void enter(Studio *studio) {
    Start *start = studio_state(studio, EDITOR_START);
    for (size_t i = 0; i < COUNT_OF(SHELVES); i++) {
        list_shipped(start, studio->host->share_folder, SHELVES[i].folder);
        start->shelf_starts[i + 1] = start->shipped_count;
    }
    show_first_label(start, studio->recent.paths, studio->recent.count);
    show_first_label(start, start->shipped, start->shipped_count);
}

static void tick(Studio *studio) {
    Start *start = studio_state(studio, EDITOR_START);
    char *chosen = start->chosen;
    start->chosen = NULL;
    files_open(studio, chosen);
    free(chosen);
}

static void paint_sea(const Surface *surface, Box sea, double seconds) {
    static const int LAYERS[] = {COLOUR_BEAT, COLOUR_PANEL, COLOUR_SELECTED};
    for (int layer = 0; layer < 3; layer++) {
        for (int x = sea.left; x < sea.right; x++) {
            double swell = maths_sin(x / (110.0 - 22 * layer) + seconds * (0.05 + 0.04 * layer) +
                                     layer / 3.0) +
                           0.5 * maths_sin(x / (47.0 - 8 * layer) - seconds * 0.11);
            int top = sea.top + 6 + 9 * layer + (int)(2.4 * swell);
            paint_upright(surface, x, top, layer == 2 ? sea.bottom : top + 18, LAYERS[layer]);
            if (layer == 2 && swell < -0.55)
                paint_dot(surface, x, top, COLOUR_BLUE);
        }
    }
    for (int fish = 0; fish < 7; fish++) {
        int lap = box_width(sea) + 200;
        int x =
            (int)(seconds * 16 + 5 * maths_sin(seconds / 3 + fish * 0.37) + 150 + fish * 17) % lap -
            20;
        int y = sea.top + 32 + fish * 5 % 12 + (int)(1.5 * maths_sin(seconds / 4 + fish * 0.21));
        paint_icon(surface, ICON_SPRAT, (Point){x, y}, 1, fish == 6 ? COLOUR_ACCENT : COLOUR_BLUE);
    }
}

static void paint_logo(const Surface *surface, Box box) {
    int left = (box.left + box.right) / 2 - 76, top = box.top + 4;
    for (int is_shadow = 1; is_shadow >= 0; is_shadow--) {
        int drop = 2 * is_shadow;
        paint_icon(surface, ICON_SPRAT, (Point){left, top + 3 + drop}, 4,
                   is_shadow ? COLOUR_SELECTED : COLOUR_BLUE);
        paint_large(surface, span_of("Sprat"), (Point){left + 56, top + drop}, 4,
                    is_shadow ? COLOUR_EDGE : COLOUR_TEXT);
    }
    box.top += 44;
    paint_label(surface, cut_top(&box, LINE_HEIGHT), "Small games, and the music to go with them",
                ALIGN_CENTRE, COLOUR_DIM);
}

static void lay_out_files(Studio *studio, Box column, char *const *paths, int count) {
    Start *start = studio_state(studio, EDITOR_START);
    Ui *ui = &studio->ui;
    cut_top(&column, 2);
    if (!count)
        paint_label(&ui->surface, box_inset(ui_next_row(&column), 2, 0), "Nothing yet", ALIGN_LEFT,
                    COLOUR_FAINT);
    for (int i = 0; i < count; i++) {
        Box row = ui_next_row(&column);
        if (ui_clicked(ui, row) && !start->chosen)
            start->chosen = span_copy(span_of(paths[i]));
        if (ui_hovers(ui, row) || ui_has_focus(ui, row)) {
            paint_rounded(&ui->surface, row, COLOUR_SELECTED);
            start->shown = file_is_cart(paths[i]) ? label_of(start, paths[i]) : start->shown;
        }
        ui_help(ui, row, "Open %s", paths[i]);
        paint_icon(&ui->surface, icon_of_file(paths[i]), (Point){row.left + 2, row.top + 2}, 1,
                   file_kind(paths[i]) == FILE_CART ? COLOUR_ACCENT : COLOUR_BLUE);
        cut_left(&row, 13);
        paint_label(&ui->surface, row, file_base_name(paths[i]), ALIGN_LEFT, COLOUR_TEXT);
    }
}

static void lay_out_shipped(Studio *studio, Box column) {
    Start *start = studio_state(studio, EDITOR_START);
    Box row = ui_next_row(&column);
    for (size_t i = 0; i < COUNT_OF(SHELVES); i++) {
        Look look = {SHELVES[i].title, "These come with Sprat", .is_on = i == start->shelf};
        if (ui_button(&studio->ui, cut_left(&row, look_width(look)), look))
            start->shelf = i;
        cut_left(&row, 1);
    }
    const int *first = &start->shelf_starts[start->shelf];
    lay_out_files(studio, column, start->shipped + first[0], first[1] - first[0]);
}

static void lay_out_label(Studio *studio, Box column) {
    Start *start = studio_state(studio, EDITOR_START);
    const Label *label = start->shown;
    Ui *ui = &studio->ui;
    ui_heading(ui, &column, label ? file_base_name(label->path) : "Label");
    Box box = box_at(column.left, column.top + 2, SCREEN_SIZE, SCREEN_SIZE);
    paint_rounded(&ui->surface, box_inset(box, -1, -1), COLOUR_PANEL);
    if (!label || !label->is_drawn) {
        char *hint = text_printf("No label yet. While a cart runs, %s captures one.",
                                 action_key(studio, "cart.label"));
        paint_wrapped(&ui->surface, box_inset(box, 14, 46), hint, COLOUR_FAINT);
        free(hint);
        return;
    }
    paint_use_palette(&ui->surface, palette_for_display(&label->own));
    paint_picture(&ui->surface, label->colours, (Point){SCREEN_SIZE, SCREEN_SIZE}, box_corner(box),
                  1);
    ui_help(ui, box, "Open %s", label->path);
    if (ui_take_press(ui, box, MOUSE_LEFT) && !start->chosen)
        start->chosen = span_copy(span_of(label->path));
}

static void lay_out(Studio *studio, Box area) {
    static const struct {
        const char *action;
        Look look;
    } BUTTONS[] = {
        {"file.new_song", {"New song", "Write a tune in the tracker", ICON_SONG, .is_idle = false}},
        {"file.new_sound", {"New sound", "Draw a sound effect", ICON_SOUND, .is_idle = false}},
        {"file.new_cart", {"New cart", "Begin a game", ICON_CART, .is_idle = false}},
        {"file.open",
         {"Open", "Open a cart, song or sound. Dropping one on the window works too.", ICON_FOLDER,
          .is_idle = false}},
    };
    Ui *ui = &studio->ui;
    if (!box_is_empty(ui->surface.clip))
        paint_sea(&ui->surface, (Box){area.left, area.bottom - SEA_HEIGHT, area.right, area.bottom},
                  (double)ui->frame / FRAMES_PER_SECOND);
    area = box_inset(
        area, (box_width(area) - MAKE_WIDTH - 2 * LIST_WIDTH - SCREEN_SIZE - 3 * COLUMN_GAP) / 2,
        (box_height(area) - 232) * 2 / 5);
    paint_logo(&ui->surface, cut_top(&area, 68));
    Box column = cut_left(&area, MAKE_WIDTH);
    ui_heading(ui, &column, "Make");
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        cut_top(&column, 3);
        action_button(studio, cut_top(&column, 19), BUTTONS[i].action, BUTTONS[i].look);
    }
    cut_left(&area, COLUMN_GAP);
    column = cut_left(&area, LIST_WIDTH);
    ui_next_panel(ui);
    ui_heading(ui, &column, "Recent");
    lay_out_files(studio, column, studio->recent.paths, studio->recent.count);
    cut_left(&area, COLUMN_GAP);
    ui_next_panel(ui);
    lay_out_shipped(studio, cut_left(&area, LIST_WIDTH));
    cut_left(&area, COLUMN_GAP);
    lay_out_label(studio, area);
}

static bool handle(Studio *studio, const Event *event) {
    bool moves = event_is_chord(event, "Down") || event_is_chord(event, "Tab") ||
                 event_is_chord(event, "Right") || event_is_chord(event, "Enter");
    if (moves)
        ui_focus_panel(&studio->ui, 1);
    return moves;
}

const Editor START_SCREEN = {.state_size = sizeof(Start),
                             .enter = enter,
                             .release = release,
                             .tick = tick,
                             .lay_out = lay_out,
                             .handle = handle};
