/* A project as a cart, to save, run or export. */
#include <stdlib.h>

#include "audio/song/key.h"
#include "base/lines.h"
#include "base/memory.h"
#include "decode/palette_file.h"
#include "disk/cart_file.h"
#include "studio/project/cart_settings.h"
#include "studio/project/project.h"
#include "studio/project/project_files.h"

static CartFile *add_empty_file(Cart *cart, const Project *project, const Document *document,
                                bool embedded) {
    const Record *record = project_on_disk(project, document->name, false);
    return cart_add_file(cart,
                         (CartFile){.name = span_copy(span_of(document->name)),
                                    .path = project_path_of(project, document->name),
                                    .cart_line = project->is_cart,
                                    .embedded = embedded,
                                    .is_for_maps = project_has_only_for_maps(project, document),
                                    .outside = record && record->is_outside});
}

void project_write_cart(const Project *project, bool embeds_all, Buffer *out) {
    Report warnings = {0};
    Buffer source = {0};
    cart_settings_write(buffer_span(&project->cart_source), buffer_span(&project->settings->bytes),
                        &source);
    Cart *cart = cart_parse(buffer_span(&source), project->path, &warnings);
    buffer_free(&source);
    report_free(&warnings);
    cart->data = *project_data(project);
    free(cart->palette);
    cart->palette =
        project->palette->bytes.size ? span_copy(buffer_span(&project->palette->bytes)) : NULL;
    buffer_truncate(&cart->code, 0);
    buffer_append_span(&cart->code, buffer_span(&project->code->bytes));

    while (cart->include_count)
        free(cart->includes[--cart->include_count].pattern);
    Lines includes = lines_of(buffer_span(&project->includes->bytes), where_file(""));
    for (Span line; !embeds_all && lines_next(&includes, &line);)
        ARRAY_PUSH(cart->includes, cart->include_count)->pattern = span_copy(line);

    cart_keep_files(cart, 0);
    for (size_t i = 0; i < project->count; i++) {
        const Document *document = project->documents[i];
        if (document->exists && document->kind == DOCUMENT_FILE &&
            (document->is_embedded || embeds_all))
            document_write(document, &add_empty_file(cart, project, document, true)->bytes);
    }
    cart_write(cart, out);
    cart_free(cart);
}

/* It is written and read again, so that errors have the lines that a save would give. */
static Cart *make_cart(const Project *project, bool is_code_alone, Report *report) {
    Buffer text = {0};
    if (project->is_cart)
        project_write_cart(project, false, &text);
    else
        buffer_append_text(&text, "sprat cart 1\n");
    Cart *cart = cart_parse(buffer_span(&text), project->path, report);
    buffer_free(&text);
    for (size_t i = 0; cart && i < project->count; i++) {
        const Document *document = project->documents[i];
        if (!document->exists || document->is_embedded)
            continue;
        CartFile *file = add_empty_file(cart, project, document, false);
        if (!is_code_alone || project->is_pico8 || file->kind == FILE_LUA)
            document_write(document, &file->bytes);
    }
    /* An #include that has just been typed names a file that is not open yet. */
    if (cart && project->is_pico8 && !cart_load_includes(cart, report)) {
        cart_free(cart);
        return NULL;
    }
    return cart;
}

Cart *project_cart(const Project *project, Report *report) {
    return make_cart(project, false, report);
}

Cart *project_cart_of_code(const Project *project, Report *report) {
    return make_cart(project, true, report);
}

MusicalKey project_key(const Project *project) {
    MusicalKey key = {0};
    Report ignored = {0};
    Lines lines = lines_of(project->is_cart ? buffer_span(&project->settings->bytes) : span_of(""),
                           where_file(""));
    for (Span line, name, value; lines_next(&lines, &line);)
        if (line_split_setting(line, &name, &value) && span_is(name, "key") &&
            !key_parse(span_strip_comment(value), lines.where, &key, &ignored))
            key = (MusicalKey){0};
    report_free(&ignored);
    return key;
}

Document *project_file(const Project *project, const char *name) {
    Document *file = project_find(project, name, false);
    return file ? file : project_find(project, name, true);
}

OwnColours project_colours(const Project *project, Report *report) {
    OwnColours own = {0};
    char *name = file_tidy_path(buffer_text(&project->palette->bytes));
    const Document *file = project_file(project, name);
    if (file)
        palette_file_read(buffer_span(&file->bytes), name, where_file(name), &own, report);
    free(name);
    return own;
}
