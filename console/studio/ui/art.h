/* The studio's letters and icons. A drawing is rows of `#` and `.`, parted by spaces. */
#pragma once

#include <stdint.h>

/* Capitals are 7 pixels tall, and descenders take 2 more. */
enum { TEXT_HEIGHT = 7, LINE_HEIGHT = 9, DIGIT_ADVANCE = 5, LETTER_WIDTH_MAX = 8 };

/* All its rows are of one width. The zeros after them let a painter read each row as one word. */
typedef char LetterArt[(LETTER_WIDTH_MAX + 1) * (LINE_HEIGHT + 1)];

/* Returns a LetterArt, or NULL for a character that has no drawing. */
const char *art_letter(uint32_t character);

typedef enum Icon {
    ICON_NONE,
    ICON_SPRAT,
    ICON_PLAY,
    ICON_PLAY_PATTERN,
    ICON_PLAY_CURSOR,
    ICON_STOP,
    ICON_RECORD,
    ICON_FOLLOW,
    ICON_METRONOME,
    ICON_LOOP,
    ICON_UNDO,
    ICON_REDO,
    ICON_SAVE,
    ICON_EXPORT,
    ICON_SEARCH,
    ICON_PLUS,
    ICON_CLONE,
    ICON_AGAIN,
    ICON_DELETE,
    ICON_UP,
    ICON_DOWN,
    ICON_MORE,
    ICON_PENCIL,
    ICON_ERASER,
    ICON_SELECT,
    ICON_DICE,
    ICON_GRAPH,
    ICON_ROWS,
    ICON_ROLL,
    ICON_FOLDER,
    ICON_CART,
    ICON_SONG,
    ICON_SOUND,
    ICON_WAVE,
    ICON_DESK,
    ICON_CUE,
    ICON_BUCKET,
    ICON_SWAP,
    ICON_LINE,
    ICON_BOX,
    ICON_OVAL,
    ICON_STAMP,
    ICON_PICKER,
    ICON_PAN,
    ICON_MIRROR_X,
    ICON_MIRROR_Y,
    ICON_FLIP_X,
    ICON_FLIP_Y,
    ICON_TURN,
    ICON_GRID,
    ICON_SPRITE,
    ICON_MAP,
    ICON_CODE,
    ICON_WRAP,
    ICON_PAUSE,
    ICON_STEP,
    ICON_STEP_BACK,
    ICON_SINE, /* and then the other plain waveforms, in their order */
    ICON_COUNT = ICON_SINE + 9,
} Icon;

const char *art_icon(Icon icon);
