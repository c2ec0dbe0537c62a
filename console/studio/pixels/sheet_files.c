/* PNG files in and out. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "decode/checksum.h"
#include "decode/palette_file.h"
#include "decode/picture.h"
#include "decode/png.h"
#include "os/file.h"
#include "studio/pixels/sheet.h"
#include "studio/project/project_disk.h"
#include "studio/project/project_files.h"

/* It goes to the chosen sprite, or as near as leaves room for all of it. */
static void place_picture(Studio *studio, const SheetPicture *picture, const char *name) {
    studio_go(studio, EDITOR_SPRITE);
    Box chosen = sheet_chosen(&studio->spot);
    studio_edit(studio, NULL, "import");
    sheet_choose(studio,
                 box_at(chosen.left, chosen.top, (picture->width + SPRITE_SIZE - 1) / SPRITE_SIZE,
                        (picture->height + SPRITE_SIZE - 1) / SPRITE_SIZE));
    chosen = sheet_chosen(&studio->spot);
    Raster pixels = sheet_of(studio)->pixels;
    for (int y = 0; y < picture->height; y++)
        memcpy(pixels.cells + (chosen.top * SPRITE_SIZE + y) * SHEET_SIZE +
                   chosen.left * SPRITE_SIZE,
               picture->colours + y * SHEET_SIZE, (size_t)picture->width);
    studio_say(studio, "Imported %s at sprite %d. Pixels fitted to the palette: %d", name,
               studio->spot.pixels.sprite, picture->fitted_count);
    sheet_store(studio, &pixels, "import");
    studio->ui.gesture++;
    studio_commit(studio);
}

static void import_fitted(Studio *studio, const SheetPicture *picture, const char *name) {
    if (picture->fitted_count)
        import_preview_open(studio, picture, name, place_picture);
    else
        place_picture(studio, picture, name);
}

/* Puts a PNG at the chosen sprite. `path` may be NULL for nothing. */
static void sheet_import(Studio *studio, const char *path) {
    Buffer bytes = {0};
    Report report = {0};
    SheetPicture picture;
    if (path && file_read(path, CART_SIZE_MAX, &bytes, &report) &&
        sheet_decode(buffer_span(&bytes), file_base_name(path), &sheet_of(studio)->own, &picture,
                     &report))
        import_fitted(studio, &picture, file_base_name(path));
    else if (path)
        dialog_report(studio, "Could not import it", &report);
    buffer_free(&bytes);
}

/* The cart gets a copy, unless that very file is in its folder already. */
static void take_palette(Studio *studio, const char *path) {
    Project *project = studio->project;
    const char *name = file_base_name(path);
    char *own_path = project_path_of(project, name);
    Buffer bytes = {0};
    Report report = {0};
    if (file_read(path, CART_SIZE_MAX, &bytes, &report) &&
        palette_file_read(buffer_span(&bytes), name, where_file(name), &(OwnColours){0}, &report)) {
        studio_edit(studio, NULL, "palette");
        if (!file_is_same(path, own_path)) {
            project_add_file(project, name, false, buffer_span(&bytes), &report);
        } else if (!project_find(project, name, false)) {
            project_note_on_disk(project, name, false, hash_bytes(0, buffer_span(&bytes)));
            /* The file is the user's own, so undo must not remove it. */
            Document *file = project_put(project, name, false, buffer_span(&bytes));
            history_commit_for_good(&project->history, file);
            file->saved_revision = file->revision;
        }
        if (!report.error_count) {
            document_set_text(project->palette, span_of(name));
            studio_say(studio, "The cart's colours are now those of %s", name);
        }
        studio->ui.gesture++;
        studio_commit(studio);
    }
    studio_warn_of(studio, "", &report);
    buffer_free(&bytes);
    free(own_path);
}

bool sheet_take_drop(Studio *studio, const char *path) {
    if (studio->project->is_cart && !studio->project->is_pico8 && palette_file_is_text(path)) {
        take_palette(studio, path);
        return true;
    }
    if (!studio->project->is_cart || !span_ends_with(span_of(path), ".png") || file_is_cart(path))
        return false;
    dialog_close(studio);
    picker_close(&studio->ui.picker);
    sheet_import(studio, path);
    return true;
}

void sheet_ask_import(Studio *studio, int unused) {
    (void)unused;
    browser_open_kind(studio, "Import a PNG", studio->project->path, ".png", sheet_import);
}

static bool is_own_file(const Project *project, const char *path) {
    bool is_own = file_is_cart(path);
    for (size_t i = 0; i < project->record_count && !is_own; i++) {
        char *own = project_path_of(project, project->records[i].name);
        is_own = project->records[i].is_on_disk && !project->records[i].is_embedded &&
                 file_is_same(own, path);
        free(own);
    }
    return is_own;
}

/* The browser has had a yes for any file of the user's that is there. */
static bool write_picture(const char *path, Buffer *png, Report *report) {
    checksum_embed(png);
    return write_in_folder(path, buffer_span(png), report);
}

void picture_export(Studio *studio, const char *path, const uint8_t *colours, Point size) {
    Palette palette = palette_for_art(&sheet_of(studio)->own);
    Buffer png = {0};
    Report report = {0};
    if (is_own_file(studio->project, path))
        report_error(&report, where_file(path),
                     "this is a cart, or a file of this one; choose another name");
    else if (!png_encode_colours(colours, size.x, size.y, 1, &palette, &png))
        report_error(&report, where_file(path), "cannot encode the picture");
    else if (write_picture(path, &png, &report))
        studio_say(studio, "Exported %s, %d x %d", file_base_name(path), size.x, size.y);
    if (report.error_count)
        dialog_report(studio, "Could not export", &report);
    buffer_free(&png);
}

void picture_ask_where(Studio *studio, const char *title, const char *ending,
                       BrowserAnswer *answer) {
    Span stem = file_stem(studio->project->path);
    char *path =
        text_printf("%s%.*s%s", studio->project->folder, (int)stem.size, stem.data, ending);
    browser_open(studio, title, path, ".png", answer);
    free(path);
}

static void export_sheet(Studio *studio, const char *path) {
    if (path)
        picture_export(studio, path, sheet_of(studio)->pixels.cells,
                       (Point){SHEET_SIZE, SHEET_SIZE});
}

void sheet_ask_export(Studio *studio, int unused) {
    (void)unused;
    picture_ask_where(studio, "Export the sheet", "-sheet.png", export_sheet);
}

static void move_to_file(Studio *studio) {
    Project *project = studio->project;
    Span stem = file_stem(project->path);
    char *name = text_printf("%.*s.sprites.png", (int)stem.size, stem.data);
    Palette palette = palette_for_art(&sheet_of(studio)->own);
    Buffer png = {0};
    Report report = {0};
    png_encode_colours(sheet_of(studio)->pixels.cells, SHEET_SIZE, SHEET_SIZE, 1, &palette, &png);
    studio_edit(studio, project->data, "sheet as a PNG");
    if (project_add_file(project, name, false, buffer_span(&png), &report)) {
        memset(project_data(project)->gfx, 0, sizeof project_data(project)->gfx);
        studio_say(studio, "Once you save, the sheet is %s, for any program to edit", name);
    }
    studio_warn_of(studio, "", &report);
    buffer_free(&png);
    free(name);
}

void sheet_link(Studio *studio, int unused) {
    const Document *file = sheet_of(studio)->file;
    (void)unused;
    if (file)
        studio_say(studio, "The sheet is %s already", file->name);
    else if (studio->project->is_pico8)
        studio_warn(studio, "A PICO-8 cart keeps its own sprites. Export and import them instead.");
    else
        move_to_file(studio);
}

enum { PAGES_ACROSS = PICTURE_SIDE_MAX / SHEET_SIZE, PAGES_MAX = PAGES_ACROSS * PAGES_ACROSS };

static void take_file(void *context, int choice) {
    Studio *studio = context;
    Sheet *sheet = sheet_of(studio);
    studio->spot.document = choice < 0 ? NULL : studio->project->documents[choice / PAGES_MAX];
    int page = int_max(choice, 0) % PAGES_MAX;
    sheet->page = (Point){page % PAGES_ACROSS * SHEET_SIZE, page / PAGES_ACROSS * SHEET_SIZE};
    sheet->revision = -1;
    sheet->drawn_hash = 0;
}

static void offer_pages(Picker *picker, const Document *file) {
    PngPicture png;
    /* With no room allowed, only its size is read. */
    png_decode(buffer_span(&file->bytes), PNG_AS_SHOWN, 0, 0, &png);
    for (int page = 0; page < PAGES_MAX; page++) {
        unsigned x = page % PAGES_ACROSS * SHEET_SIZE, y = page / PAGES_ACROSS * SHEET_SIZE;
        if (page && (x >= png.width || y >= png.height))
            continue;
        char *corner = text_printf("from %u, %u", x, y);
        picker_add(picker, file->name,
                   png.width > SHEET_SIZE || png.height > SHEET_SIZE ? corner : "",
                   (int)file->index * PAGES_MAX + page);
        free(corner);
    }
    free(png.rgba);
}

void sheet_choose_file(Studio *studio, int unused) {
    const Project *project = studio->project;
    (void)unused;
    picker_open(&studio->ui.picker, (Box){0}, "Type to find a picture", take_file, studio);
    picker_add(&studio->ui.picker, "The sprite sheet", "spr()", -1);
    for (size_t i = 0; i < project->count; i++)
        if (document_is(project->documents[i], FILE_DATA) &&
            file_ending_is_among(project->documents[i]->name, ".png"))
            offer_pages(&studio->ui.picker, project->documents[i]);
}
