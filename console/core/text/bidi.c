/* FriBidi is never shown an isolate. Version 1.0.8 gives wrong levels to one that follows another,
   and reads freed memory when they nest deeply. So each is a neutral to the text around it, and
   its contents are resolved as a paragraph of their own, which is what the standard means by it. */
#include "text/bidi.h"

#include "base/maths.h"

/* Deeper isolates do not isolate. Each depth costs a pass over the text. */
enum { DEPTH_MAX = 8, LEVEL_MAX = FRIBIDI_BIDI_MAX_EXPLICIT_LEVEL + 1 };
enum { LEFT_ISOLATE = 0x2066, RIGHT_ISOLATE, FIRST_STRONG_ISOLATE, POP_ISOLATE };

static bool opens_isolate(FriBidiChar character) {
    return character >= LEFT_ISOLATE && character <= FIRST_STRONG_ISOLATE;
}

/* What lies between the isolate that opens at `at` and its pop, or the end of the text. */
static BidiText contents_of(BidiText text, int at) {
    int start = at + 1, end = start;
    for (int depth = 1; end < text.count; end++) {
        depth += opens_isolate(text.characters[end]) - (text.characters[end] == POP_ISOLATE);
        if (!depth)
            break;
    }
    return (BidiText){text.characters + start, end - start, text.types + start,
                      text.brackets + start, text.levels + start};
}

static void find_types(BidiText text, bool hides_contents) {
    fribidi_get_bidi_types(text.characters, text.count, text.types);
    for (int i = 0; i < text.count; i++) {
        /* FriBidi would end the paragraph at a control such as CR, which here is skipped. */
        if (text.types[i] == FRIBIDI_TYPE_BS)
            text.types[i] = FRIBIDI_TYPE_BN;
        if (FRIBIDI_IS_ISOLATE(text.types[i]))
            text.types[i] = FRIBIDI_TYPE_ON;
        if (hides_contents && opens_isolate(text.characters[i]))
            for (int left = contents_of(text, i).count; left > 0; left--)
                text.types[++i] = FRIBIDI_TYPE_BN;
    }
    fribidi_get_bracket_types(text.characters, text.count, text.types, text.brackets);
}

/* `outer_level` is that of the text around, or -1. */
static bool resolve(BidiText text, FriBidiParType direction, int outer_level, int depth) {
    if (!text.count)
        return true;
    find_types(text, depth < DEPTH_MAX);
    if (!fribidi_get_par_embedding_levels_ex(text.types, text.brackets, text.count, &direction,
                                             text.levels))
        return false;
    /* Even, so that directions stay as they are. */
    int rise = (outer_level + (direction == FRIBIDI_PAR_RTL ? 1 : 2)) & ~1;
    for (int i = 0; i < text.count; i++)
        text.levels[i] = (FriBidiLevel)int_min(text.levels[i] + rise, LEVEL_MAX);
    for (int i = 0; i < text.count && depth < DEPTH_MAX; i++) {
        FriBidiChar opener = text.characters[i];
        if (!opens_isolate(opener))
            continue;
        BidiText contents = contents_of(text, i);
        FriBidiParType own = opener == LEFT_ISOLATE    ? FRIBIDI_PAR_LTR
                             : opener == RIGHT_ISOLATE ? FRIBIDI_PAR_RTL
                                                       : FRIBIDI_PAR_ON;
        if (!resolve(contents, own, text.levels[i], depth + 1))
            return false;
        i += contents.count;
    }
    return true;
}

bool bidi_resolve(BidiText text, FriBidiParType direction) {
    bool ok = resolve(text, direction, -1, 0);
    /* Spaces that end a line are put back on the paragraph's level, through any of these. */
    for (int i = 0; i < text.count; i++)
        if (opens_isolate(text.characters[i]) || text.characters[i] == POP_ISOLATE)
            text.types[i] = FRIBIDI_TYPE_BN;
    return ok;
}
