#include <stdlib.h>
#include <utf8proc.h>

#include "studio/code/code.h"

/* A longer one goes on as another, so that painting never lays out much more than it shows. */
enum { PHRASE_SIZE_MAX = 1000 };

static bool runs_leftwards(Span text, int at) {
    utf8proc_int32_t code;
    if ((unsigned char)text.data[at] < 128 ||
        utf8proc_iterate((const uint8_t *)text.data + at, (utf8proc_ssize_t)text.size - at, &code) <
            0)
        return false;
    int kind = utf8proc_get_property(code)->bidi_class;
    return kind == UTF8PROC_BIDI_CLASS_R || kind == UTF8PROC_BIDI_CLASS_AL ||
           kind == UTF8PROC_BIDI_CLASS_AN;
}

static bool ends_sentence(Span text, int at) {
    return (text.data[at] == '.' || text.data[at] == '!') && !is_word_byte(text.data[at + 1]);
}

static bool may_part_words(Span text, int at) {
    Span rest = span_skip(text, (size_t)at);
    return rest.data[0] == ' ' || span_starts_with(rest, "،") || span_starts_with(rest, ": ");
}

/* Quotes, brackets and a table's commas end a phrase, so the code around it keeps its order. */
static int phrase_end(Span text, int at, int limit) {
    int end = at;
    for (limit = int_min(limit, at + PHRASE_SIZE_MAX); at < limit; at = character_after(text, at)) {
        if (runs_leftwards(text, at) || (at == end && ends_sentence(text, at)))
            end = character_after(text, at);
        else if (!may_part_words(text, at))
            break;
    }
    return end;
}

Piece piece_before_row(const Page *page, int row) {
    return (Piece){.from = page->rows[row].start, .to = page->rows[row].start};
}

bool piece_next(Studio *studio, int row, Piece *piece) {
    CodeEditor *editor = code_editor(studio);
    Span text = buffer_span(&editor->page->seen);
    int at = piece->to, end = page_next_row_start(editor->page, row), x = piece->right;
    if (at >= end)
        return false;
    if (!runs_leftwards(text, at)) {
        *piece = (Piece){at, character_after(text, at), x,
                         column_after(text, at, x / CODE_ADVANCE) * CODE_ADVANCE, false};
        return true;
    }
    end = phrase_end(text, at, end);
    layout_text(&editor->phrase, span_between(text, at, end), code_face(studio), true, 0);
    *piece =
        (Piece){at, end, x, x + (editor->phrase.width / CODE_ADVANCE + 1) * CODE_ADVANCE, true};
    return true;
}

static int phrase_left(const TextLayout *phrase, Piece piece) {
    return (piece.left + piece.right - phrase->width) / 2;
}

int piece_x(Studio *studio, Piece piece, int at) {
    const CodeEditor *editor = code_editor(studio);
    if (!piece.is_phrase)
        return at == piece.from ? piece.left : piece.right;
    int index = 0, left = phrase_left(&editor->phrase, piece);
    for (int i = piece.from; i < at; i++)
        index += (editor->page->seen.data[i] & 0xc0) != 0x80;
    if (index >= editor->phrase.count)
        return left;
    const Placed *placed = &editor->phrase.placed[index];
    return left + placed->x + (placed->glyph ? placed->glyph->advance : 0);
}

void piece_paint(Studio *studio, Piece piece, Point row_corner, int colour) {
    const TextLayout *phrase = &code_editor(studio)->phrase;
    if (!piece.is_phrase) {
        code_paint_character(studio, span_between(code_text(studio), piece.from, piece.to),
                             box_at(row_corner.x + piece.left, row_corner.y,
                                    piece.right - piece.left, CODE_ROW_HEIGHT),
                             colour);
        return;
    }
    int left = row_corner.x + phrase_left(phrase, piece);
    for (const Placed *placed = phrase->placed; placed < phrase->placed + phrase->count; placed++)
        if (placed->glyph)
            paint_glyph(&studio->ui.surface, placed->glyph,
                        (Point){left + placed->x + placed->glyph->left, row_corner.y + TEXT_HEIGHT},
                        colour);
}

/* A place beside a phrase counts as the phrase's. */
int code_x_of(Studio *studio, int at) {
    const Page *page = code_editor(studio)->page;
    int row = page_row_at(page, at);
    Piece piece = piece_before_row(page, row);
    while (piece.to < at + !piece.is_phrase && piece_next(studio, row, &piece))
        continue;
    return piece_x(studio, piece, at);
}

int code_place_at(Studio *studio, int row, int x) {
    const Page *page = code_editor(studio)->page;
    Span text = buffer_span(&page->seen);
    row = int_clamp(row, 0, (int)page->row_count - 1);
    int last = page_row_end(page, row), nearest = page->rows[row].start, least = INT32_MAX;
    for (Piece piece = piece_before_row(page, row);
         piece.right <= int_max(x, 0) && piece_next(studio, row, &piece);) {
        for (int at = piece.from;; at = character_after(text, at)) {
            int distance = abs(piece_x(studio, piece, at) - x);
            nearest = distance <= least && at <= last ? at : nearest;
            least = at <= last ? int_min(least, distance) : least;
            if (at >= piece.to)
                break;
        }
    }
    return nearest;
}
