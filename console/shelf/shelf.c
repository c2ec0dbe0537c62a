#include "shelf/shelf.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "os/file.h"
#include "shelf/layout.h"

enum { QUERY_SIZE_MAX = 32, LABEL_KEPT_FRAMES = 5 * FRAMES_PER_SECOND };
enum { REPEAT_DELAY = 18, REPEAT_EVERY = 5, HURRY_DELAY = 90 };

static Tile *chosen_tile(const Shelf *shelf) {
    return shelf->listed_count ? shelf->listed[shelf->chosen] : NULL;
}

static void say(Shelf *shelf, Report *report) {
    buffer_truncate(&shelf->message, 0);
    buffer_append_span(&shelf->message,
                       buffer_span(report->error_count ? &report->errors : &report->warnings));
    report_free(report);
}

static int compare_recency(const void *a, const void *b) {
    return (*(Tile *const *)a)->ranks[MARK_RECENT] - (*(Tile *const *)b)->ranks[MARK_RECENT];
}

/* Lists the tab's tiles again, and keeps the choice on its cart if that is still there. */
static void list_tiles(Shelf *shelf) {
    const Tile *chosen = chosen_tile(shelf);
    shelf->listed_count = 0;
    for (Tile *tile = shelf->tiles.items; tile < shelf->tiles.items + shelf->tiles.count; tile++)
        if (shelf->tab == TAB_FAVOURITES ? tile->ranks[MARK_FAVOURITE]
            : shelf->tab == TAB_RECENT
                ? tile->ranks[MARK_RECENT]
                : shelf->tab != TAB_SEARCH || tile_matches(tile, buffer_span(&shelf->query)))
            shelf->listed[shelf->listed_count++] = tile;
    if (shelf->tab == TAB_RECENT)
        qsort(shelf->listed, (size_t)shelf->listed_count, sizeof(Tile *), compare_recency);
    for (int i = 0; i < shelf->listed_count; i++)
        shelf->chosen = shelf->listed[i] == chosen ? i : shelf->chosen;
    shelf->chosen = int_clamp(shelf->chosen, 0, int_max(0, shelf->listed_count - 1));
    if (!shelf->listed_count && shelf->focus == FOCUS_TILES)
        shelf->focus = shelf->tab == TAB_SEARCH ? FOCUS_LETTERS : FOCUS_TABS;
}

static void list_from_top(Shelf *shelf) {
    shelf->listed_count = shelf->chosen = shelf->scroll = shelf->scroll_goal = 0;
    list_tiles(shelf);
}

static void take_marks(Shelf *shelf) {
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        const NameList *list = &shelf->marks.lists[mark];
        NameIndex places = {0};
        for (size_t i = 0; i < list->count; i++)
            names_set(&places, span_of(list->names[i]), (int)i);
        for (Tile *tile = shelf->tiles.items; tile < shelf->tiles.items + shelf->tiles.count;
             tile++)
            tile->ranks[mark] = names_find(&places, span_of(tile->path)) + 1;
        names_free(&places);
    }
    list_tiles(shelf);
}

static void set_mark(Shelf *shelf, const Tile *tile, Mark mark, bool is_set) {
    Report report = {0};
    marks_set(&shelf->marks, shelf->marks_file, mark, tile->path, is_set, &report);
    say(shelf, &report);
    take_marks(shelf);
}

Shelf *shelf_open(const char *folder, const char *marks_file, Report *report) {
    Shelf *shelf = memory_new(1, sizeof *shelf);
    char *inside = text_printf("%s/cart", folder), *real = file_real_folder(inside);
    bool ok =
        tiles_find(&shelf->tiles, real ? real : inside, report) &&
        (shelf->tiles.count || report_error(report, where_file(folder),
                                            "this folder has no .cart, .p8 or .p8.png to play"));
    free(real);
    free(inside);
    if (!ok) {
        shelf_free(shelf);
        return NULL;
    }
    shelf->listed = memory_new(shelf->tiles.count, sizeof(Tile *));
    shelf->focus = FOCUS_TILES;
    shelf->marks_file = span_copy(span_of(marks_file));
    Report found = {0};
    marks_read(&shelf->marks, marks_file, &found);
    say(shelf, &found);
    take_marks(shelf);
    return shelf;
}

void shelf_free(Shelf *shelf) {
    if (!shelf)
        return;
    tiles_free(&shelf->tiles);
    marks_free(&shelf->marks);
    buffer_free(&shelf->message);
    buffer_free(&shelf->query);
    free(shelf->marks_file);
    free(shelf->listed);
    free(shelf->picture);
    free(shelf);
}

static void show_tab(Shelf *shelf, int tab, Focus focus) {
    shelf->tab = (Tab)tab;
    shelf->focus = focus == FOCUS_TILES && tab == TAB_SEARCH ? FOCUS_LETTERS : focus;
    list_from_top(shelf);
}

static void rub_out(Buffer *query) {
    if (query->size)
        buffer_truncate(query, span_utf8_size((Span){query->data, query->size - 1}));
}

static void change_query(Shelf *shelf, char byte) {
    if (byte == '\b')
        rub_out(&shelf->query);
    else if (shelf->query.size < QUERY_SIZE_MAX)
        buffer_append(&shelf->query, &byte, 1);
    list_from_top(shelf);
}

static void pick_letter(Shelf *shelf) {
    change_query(shelf,
                 (char)(shelf->letter == LETTER_COUNT - 1 ? '\b' : SHELF_LETTERS[shelf->letter]));
}

static void type(Shelf *shelf, char byte) {
    if (byte == '\t') {
        show_tab(shelf, (shelf->tab + 1) % TAB_QUIT, FOCUS_TILES);
    } else if (byte == '\x1b') {
        shelf->wants_to_quit = shelf->tab == TAB_ALL;
        buffer_truncate(&shelf->query, 0);
        show_tab(shelf, TAB_ALL, FOCUS_TILES);
    } else if (byte == '/' && !shelf_is_typing(shelf)) {
        show_tab(shelf, TAB_SEARCH, FOCUS_LETTERS);
    } else if (shelf_is_typing(shelf)) {
        change_query(shelf, byte);
    }
}

static void enter_tiles(Shelf *shelf) {
    if (shelf->listed_count)
        shelf->focus = FOCUS_TILES;
}

static void press_on_tabs(Shelf *shelf, Button button) {
    if (button == BUTTON_LEFT || button == BUTTON_RIGHT)
        show_tab(shelf, (shelf->tab + (button == BUTTON_LEFT ? TAB_COUNT - 1 : 1)) % TAB_COUNT,
                 FOCUS_TABS);
    else if (shelf->tab == TAB_QUIT)
        shelf->wants_to_quit = button == BUTTON_O || button == BUTTON_PAUSE;
    else if (button != BUTTON_UP && shelf->tab == TAB_SEARCH)
        shelf->focus = FOCUS_LETTERS;
    else if (button != BUTTON_UP)
        enter_tiles(shelf);
}

static void press_on_letters(Shelf *shelf, Button button) {
    int row = shelf->letter / LETTERS_PER_ROW;
    if (button == BUTTON_LEFT || button == BUTTON_RIGHT)
        shelf->letter =
            row * LETTERS_PER_ROW +
            (shelf->letter + (button == BUTTON_LEFT ? LETTERS_PER_ROW - 1 : 1)) % LETTERS_PER_ROW;
    else if (button == BUTTON_UP && row == 0)
        shelf->focus = FOCUS_TABS;
    else if (button == BUTTON_UP || (button == BUTTON_DOWN && row == 0))
        shelf->letter = (shelf->letter + LETTERS_PER_ROW) % LETTER_COUNT;
    else if (button == BUTTON_O)
        pick_letter(shelf);
    else if (button == BUTTON_X)
        change_query(shelf, '\b');
    else
        enter_tiles(shelf);
}

static void toggle_favourite(Shelf *shelf) {
    set_mark(shelf, chosen_tile(shelf), MARK_FAVOURITE, !chosen_tile(shelf)->ranks[MARK_FAVOURITE]);
}

static void press_on_tiles(Shelf *shelf, Button button, int columns) {
    const int steps[] = {
        [BUTTON_LEFT] = -1, [BUTTON_RIGHT] = 1, [BUTTON_UP] = -columns, [BUTTON_DOWN] = columns};
    if (button == BUTTON_X)
        toggle_favourite(shelf);
    else if (button > BUTTON_DOWN)
        shelf->to_play = chosen_tile(shelf);
    else if (button != BUTTON_UP || shelf->chosen >= columns)
        shelf->chosen = int_clamp(shelf->chosen + steps[button], 0, shelf->listed_count - 1);
    else
        shelf->focus = shelf->tab == TAB_SEARCH ? FOCUS_LETTERS : FOCUS_TABS;
}

static void turn_pages(Shelf *shelf, const ShelfLayout *layout, int pages) {
    int rows = int_max(1, (layout->tiles.bottom - layout->tiles.top) / layout->pitch_y);
    shelf->chosen = int_clamp(shelf->chosen + pages * rows * layout->columns, 0,
                              int_max(0, shelf->listed_count - 1));
    buffer_truncate(&shelf->message, 0);
    enter_tiles(shelf);
}

/* A held direction repeats, and then hurries. */
static bool is_pressed(Shelf *shelf, Button button, uint8_t held) {
    int *frames = &shelf->held_frames[button];
    *frames = held >> button & 1 ? *frames + 1 : 0;
    return *frames == 1 || (button <= BUTTON_DOWN && *frames >= REPEAT_DELAY &&
                            (*frames % REPEAT_EVERY == 0 ||
                             (*frames > HURRY_DELAY && shelf->focus == FOCUS_TILES)));
}

static bool is_inside(Box box, Point point) {
    return !box_is_empty(box_overlap(box, box_at(point.x, point.y, 1, 1)));
}

static void point_at(Shelf *shelf, const ShelfLayout *layout, const ShelfInput *input) {
    for (int tab = 0; input->has_clicked && tab < TAB_COUNT; tab++)
        if (is_inside(layout->tabs[tab], input->pointer)) {
            shelf->wants_to_quit = tab == TAB_QUIT;
            show_tab(shelf, tab, FOCUS_TILES);
        }
    for (int letter = 0; input->has_clicked && letter < LETTER_COUNT; letter++)
        if (is_inside(layout_letter(layout, letter), input->pointer)) {
            shelf->letter = letter;
            shelf->focus = FOCUS_LETTERS;
            pick_letter(shelf);
        }
    for (int i = layout_first_shown(layout, shelf); i < layout_end_shown(layout, shelf); i++) {
        if (!is_inside(box_overlap(layout_tile(layout, i, shelf->scroll), layout->tiles),
                       input->pointer))
            continue;
        shelf->chosen = i;
        /* A knock to the mouse does not end the typing. */
        if (!shelf_is_typing(shelf))
            shelf->focus = FOCUS_TILES;
        if (input->has_clicked)
            shelf->to_play = chosen_tile(shelf);
        else if (input->has_right_clicked)
            toggle_favourite(shelf);
        return;
    }
}

static void scroll(Shelf *shelf, bool follows_choice, int wheel) {
    ShelfLayout layout = shelf_layout(shelf);
    int room = layout.tiles.bottom - layout_tile(&layout, 0, 0).top;
    int top = shelf->chosen / layout.columns * layout.pitch_y;
    int rows = (shelf->listed_count + layout.columns - 1) / layout.columns;
    int goal = shelf->scroll_goal - wheel * layout.pitch_y;
    if (follows_choice)
        goal = int_min(int_max(goal, top + layout.pitch_y - room), top);
    shelf->scroll_goal = int_clamp(goal, 0, int_max(0, rows * layout.pitch_y - room));
    shelf->scroll = shelf->scroll_goal - (shelf->scroll_goal - shelf->scroll) * 2 / 3;
}

static void drop_old_labels(Shelf *shelf) {
    for (Tile *tile = shelf->tiles.items; tile < shelf->tiles.items + shelf->tiles.count; tile++)
        if (tile->label && shelf->frame - tile->shown_frame > LABEL_KEPT_FRAMES) {
            free(tile->label);
            tile->label = NULL;
        }
}

void shelf_update(Shelf *shelf, Point size, const ShelfInput *input) {
    bool has_acted = size.x != shelf->size.x || size.y != shelf->size.y;
    if (has_acted)
        shelf->picture = memory_resize(shelf->picture, (size_t)size.x * (size_t)size.y);
    shelf->size = size;
    shelf->frame++;
    for (size_t i = 0; i < input->typed.size; i++)
        type(shelf, input->typed.data[i]);
    ShelfLayout layout = shelf_layout(shelf);
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        if (!is_pressed(shelf, button, input->buttons))
            continue;
        has_acted = true;
        buffer_truncate(&shelf->message, 0);
        if (shelf->focus == FOCUS_TABS)
            press_on_tabs(shelf, button);
        else if (shelf->focus == FOCUS_LETTERS)
            press_on_letters(shelf, button);
        else
            press_on_tiles(shelf, button, layout.columns);
    }
    if (input->pages) {
        has_acted = true;
        turn_pages(shelf, &layout, input->pages);
    }
    if (input->has_pointed || input->has_clicked || input->has_right_clicked)
        point_at(shelf, &layout, input);
    if (shelf->tab == TAB_SEARCH && shelf->has_new_titles)
        list_tiles(shelf);
    shelf->has_new_titles = false;
    scroll(shelf, has_acted, input->wheel);
    drop_old_labels(shelf);
}

bool shelf_read_more(Shelf *shelf) {
    ShelfLayout layout = shelf_layout(shelf);
    Tile *next = NULL;
    for (int i = layout_end_shown(&layout, shelf); i-- > layout_first_shown(&layout, shelf);) {
        Tile *tile = shelf->listed[i];
        tile->shown_frame = shelf->frame;
        next = tile->label || tile->fault ? next : tile;
    }
    if (next) {
        tile_read(next, true);
        return true;
    }
    /* Only a search needs the titles of carts that are not on show. */
    if (shelf->tab != TAB_SEARCH || shelf->read_count == shelf->tiles.count)
        return false;
    next = &shelf->tiles.items[shelf->read_count++];
    if (!next->was_read)
        tile_read(next, false);
    shelf->has_new_titles = true;
    return true;
}

bool shelf_is_typing(const Shelf *shelf) {
    return shelf->tab == TAB_SEARCH && shelf->focus != FOCUS_TILES;
}

void shelf_note_played(Shelf *shelf, const Report *report) {
    Tile *tile = shelf->to_play;
    shelf->to_play = NULL;
    free(tile->fault);
    tile->fault = NULL;
    if (report->error_count)
        tile_set_fault(tile, report);
    else
        set_mark(shelf, tile, MARK_RECENT, true);
    /* The press that ended the cart must not start it again. */
    for (Button button = BUTTON_O; button < BUTTON_COUNT; button++)
        shelf->held_frames[button] = 1;
}
