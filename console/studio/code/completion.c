/* The words that Tab can complete: the API's, Lua's and the cart's own. */
#include <stdio.h>
#include <string.h>

#include "studio/code/code.h"

enum { OFFERS_WIDTH = 124 };

static const char LUA_WORDS[] =
    "function local return elseif repeat until while break false true then else "
    "_init _update _update60 _draw require ipairs pairs tostring tonumber select setmetatable "
    "getmetatable assert error pcall string.format string.sub string.find string.match "
    "string.gmatch string.gsub string.rep table.insert table.remove table.concat table.sort "
    "table.unpack math.pi math.huge coroutine.wrap coroutine.yield";

/* Keeps the shortest words, in order. */
static void offer(Offers *offers, Span typed, Span word) {
    if (word.size <= typed.size || word.size >= OFFER_SIZE ||
        memcmp(word.data, typed.data, typed.size) != 0)
        return;
    if (offers->count == OFFERS_MAX && word.size >= strlen(offers->words[OFFERS_MAX - 1]))
        return;
    int place = 0;
    for (int i = 0; i < offers->count; i++) {
        if (span_equal(word, span_of(offers->words[i])))
            return;
        place += strlen(offers->words[i]) <= word.size;
    }
    offers->count = int_min(offers->count + 1, OFFERS_MAX);
    for (int i = offers->count - 1; i > place; i--)
        memcpy(offers->words[i], offers->words[i - 1], OFFER_SIZE);
    snprintf(offers->words[place], OFFER_SIZE, "%.*s", (int)word.size, word.data);
}

static void offer_from_text(Offers *offers, Span typed, Span text) {
    const char *end = text.data + text.size;
    for (const char *at = text.data; (at = memchr(at, typed.data[0], (size_t)(end - at))); at++) {
        Span word = {at, typed.size};
        if ((at > text.data && is_word_byte(at[-1])) || (size_t)(end - at) <= typed.size ||
            memcmp(at, typed.data, typed.size) != 0)
            continue;
        while (at + word.size < end && is_word_byte(at[word.size]))
            word.size++;
        offer(offers, typed, word);
    }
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

void offers_find(Studio *studio, int letters_min) {
    CodeEditor *editor = code_editor(studio);
    Offers *offers = &editor->offers;
    Span text = code_text(studio);
    int at = studio->spot.text.at, start = dotted_name_start(text, at);
    Span typed = span_between(text, start, at);
    *offers = (Offers){
        .start = start, .cursor = at, .page = editor->page, .version = editor->page->version};
    if (at - start < letters_min || is_word_byte(text.data[at]) || is_keyword(typed) ||
        !is_in_word_of_code(editor->page, start))
        return;
    size_t group = 0;
    for (const ApiFunction *function = NULL; (function = api_next(function, &group));)
        offer(offers, typed, span_of(function->name));
    offer_from_text(offers, typed, text);
    for (Span words = span_of(LUA_WORDS); words.size;)
        offer(offers, typed, span_take_word(&words));
    for (size_t i = 0; i < studio->project->count; i++) {
        const Document *other = studio->project->documents[i];
        if (other != studio->spot.document && document_is_code(other))
            offer_from_text(offers, typed, buffer_span(&other->bytes));
    }
}

static Offers *standing_offers(Studio *studio) {
    CodeEditor *editor = code_editor(studio);
    Offers *offers = &editor->offers;
    if (offers->page != editor->page || offers->version != editor->page->version ||
        offers->cursor != studio->spot.text.at || !code_has_keys(studio))
        offers->count = 0;
    return offers->count ? offers : NULL;
}

static Box offers_box(Studio *studio, const Offers *offers) {
    Box room = code_editor(studio)->text_box;
    Point at = code_point_of(studio, offers->start);
    int height = offers->count * CODE_ROW_HEIGHT + 2;
    bool fits_below = at.y + CODE_ROW_HEIGHT + height <= room.bottom || at.y - height < room.top;
    return box_at(int_clamp(at.x - 3, room.left - 3, room.right - OFFERS_WIDTH - 6),
                  fits_below ? at.y + CODE_ROW_HEIGHT : at.y - height, OFFERS_WIDTH, height);
}

void offers_take_event(Studio *studio) {
    Offers *offers = standing_offers(studio);
    Ui *ui = &studio->ui;
    if (!offers)
        return;
    Box box = offers_box(studio, offers);
    offers->was_steered |= ui_take_list_keys(ui, &offers->highlight, offers->count, OFFERS_MAX);
    bool is_clicked = ui_take_press(ui, box, MOUSE_LEFT);
    if (is_clicked)
        offers->highlight = int_min((ui->pointer.y - box.top) / CODE_ROW_HEIGHT, offers->count - 1);
    if (is_clicked || ui_take_key(ui, "Tab") || (offers->was_steered && ui_take_key(ui, "Enter")))
        code_replace(studio, (Extent){offers->start, offers->cursor},
                     span_of(offers->words[offers->highlight]), "completion");
    else if (ui_take_key(ui, "Esc"))
        offers->count = 0;
}

void offers_paint(Studio *studio) {
    const Offers *offers = standing_offers(studio);
    Ui *ui = &studio->ui;
    if (!offers)
        return;
    Box box = offers_box(studio, offers);
    ui_sheet(ui, box);
    box = box_inset(box, 1, 1);
    for (int i = 0; i < offers->count; i++) {
        Box row = cut_top(&box, CODE_ROW_HEIGHT);
        const ApiFunction *function = api_find(span_of(offers->words[i]));
        if (i == offers->highlight) {
            paint_fill(&ui->surface, row, COLOUR_SELECTED);
            paint_label(&ui->surface, cut_right(&row, 18), "Tab", ALIGN_LEFT, COLOUR_DIM);
        }
        if (i == offers->highlight && function)
            help_hint(studio, function);
        paint_label(&ui->surface, box_inset(row, 2, 0), offers->words[i], ALIGN_LEFT,
                    function ? COLOUR_GREEN : COLOUR_TEXT);
    }
}

void offers_ask(Studio *studio, int unused) {
    (void)unused;
    offers_find(studio, 1);
    code_editor(studio)->offers.was_steered = true;
}
