#include "studio/shell/new_cart.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"
#include "disk/templates.h"
#include "os/file.h"
#include "studio/shell/shell.h"

enum {
    LIST_WIDTH = 112,
    GAP = 8,
    WIDTH = LIST_WIDTH + SCREEN_SIZE + 3 * GAP,
    HEIGHT = SCREEN_SIZE + 42
};

typedef struct Choice {
    char *path;
    int chosen;
    Cart *preview;
} Choice;

static void release(void *state) {
    Choice *choice = state;
    cart_free(choice->preview);
    free(choice->path);
    free(choice);
}

static void choose(Choice *choice, int index) {
    choice->chosen = int_clamp(index, 0, TEMPLATE_COUNT - 1);
    cart_free(choice->preview);
    choice->preview = template_cart(&TEMPLATES[choice->chosen]);
}

static void create(Studio *studio, const Choice *choice) {
    char *path = span_copy(span_of(choice->path)), *code_path;
    Report report = {0};
    bool ok = template_write(&TEMPLATES[choice->chosen], path, &code_path, &report);
    dialog_close(studio);
    if (ok)
        files_open(studio, path);
    else
        dialog_report(studio, "Could not make the cart", &report);
    free(code_path);
    free(path);
}

static void lay_out(Studio *studio) {
    Ui *ui = &studio->ui;
    Choice *choice = studio->dialog.state;
    Box inside = dialog_sheet(studio, WIDTH, HEIGHT);
    Box list = cut_top(&inside, SCREEN_SIZE), picture = cut_right(&list, SCREEN_SIZE);
    cut_right(&list, GAP);
    int step = ui->focus ? 0 : ui_take_key(ui, "Down") - ui_take_key(ui, "Up");
    if (step)
        choose(choice, choice->chosen + step);
    for (int i = 0; i < TEMPLATE_COUNT; i++)
        if (ui_button(
                ui, ui_next_row(&list),
                (Look){TEMPLATES[i].title, TEMPLATES[i].summary, .is_on = i == choice->chosen}))
            choose(choice, i);
    paint_wrapped(&ui->surface, box_inset(list, 2, 6), TEMPLATES[choice->chosen].summary,
                  COLOUR_DIM);
    paint_use_palette(&ui->surface, palette_for_display(&choice->preview->colours));
    paint_picture(&ui->surface, choice->preview->data.label, (Point){SCREEN_SIZE, SCREEN_SIZE},
                  box_corner(picture), 1);
    int answer = dialog_buttons(studio, &inside, (const char *[]){"Create", "Cancel"}, 2);
    if (answer == 0)
        create(studio, choice);
    else if (answer > 0)
        dialog_close(studio);
}

void new_cart_ask(Studio *studio, const char *path) {
    if (!path)
        return;
    if (file_exists(path)) {
        Report report = {0};
        report_error(&report, where_file(path),
                     "this cart exists; open it, or choose another name");
        dialog_report(studio, "Could not make the cart", &report);
        return;
    }
    Choice *choice = memory_new(1, sizeof *choice);
    choice->path = span_copy(span_of(path));
    choose(choice, 0);
    dialog_open(studio, "Start from", lay_out);
    studio->dialog.state = choice;
    studio->dialog.release = release;
}
