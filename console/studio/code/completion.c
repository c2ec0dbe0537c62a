/* The words that Tab can complete: the API's, Lua's and the cart's own. */
#include <stdio.h>
#include <string.h>

#include "studio/code/code.h"

enum { COMPLETIONS_WIDTH = 164 };

static const char LUA_WORDS[] =
    "function local return elseif repeat until while break false true then else "
    "_init _update _update60 _draw require ipairs pairs tostring tonumber select setmetatable "
    "getmetatable assert error pcall string.format string.sub string.find string.match "
    "string.gmatch string.gsub string.rep table.insert table.remove table.concat table.sort "
    "table.unpack math.pi math.huge coroutine.wrap coroutine.yield";

/* Keeps the shortest words, in order. */
static void offer(Completions *completions, Span typed, Span word) {
    if (word.size <= typed.size || word.size >= COMPLETION_SIZE ||
        memcmp(word.data, typed.data, typed.size) != 0)
        return;
    if (completions->count == COMPLETIONS_MAX &&
        word.size >= strlen(completions->words[COMPLETIONS_MAX - 1]))
        return;
    int place = 0;
    for (int i = 0; i < completions->count; i++) {
        if (span_equal(word, span_of(completions->words[i])))
            return;
        place += strlen(completions->words[i]) <= word.size;
    }
    completions->count = int_min(completions->count + 1, COMPLETIONS_MAX);
    for (int i = completions->count - 1; i > place; i--) {
        memcpy(completions->words[i], completions->words[i - 1], COMPLETION_SIZE);
        memcpy(completions->parameters[i], completions->parameters[i - 1], COMPLETION_SIZE);
    }
    completions->parameters[place][0] = '\0';
    snprintf(completions->words[place], COMPLETION_SIZE, "%.*s", (int)word.size, word.data);
}

static void offer_from_text(Completions *completions, Span typed, Span text) {
    const char *end = text.data + text.size;
    for (const char *at = text.data; (at = memchr(at, typed.data[0], (size_t)(end - at))); at++) {
        Span word = {at, typed.size};
        if ((at > text.data && is_word_byte(at[-1])) || (size_t)(end - at) <= typed.size ||
            memcmp(at, typed.data, typed.size) != 0)
            continue;
        while (at + word.size < end && is_word_byte(at[word.size]))
            word.size++;
        offer(completions, typed, word);
    }
}

typedef struct MemberOffer {
    Completions *completions;
    Span typed, alias;
} MemberOffer;

static void offer_member(void *context, Span name, Span parameters) {
    const MemberOffer *member = context;
    char word[COMPLETION_SIZE];
    snprintf(word, sizeof word, "%.*s.%.*s", SPAN_QUOTE(member->alias), SPAN_QUOTE(name));
    offer(member->completions, member->typed, span_of(word));
    for (int i = 0; i < member->completions->count; i++)
        if (parameters.size && strcmp(member->completions->words[i], word) == 0)
            snprintf(member->completions->parameters[i], COMPLETION_SIZE, "%.*s",
                     SPAN_QUOTE(parameters));
}

static bool is_in_word_of_code(Page *page, int at) {
    uint8_t colour;
    page_colour(page, at, at + 1, &colour);
    return document_is_code(page->document) &&
           (colour == COLOUR_TEXT || colour == COLOUR_GREEN || colour == COLOUR_PINK);
}

static bool is_keyword(Span word) {
    TokenKind kind = lexer_next(&(Lexer){.rest = word}).kind;
    return kind >= TOKEN_AND && kind <= TOKEN_WHILE;
}

void completion_find(Studio *studio, int letters_min) {
    CodeEditor *editor = code_editor(studio);
    Completions *completions = &editor->completions;
    Span text = code_text(studio);
    int at = studio->spot.text.at, start = dotted_name_start(text, at);
    Span typed = span_between(text, start, at);
    *completions = (Completions){
        .start = start, .cursor = at, .page = editor->page, .version = editor->page->version};
    if (at - start < letters_min || is_word_byte(text.data[at]) || is_keyword(typed) ||
        !is_in_word_of_code(editor->page, start))
        return;
    MemberOffer member = {completions, typed, {0}};
    if (span_take_until(&(Span){typed.data, typed.size}, '.', &member.alias))
        members_list(studio, member.alias, offer_member, &member);
    if (completions->count)
        return;
    size_t group = 0;
    for (const ApiFunction *function = NULL; (function = api_next(function, &group));)
        offer(completions, typed, span_of(function->name));
    offer_from_text(completions, typed, text);
    for (Span words = span_of(LUA_WORDS); words.size;)
        offer(completions, typed, span_take_word(&words));
    for (size_t i = 0; i < studio->project->count; i++) {
        const Document *other = studio->project->documents[i];
        if (other != studio->spot.document && document_is_code(other))
            offer_from_text(completions, typed, buffer_span(&other->bytes));
    }
}

static Completions *standing_completions(Studio *studio) {
    CodeEditor *editor = code_editor(studio);
    Completions *completions = &editor->completions;
    if (completions->page != editor->page || completions->version != editor->page->version ||
        completions->cursor != studio->spot.text.at || !code_has_keys(studio))
        completions->count = 0;
    return completions->count ? completions : NULL;
}

static Box completion_box(Studio *studio, const Completions *completions) {
    Box room = code_editor(studio)->text_box;
    Point at = code_point_of(studio, completions->start);
    int height = completions->count * CODE_ROW_HEIGHT + 2;
    bool fits_below = at.y + CODE_ROW_HEIGHT + height <= room.bottom || at.y - height < room.top;
    return box_at(int_clamp(at.x - 3, room.left - 3, room.right - COMPLETIONS_WIDTH - 6),
                  fits_below ? at.y + CODE_ROW_HEIGHT : at.y - height, COMPLETIONS_WIDTH, height);
}

void completion_take_event(Studio *studio) {
    Completions *completions = standing_completions(studio);
    Ui *ui = &studio->ui;
    if (!completions)
        return;
    Box box = completion_box(studio, completions);
    completions->was_steered |=
        ui_take_list_keys(ui, &completions->highlight, completions->count, COMPLETIONS_MAX);
    bool is_clicked = ui_take_press(ui, box, MOUSE_LEFT);
    if (is_clicked)
        completions->highlight =
            int_min((ui->pointer.y - box.top) / CODE_ROW_HEIGHT, completions->count - 1);
    if (is_clicked || ui_take_key(ui, "Tab") ||
        (completions->was_steered && ui_take_key(ui, "Enter")))
        code_replace(studio, (Extent){completions->start, completions->cursor},
                     span_of(completions->words[completions->highlight]), "completion");
    else if (ui_take_key(ui, "Esc"))
        completions->count = 0;
}

void completion_paint(Studio *studio) {
    const Completions *completions = standing_completions(studio);
    Ui *ui = &studio->ui;
    if (!completions)
        return;
    Box box = completion_box(studio, completions);
    ui_sheet(ui, box);
    box = box_inset(box, 1, 1);
    for (int i = 0; i < completions->count; i++) {
        Box row = cut_top(&box, CODE_ROW_HEIGHT);
        const ApiFunction *function = api_find(span_of(completions->words[i]));
        if (i == completions->highlight) {
            paint_fill(&ui->surface, row, COLOUR_SELECTED);
            paint_label(&ui->surface, cut_right(&row, 18), "Tab", ALIGN_LEFT, COLOUR_DIM);
        }
        if (i == completions->highlight && function)
            help_hint(studio, function);
        char label[2 * COMPLETION_SIZE];
        snprintf(label, sizeof label, "%s%s", completions->words[i], completions->parameters[i]);
        if (i == completions->highlight && completions->parameters[i][0])
            ui_set_help(ui, label);
        paint_label(&ui->surface, box_inset(row, 2, 0), label, ALIGN_LEFT,
                    function ? COLOUR_GREEN : COLOUR_TEXT);
    }
}

void completion_ask(Studio *studio, int unused) {
    (void)unused;
    completion_find(studio, 1);
    code_editor(studio)->completions.was_steered = true;
}
