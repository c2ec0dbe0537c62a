#include "disk/storage.h"

#include "disk/cart_file.h"
#include "disk/save_folder.h"
#include "disk/sibling_carts.h"
#include "disk/song_as_cart.h"
#include "os/file.h"
#include "replay/replay.h"
#include "session/bundled_carts.h"

static SaveRead read_save(void *disk, const char *file_name, SaveData *data, Report *report) {
    return save_folder_read(((DiskStorage *)disk)->save_folder, file_name, data, report);
}

static bool write_save(void *disk, const SaveChange *change, Report *report) {
    return save_folder_write(((DiskStorage *)disk)->save_folder, change, report);
}

static const Cart *open_cart(void *disk, Neighbours *opened, const Cart *first, const Cart *running,
                             Span name, Report *report) {
    const DiskStorage *own = disk;
    return own->bundle.size ? bundled_carts_find(&own->bundled, first, running, name)
                            : neighbours_open(opened, first, running, name, report);
}

static void list_carts(void *disk, const Cart *first, const Cart *running, Span step, Buffer *out) {
    const DiskStorage *own = disk;
    if (own->bundle.size)
        bundled_carts_list(&own->bundled, first, running, step, out);
    else
        neighbours_list(first, running, step, out);
}

static void spool(void *disk, Buffer *text) {
    spool_take(&((DiskStorage *)disk)->spool, text);
}

static bool read_spool(void *disk, Buffer *out) {
    return spool_read(&((DiskStorage *)disk)->spool, out);
}

Storage disk_storage(DiskStorage *disk) {
    return (Storage){.context = disk,
                     .read_save = disk->save_folder ? read_save : NULL,
                     .write_save = disk->save_folder ? write_save : NULL,
                     .open_cart = open_cart,
                     .list_carts = list_carts,
                     .spool = spool,
                     .read_spool = read_spool};
}

void disk_storage_free(DiskStorage *disk) {
    neighbours_free(&disk->bundled);
    spool_free(&disk->spool);
}

static Cart *open_first_cart(DiskStorage *disk, const char *path, Report *report) {
    if (disk && disk->bundle.size)
        return bundled_carts_take(disk->bundle, &disk->bundled, report);
    return file_kind_is_audio(file_kind(path)) ? cart_that_plays(path, report)
                                               : cart_open(path, report);
}

Session *disk_open_session(const char *path, const SessionOptions *options, Report *report) {
    Cart *cart = open_first_cart(options->storage.context, path, report);
    Buffer replay = {0};
    Session *session = NULL;
    if (cart && (!options->replay_path ||
                 file_read(options->replay_path, REPLAY_SIZE_MAX, &replay, report))) {
        SessionOptions with_replay = *options;
        with_replay.replay_text = buffer_span(&replay);
        session = session_open(cart, &with_replay, report);
    } else {
        cart_free(cart);
    }
    buffer_free(&replay);
    return session;
}
