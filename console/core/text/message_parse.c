#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "text/message.h"

enum { NESTING_MAX = 4 };

typedef struct Parser {
    Message *message;
    const char *at;
    Variables *variables;
    unsigned used; /* a bit for each variable */
    MessageSite site;
    Report *report;
    int depth;
} Parser;

static bool fail(const Parser *parser, const char *what) {
    return report_error(parser->report, parser->site.where, "'%s' in %s %s", parser->site.key,
                        parser->site.language->code, what);
}

static int add_part(Parser *parser, MessagePart part) {
    *ARRAY_PUSH(parser->message->parts, parser->message->part_count) = part;
    return parser->message->part_count - 1;
}

static Span take_until_any(Parser *parser, const char *stops) {
    Span taken = {parser->at, strcspn(parser->at, stops)};
    parser->at += taken.size;
    return taken;
}

static bool is_name(Span name) {
    for (size_t i = 0; i < name.size; i++) {
        unsigned char c = name.data[i];
        if (!isalnum(c) && c != '_' && c < 128)
            return false;
    }
    return name.size > 0;
}

static bool read_type(Span type, Variable *variable) {
    variable->decimals = -1;
    if (span_is(type, "i") || span_is(type, "s") || span_is(type, "f"))
        variable->type = (char)tolower(type.data[0]);
    else if (type.size == 2 && span_starts_with(type, "f") && isdigit((unsigned char)type.data[1]))
        *variable = (Variable){.type = 'f', .decimals = type.data[1] - '0'};
    return variable->type || !type.size;
}

/* Returns the variable's index, or -1 for one too many. */
static int use_variable(Parser *parser, Span name, Variable use) {
    Variables *variables = parser->variables;
    const MessageSite *site = &parser->site;
    int index = 0;
    while (index < variables->count && !span_equal(span_of(variables->items[index].name), name))
        index++;
    if (index == variables->count && !site->is_first) {
        report_warning(parser->report, site->where,
                       "'%s' in %s has the variable {%.*s}, which the first language lacks, so the "
                       "first is shown; use the same variables",
                       site->key, site->language->code, SPAN_QUOTE(name));
        parser->message->is_unusable = true;
        return 0;
    }
    if (index == VARIABLES_MAX)
        return -1;
    if (index == variables->count)
        *ARRAY_PUSH(variables->items, variables->count) = (Variable){span_copy(name), 0, -1};
    Variable *variable = &variables->items[index];
    bool is_open = !variable->type || (variable->type == 'n' && use.type != 's');
    if (use.type && is_open && site->is_first)
        *variable = (Variable){variable->name, use.type, use.decimals};
    else if (use.type && !is_open && use.type != variable->type &&
             (use.type != 'n' || variable->type == 's'))
        report_warning(parser->report, site->where,
                       "'%s' in %s gives {%s} another type than it first had; use the same one",
                       site->key, site->language->code, variable->name);
    parser->used |= 1u << index;
    return index;
}

/* Takes `one=` or `0=` off the start of a form. Without either, the form is for the first of the
   `wanted` categories. */
static MessagePart read_label(Parser *parser, unsigned wanted) {
    MessagePart form = {.kind = PART_FORM, .category = -1};
    Span label = {parser->at, strcspn(parser->at, "=|{}")};
    if (label.data[label.size] == '=') {
        for (int category = 0; category < PLURAL_COUNT; category++)
            if (span_is(span_trim(label), PLURAL_NAMES[category]))
                form.category = category;
        if (form.category >= 0 || span_to_int(span_trim(label), &form.exact)) {
            parser->at += label.size + 1;
            return form;
        }
    }
    form.category = wanted ? __builtin_ctz(wanted) : PLURAL_OTHER;
    return form;
}

static bool read_parts(Parser *parser, const MessagePart *number);

static bool read_forms(Parser *parser, MessagePart value) {
    const MessageSite *site = &parser->site;
    if (++parser->depth > NESTING_MAX)
        return fail(parser, "has plurals within plurals more than 4 deep");
    MessagePart plural = value;
    plural.kind = PART_PLURAL;
    int head = add_part(parser, plural);
    unsigned wanted = language_plurals(site->language);
    while (*parser->at == '|') {
        parser->at++;
        MessagePart form = read_label(parser, wanted);
        if (form.category >= 0)
            wanted &= ~(1u << form.category);
        int index = add_part(parser, form);
        if (!read_parts(parser, &value))
            return false;
        parser->message->parts[index].end = parser->message->part_count;
    }
    parser->message->parts[head].end = parser->message->part_count;
    parser->depth--;
    if (wanted && *parser->at)
        report_warning(parser->report, site->where,
                       "'%s' in %s has no plural form for '%s', so its last is shown; add one",
                       site->key, site->language->code, PLURAL_NAMES[__builtin_ctz(wanted)]);
    return true;
}

static bool read_variable(Parser *parser) {
    parser->at++;
    Span type = take_until_any(parser, "|{}"), name;
    span_take_until(&type, ':', &name);
    name = span_trim(name);
    Variable use = {0};
    if (!is_name(name))
        return fail(parser, "has a '{' that begins no variable; write {name}, {n|# cat|# cats}, "
                            "or {{ for a brace");
    if (!read_type(span_trim(type), &use))
        return fail(parser, "has an unknown type; use {name:i}, {name:s}, {name:f} or {name:f2}");
    bool is_plural = *parser->at == '|';
    if (is_plural && !use.type)
        use.type = 'n';
    MessagePart value = {.kind = PART_VALUE, .decimals = use.type == 'i' ? 0 : use.decimals};
    if ((value.variable = use_variable(parser, name, use)) < 0)
        return fail(parser, "passes the limit of 16 variables");
    if (!is_plural)
        add_part(parser, value);
    else if (!read_forms(parser, value))
        return false;
    return *parser->at == '}' ? (parser->at++, true)
                              : fail(parser, "has a '{' that is not closed; add the '}'");
}

/* Within a plural form, `number` is what `#` stands for. */
static bool read_parts(Parser *parser, const MessagePart *number) {
    for (;;) {
        Span words = take_until_any(parser, number ? "{}|#" : "{}");
        char next = *parser->at;
        bool is_doubled = next && next == parser->at[1] && (next == '{' || next == '#' || !number);
        words.size += is_doubled;
        if (words.size)
            add_part(parser, (MessagePart){.kind = PART_WORDS, .words = words});
        if (is_doubled) {
            parser->at += 2;
        } else if (number && next == '#') {
            add_part(parser, *number);
            parser->at++;
        } else if (next != '{') {
            return !next || number || fail(parser, "has a '}' alone; write }} for a brace");
        } else if (!read_variable(parser)) {
            return false;
        }
    }
}

bool message_parse(Message *message, Span source, Variables *variables, MessageSite site,
                   Report *report) {
    *message = (Message){.source = span_copy(source)};
    Parser parser = {message, message->source, variables, .site = site, .report = report};
    if (source.size > TEXT_SIZE_MAX ? !fail(&parser, "passes the limit of 16,384 bytes")
                                    : !read_parts(&parser, NULL)) {
        message->is_unusable = true;
        return false;
    }
    for (int i = 0; i < variables->count && !message->is_unusable; i++)
        if (!(parser.used >> i & 1))
            report_warning(report, site.where,
                           "'%s' in %s lacks the variable {%s}, which the first language has",
                           site.key, site.language->code, variables->items[i].name);
    return true;
}

void message_free(Message *message) {
    free(message->source);
    free(message->parts);
}
