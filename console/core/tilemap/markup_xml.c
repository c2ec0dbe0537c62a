#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "tilemap/markup_parser.h"

typedef struct Xml {
    MarkupParser *parser;
    XML_Parser expat;
    size_t start;
    int skipped_depth; /* within a <tile> that is a cell */
} Xml;

static size_t offset_of(const Xml *xml) {
    XML_Index index = XML_GetCurrentByteIndex(xml->expat);
    return xml->start + (index > 0 ? (size_t)index : 0);
}

static size_t end_of(const Xml *xml) {
    return offset_of(xml) + (size_t)XML_GetCurrentByteCount(xml->expat);
}

/* Expat does not say where attributes are, but it has checked the tag and keeps their order. */
static void add_attributes(MarkupParser *parser, const Node *element, const char **attributes) {
    const char *text = parser->text.data;
    size_t at = element->start + 1 + strlen(element->name);
    for (; *attributes; attributes += 2) {
        size_t lead = at + strspn(text + at, " \t\r\n"), start = lead + strcspn(text + lead, "\"'");
        at = (size_t)(strchr(text + start + 1, text[start]) - text) + 1;
        Node *field = markup_add(parser, NODE_TEXT, span_of(attributes[0]), start);
        if (!field)
            return;
        field->lead = lead;
        field->end = at;
        node_append_text(field, span_of(attributes[1]));
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    Xml *xml = context;
    MarkupParser *parser = xml->parser;
    const char *outer = parser->open ? parser->open->name : "";
    Node *element;
    if (xml->skipped_depth) {
        xml->skipped_depth++;
    } else if (!strcmp(name, "tile") && (!strcmp(outer, "data") || !strcmp(outer, "chunk"))) {
        while (*attributes && strcmp(*attributes, "gid") != 0)
            attributes += 2;
        markup_add_number(parser, span_of(*attributes ? attributes[1] : "0"), offset_of(xml));
        xml->skipped_depth = 1;
    } else if ((element = markup_open(parser, NODE_ELEMENT, span_of(name), offset_of(xml)))) {
        element->inner_start = end_of(xml);
        add_attributes(parser, element, attributes);
    }
    if (parser->has_failed)
        XML_StopParser(xml->expat, XML_FALSE);
}

static void on_end(void *context, const char *name) {
    Xml *xml = context;
    Node *element = xml->parser->open;
    (void)name;
    if (xml->skipped_depth) {
        xml->skipped_depth--;
    } else if (!xml->parser->has_failed) {
        bool has_one_tag = xml->parser->text.data[element->inner_start - 2] == '/';
        element->inner_end = has_one_tag ? element->inner_start : offset_of(xml);
        markup_close(xml->parser, has_one_tag ? element->inner_start : end_of(xml));
    }
}

static void on_text(void *context, const char *text, int size) {
    const MarkupParser *parser = ((Xml *)context)->parser;
    if (parser->open && !parser->open->numbers.size)
        node_append_text(parser->open, (Span){text, (size_t)size});
}

/* Entities can make a small file huge, and Tiled writes none. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations) {
    Xml *xml = context;
    (void)name, (void)system, (void)public;
    if (!has_declarations)
        return;
    markup_fail(xml->parser, offset_of(xml),
                "a DOCTYPE with declarations is not supported; save the file from Tiled again");
    XML_StopParser(xml->expat, XML_FALSE);
}

void parse_xml(MarkupParser *parser, size_t start) {
    Xml xml = {.parser = parser, .expat = XML_ParserCreate("UTF-8"), .start = start};
    /* Left to itself, expat would ask the system for a random one. */
    XML_SetHashSalt(xml.expat, 0x5b7a7);
    XML_SetUserData(xml.expat, &xml);
    XML_SetElementHandler(xml.expat, on_start, on_end);
    XML_SetCharacterDataHandler(xml.expat, on_text);
    XML_SetStartDoctypeDeclHandler(xml.expat, on_doctype);
    Span text = span_skip(parser->text, start);
    if (XML_Parse(xml.expat, text.data, (int)text.size, true) != XML_STATUS_OK) {
        enum XML_Error error = XML_GetErrorCode(xml.expat);
        char *cause = text_printf("this XML is damaged (%s); mend it, or save it from Tiled again",
                                  error == XML_ERROR_NO_ELEMENTS ? "it is cut short"
                                                                 : XML_ErrorString(error));
        markup_fail(parser, offset_of(&xml), cause);
        free(cause);
    }
    XML_ParserFree(xml.expat);
}
