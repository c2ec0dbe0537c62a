#include "studio/code/places.h"

#include <string.h>

#include "studio/code/code.h"

/* Of the files that have that path, as the cart and those embedded in it do, it is the last that
   begins above the line. */
Place place_in(Studio *studio, const Cart *cart, Where where) {
    Place place = {0};
    int offset = -1;
    if (where.file && strcmp(where.file, cart->path) == 0 && where.line > cart->code_line_offset) {
        place.document = studio->project->code;
        offset = cart->code_line_offset;
    }
    for (size_t i = 0; where.file && i < cart->file_count; i++) {
        const CartFile *file = &cart->files[i];
        if (strcmp(where.file, file->path) == 0 && file->line_offset < where.line &&
            file->line_offset > offset) {
            place.document = project_find(studio->project, file->name, file->embedded);
            offset = file->line_offset;
        }
    }
    place.line = where.line - offset - 1;
    return place.document && code_can_show(place.document) ? place : (Place){0};
}

void place_write(Studio *studio, Place place, Buffer *out) {
    if (place.document)
        buffer_printf(out, "%s:%d",
                      file_base_name(place.document->kind == DOCUMENT_CODE ? studio->project->path
                                                                           : place.document->name),
                      place.line + code_first_line(studio, place.document));
}

static bool take_path(Span *message, const char *path, Where *where) {
    Span rest = span_skip(*message, span_starts_with(*message, path) ? strlen(path) : 0), digits;
    int64_t line;
    if (rest.size == message->size || !span_starts_with(rest, ":"))
        return false;
    rest = span_skip(rest, 1);
    if (!span_take_until(&rest, ':', &digits) || !span_to_int(digits, &line) || line > INT32_MAX)
        return false;
    *where = (Where){path, (int)line};
    *message = span_trim(rest);
    return true;
}

bool take_where(const Cart *cart, Span *message, Where *where) {
    bool found = take_path(message, cart->path, where);
    for (size_t i = 0; !found && i < cart->file_count; i++)
        found = take_path(message, cart->files[i].path, where);
    return found;
}
