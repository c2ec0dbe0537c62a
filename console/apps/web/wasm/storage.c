#include "apps/web/wasm/storage.h"

#include <stdlib.h>
#include <string.h>

#include "apps/web/wasm/bridge.h"
#include "base/memory.h"
#include "session/bundled_carts.h"

static Neighbours bundled;
static Settings kept_settings;

Cart *storage_take_carts(Span bundle, Report *report) {
    return bundled_carts_take(bundle, &bundled, report);
}

static const Cart *open_cart(void *unused, Neighbours *opened, const Cart *first,
                             const Cart *running, Span name, Report *report) {
    (void)unused, (void)opened, (void)report;
    return bundled_carts_find(&bundled, first, running, name);
}

static void list_carts(void *unused, const Cart *first, const Cart *running, Span step,
                       Buffer *out) {
    (void)unused;
    bundled_carts_list(&bundled, first, running, step, out);
}

static void store_under(const char *shelf, const char *file_name, Span text) {
    char *name = text_printf("%s/%s", shelf, file_name);
    page_store(name, text.data, text.size);
    free(name);
}

static SaveRead read_save(void *unused, const char *file_name, SaveData *data, Report *report) {
    (void)unused;
    char *name = text_printf("saves/%s", file_name);
    page_read_stored(name);
    free(name);
    Report faults = {0};
    Span text = bridge_bytes();
    SaveStatus status = text.size ? save_parse(text, file_name, data, &faults) : SAVE_OK;
    if (status == SAVE_NEWER)
        report_add(report, &faults);
    report_free(&faults);
    if (status == SAVE_DAMAGED) {
        store_under("damaged", file_name, text);
        store_under("saves", file_name, span_of(""));
    }
    return status == SAVE_OK ? SAVE_READ : status == SAVE_NEWER ? SAVE_REFUSED : SAVE_SET_ASIDE;
}

/* The game may be open in another tab too, whose changes to other names must stay. */
static bool write_save(void *unused, const SaveChange *change, Report *report) {
    SaveData stored = {0};
    bool ok = read_save(unused, change->file_name, &stored, report) != SAVE_REFUSED;
    if (ok) {
        bool is_whole =
            stored.count && save_merge(&stored, change->before, change->now) != MERGE_TOO_LARGE;
        Buffer text = {0};
        save_write(is_whole ? &stored : change->now, &text);
        store_under("saves", change->file_name, buffer_span(&text));
        buffer_free(&text);
    }
    save_free(&stored);
    return ok;
}

Storage storage_of_browser(void) {
    return (Storage){.read_save = read_save,
                     .write_save = write_save,
                     .open_cart = open_cart,
                     .list_carts = list_carts};
}

/* Takes a file that the player wants to restore. */
bool EXPORTED(storage_is_a_save)(void) {
    SaveData data = {0};
    Report faults = {0};
    bool ok = save_parse(bridge_bytes(), "", &data, &faults) == SAVE_OK;
    save_free(&data);
    report_free(&faults);
    return ok;
}

void storage_read_settings(Settings *settings) {
    Report faults = {0};
    page_read_stored("settings");
    settings_parse(bridge_bytes(), "settings", NULL, settings, &faults);
    report_free(&faults);
    kept_settings = *settings;
}

void storage_keep_settings(const Settings *settings) {
    if (settings->volume == kept_settings.volume &&
        memcmp(settings->bindings, kept_settings.bindings, sizeof settings->bindings) == 0)
        return;
    Settings defaults;
    settings_reset(&defaults);
    kept_settings = *settings;
    kept_settings.fullscreen = false;
    Buffer text = {0};
    settings_write(&kept_settings, &defaults, span_of(""), &text);
    page_store("settings", text.data, text.size);
    buffer_free(&text);
}
