#include "menu/notice.h"

#include "machine/machine.h"
#include "menu/overlay.h"

enum { MARGIN = 2, LINE_HEIGHT = 7, LAST = SCREEN_SIZE - 1, TOAST_LINES_MAX = 8 };
enum { DARK_BLUE = 1, PURPLE = 2, GREY = 6, WHITE = 7, LAVENDER = 13, NIGHT = 17 };

/* Takes what fits on one line, ending after a space or a slash where there is one. */
static Span take_line(Span *text) {
    size_t end = 0, last_break = 0;
    for (int x = MARGIN; end < text->size && text->data[end] != '\n';) {
        size_t size = 1;
        while (end + size < text->size && (text->data[end + size] & 0xc0) == 0x80)
            size++;
        x = overlay_text(NULL, (Span){text->data + end, size}, x, 0, 0);
        if (x > SCREEN_SIZE - MARGIN && end && text->data[end] != ' ') {
            end = last_break ? last_break : end;
            break;
        }
        end += size;
        if (text->data[end - 1] == ' ' || text->data[end - 1] == '/')
            last_break = end;
    }
    Span line = {text->data, end};
    *text = span_skip(*text, end + (end < text->size && text->data[end] == '\n'));
    return line;
}

/* Returns the y below the last line drawn. With `colours` NULL it only measures. */
static int draw_wrapped(uint8_t *colours, Span text, int y, int y_end, int colour) {
    for (; text.size && y + LINE_HEIGHT <= y_end; y += LINE_HEIGHT)
        overlay_text(colours, span_trim(take_line(&text)), MARGIN, y, colour);
    return y;
}

void notice_draw_toast(uint8_t *colours, Span text) {
    int top = SCREEN_SIZE - draw_wrapped(NULL, text, 0, TOAST_LINES_MAX * LINE_HEIGHT, 0);
    overlay_fill(colours, 0, top - MARGIN - 1, LAST, top - MARGIN - 1, LAVENDER);
    overlay_fill(colours, 0, top - MARGIN, LAST, LAST, DARK_BLUE);
    draw_wrapped(colours, text, top, SCREEN_SIZE, WHITE);
}

void notice_draw_failure(uint8_t *colours, Span message, Span help) {
    overlay_fill(colours, 0, 0, LAST, LAST, NIGHT);
    overlay_fill(colours, 0, 0, LAST, 8, PURPLE);
    overlay_text(colours, span_of("the cart stopped"), MARGIN, MARGIN, WHITE);
    Span cause;
    span_take_until(&message, '\n', &cause);
    int y_end = SCREEN_SIZE - LINE_HEIGHT - MARGIN - 1;
    int y = draw_wrapped(colours, cause, 13, y_end, WHITE);
    draw_wrapped(colours, message, y + 3, y_end, GREY);
    notice_draw_toast(colours, help);
}
