/* Takes the decoders' place in the small player, so that the linker leaves their libraries out.
   `sprat export` chooses that player only for a cart that has no file to decode. */
#include "decode/audio_read.h"
#include "decode/origin.h"
#include "decode/png_read.h"
#include "tilemap/art.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
Recording *__wrap_audio_read(Span bytes, AudioReading *reading, Where where, Report *report) {
    (void)bytes, (void)reading;
    report_error(report, where, "this page's player cannot play recordings");
    return NULL;
}

bool __wrap_audio_is_recognised(Span bytes) {
    (void)bytes;
    return false;
}

Kinship __wrap_origin_compare(Span recording, Span name, const Song *song) {
    (void)recording, (void)name, (void)song;
    return NOT_ITS_EXPORT;
}

PngResult __wrap_png_decode(Span bytes, PngColours colours, unsigned width_max, unsigned height_max,
                            PngPicture *picture) {
    (void)bytes, (void)colours, (void)width_max, (void)height_max;
    *picture = (PngPicture){.damage = "this page's player cannot read pictures"};
    return PNG_DAMAGED;
}

Map *__wrap_map_read(Art *art, const CartFile *file, Report *report) {
    (void)art;
    report_error(report, where_file(file->path), "this page's player cannot read maps");
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */
