#include "machine/draw/print.h"

#include <string.h>

#include "gfx/glyphs.h"
#include "gfx/tiny_font.h"

enum {
    CODE_END,
    CODE_REPEAT,
    CODE_BACKGROUND,
    CODE_MOVE_X,
    CODE_MOVE_Y,
    CODE_MOVE,
    CODE_COMMAND,
    CODE_AUDIO,
    CODE_BACKSPACE,
    CODE_TAB,
    CODE_NEWLINE,
    CODE_DECORATE,
    CODE_COLOUR,
    CODE_RETURN,
    CODE_CUSTOM_FONT,
    CODE_BUILT_IN_FONT,
};

enum {
    DEFAULT_TAB_WIDTH = 16,
    MOVE_BIAS = 16,
    STEPS_AT_A_TIME = 256,
    RUN_MAX = 4096,
    CURSOR_MAX = 1 << 28, /* so that text of any length stays within GFX_RANGE of any camera */
};

void printer_start(Printer *printer, Machine *machine, Span text, bool scrolls) {
    const uint8_t *ram = machine->ram;
    Point cursor = draw_cursor(machine);
    int modes = ram[DRAW_TEXT_MODES] & TEXT_MODES_APPLY ? ram[DRAW_TEXT_MODES] : TEXT_PADDING;
    *printer = (Printer){
        .machine = machine,
        .rest = text,
        .style = {.modes = ram[DRAW_OPTIONS] & OPTION_WRAP ? modes | TEXT_WRAP : modes},
        .wrap_x = SCREEN_SIZE,
        .scrolls = scrolls && !(ram[DRAW_OPTIONS] & OPTION_NO_SCROLL),
        .ends_line = !(machine->is_pico8 && ram[DRAW_OPTIONS] & OPTION_NO_NEW_LINE),
        .cursor = cursor,
        .home = {draw_margin(machine), cursor.y},
        .last_glyph = cursor,
        .extent = cursor,
    };
    if (ram[DRAW_OPTIONS] & OPTION_OUTSIDE_VALUES)
        return;
    printer->style.width = ram[DRAW_TEXT_SIZE] & 15;
    printer->style.height = ram[DRAW_TEXT_SIZE] >> 4;
    printer->style.wide_width = ram[DRAW_TEXT_WIDE_SIZE] & 15;
    printer->tab_width = (ram[DRAW_TEXT_WIDE_SIZE] >> 4) * FONT_ADVANCE;
    printer->style.offset = (Point){ram[DRAW_TEXT_OFFSET] & 15, ram[DRAW_TEXT_OFFSET] >> 4};
}

/* Reading. Past the end of the text there are zeros. */

static Span take_bytes(Printer *printer, size_t count) {
    Span taken = {printer->rest.data, count < printer->rest.size ? count : printer->rest.size};
    printer->rest = (Span){taken.data + taken.size, printer->rest.size - taken.size};
    return taken;
}

static uint8_t take_byte(Printer *printer) {
    return printer->rest.size ? (uint8_t)*take_bytes(printer, 1).data : 0;
}

/* Digits, and then every code from 'a' up, count from 0. */
static int number_of(uint8_t code) {
    if (code >= 'a')
        return code - 'a' + 10;
    if (code >= 'A' && code <= 'Z')
        return code - 'A' + 10;
    return code >= '0' && code <= '9' ? code - '0' : 0;
}

static void take_character(Printer *printer) {
    printer->next_code = 0;
    if (printer->rest.size && !printer->machine->draw.raw_text && *printer->rest.data & 0x80) {
        printer->code_count = charset_take(&printer->rest, printer->codes);
    } else {
        printer->codes[0] = take_byte(printer);
        printer->code_count = 1;
    }
}

/* A control code's operand, which may be spelt in UTF-8. */
static uint8_t take_code(Printer *printer) {
    uint8_t code = 0;
    size_t size = printer->machine->draw.raw_text ? 0 : charset_match(printer->rest, &code);
    if (!size)
        return take_byte(printer);
    take_bytes(printer, size);
    return code;
}

static int take_number(Printer *printer) {
    return number_of(take_code(printer));
}

static int take_hex(Printer *printer, int digit_count) {
    int value = 0;
    for (int i = 0; i < digit_count; i++)
        value = value << 4 | int_max(hex_digit_value((char)take_byte(printer)), 0);
    return value;
}

/* Layout. */

static void move_to(Printer *printer, int x, int y) {
    printer->cursor =
        (Point){int_clamp(x, -CURSOR_MAX, CURSOR_MAX), int_clamp(y, -CURSOR_MAX, CURSOR_MAX)};
    printer->extent.x = int_max(printer->extent.x, printer->cursor.x);
    printer->extent.y = int_max(printer->extent.y, printer->cursor.y);
}

static void move_by(Printer *printer, int x, int y) {
    move_to(printer, printer->cursor.x + x, printer->cursor.y + y);
}

/* Scrolls, if a line `height` pixels tall would not fit at the cursor. */
static void make_room(Printer *printer, int height) {
    if (!printer->scrolls)
        return;
    int top = draw_to_screen(printer->machine, printer->cursor).y + printer->style.offset.y;
    if (top + height <= SCREEN_SIZE)
        return;
    int distance = int_max(top + height - SCREEN_SIZE, height);
    Canvas screen = draw_whole_screen(printer->machine);
    size_t lost = (size_t)int_min(distance, SCREEN_SIZE) * screen.stride;
    memmove(screen.pixels, screen.pixels + lost, SCREEN_BYTES - lost);
    memset(screen.pixels + SCREEN_BYTES - lost, 0, lost);
    move_by(printer, 0, -distance);
}

/* The size of a space in the present style. */
static Point space_size(const Printer *printer) {
    Glyph space = glyph_of(printer->machine, &printer->style, ' ');
    return (Point){glyph_width(&space, &printer->style), glyph_height(&space, &printer->style)};
}

static void new_line(Printer *printer) {
    int height = printer->line_height ? printer->line_height : space_size(printer).y;
    move_to(printer, printer->home.x, printer->cursor.y + height);
    printer->line_height = 0;
    make_room(printer, height);
}

static void tab(Printer *printer) {
    const uint8_t *ram = printer->machine->ram;
    bool custom = printer->style.modes & TEXT_CUSTOM_FONT;
    int width = printer->tab_width;
    if (!width)
        width =
            custom && ram[CUSTOM_FONT_TAB_WIDTH] ? ram[CUSTOM_FONT_TAB_WIDTH] : DEFAULT_TAB_WIDTH;
    int origin =
        custom && ram[CUSTOM_FONT_FLAGS] & CUSTOM_FONT_TABS_FROM_HOME ? printer->home.x : 0;
    int past_stop = (printer->cursor.x - origin) % width;
    /* Left of the origin, PICO-8 rounds towards it first, and so passes over a stop. */
    if (past_stop < 0 && !printer->machine->is_pico8)
        past_stop += width;
    move_by(printer, width - past_stop, 0);
}

static void advance(Printer *printer, int width, int height) {
    printer->last_glyph = printer->cursor;
    printer->line_height = int_max(printer->line_height, height);
    printer->extent.y = int_max(printer->extent.y, printer->cursor.y + height);
    move_by(printer, width, 0);
}

static void put_glyph(Printer *printer, const Glyph *glyph, const TextStyle *style) {
    int width = glyph_width(glyph, style), height = glyph_height(glyph, style);
    if (style->modes & TEXT_WRAP && printer->cursor.x + width > printer->wrap_x &&
        printer->cursor.x > printer->home.x)
        new_line(printer);
    make_room(printer, height);
    glyph_draw(printer->machine, glyph, style, draw_to_screen(printer->machine, printer->cursor));
    advance(printer, width, height);
}

static bool style_is_plain(const TextStyle *style) {
    return !((style->modes & ~(TEXT_MODES_APPLY | TEXT_PADDING)) | style->width |
             style->wide_width | style->height | style->offset.x | style->offset.y |
             style->outline);
}

/* The quick way to put glyphs in the plain style. */
static void put_plain_run(Printer *printer, Span codes) {
    Machine *machine = printer->machine;
    make_room(printer, FONT_LINE_HEIGHT);
    Canvas screen = draw_screen(machine);
    Point at = draw_to_screen(machine, printer->cursor);
    int end = gfx_text(&screen, codes, at, draw_solid_brush(machine, machine->ram[DRAW_PEN]));
    int last_width = font_advance((uint8_t)codes.data[codes.size - 1]);
    printer->cursor.x += end - at.x - last_width;
    advance(printer, last_width, FONT_LINE_HEIGHT);
}

/* How many of the next bytes are glyphs as they stand. */
static size_t run_size(const Printer *printer) {
    const uint8_t *bytes = (const uint8_t *)printer->rest.data;
    unsigned glyph_count = (printer->machine->draw.raw_text ? 256 : 128) - FONT_FIRST_GLYPH;
    size_t size = 0, limit = printer->rest.size < RUN_MAX ? printer->rest.size : RUN_MAX;
    while (size < limit && (unsigned)(bytes[size] - FONT_FIRST_GLYPH) < glyph_count)
        size++;
    return size;
}

/* Control codes. */

static void put_one_off(Printer *printer, bool in_hex, bool padded) {
    Glyph glyph = {.width = GLYPH_SIZE, .height = GLYPH_SIZE};
    for (int y = 0; y < GLYPH_SIZE; y++)
        glyph.rows[y] = in_hex ? (uint8_t)take_hex(printer, 2) : take_byte(printer);
    TextStyle style = printer->style;
    if (!padded)
        style.modes &= ~TEXT_PADDING;
    put_glyph(printer, &glyph, &style);
}

static void decorate(Printer *printer) {
    int place = take_number(printer);
    Glyph glyph = glyph_of(printer->machine, &printer->style, take_code(printer));
    Point at = {printer->last_glyph.x + place % 4 - 2, printer->last_glyph.y + place / 4 - 8};
    glyph_draw(printer->machine, &glyph, &printer->style, draw_to_screen(printer->machine, at));
}

static void poke_text(Printer *printer, bool counted) {
    int address = take_hex(printer, 4);
    Span bytes = take_bytes(printer, counted ? (size_t)take_hex(printer, 4) : SIZE_MAX);
    size_t room = (size_t)(RAM_SIZE - address);
    memcpy(printer->machine->ram + address, bytes.data, bytes.size < room ? bytes.size : room);
    if (!printer->machine->is_pico8)
        return;
    /* PICO-8 keeps its cursor in RAM, and adds no line end to a text that ends as a poke. */
    int end = address + (int)(bytes.size < room ? bytes.size : room);
    if (address <= DRAW_CURSOR && end > DRAW_CURSOR)
        printer->cursor.x = printer->machine->ram[DRAW_CURSOR];
    if (address <= DRAW_CURSOR + 1 && end > DRAW_CURSOR + 1)
        printer->cursor.y = printer->machine->ram[DRAW_CURSOR + 1];
    printer->ends_line &= counted;
}

static void set_outline(Printer *printer) {
    TextStyle *style = &printer->style;
    uint8_t colour = take_code(printer);
    style->outline_colour = colour == '$' || colour == '!' ? OUTLINE_IN_PEN : number_of(colour);
    style->modes = colour == '!' ? style->modes | TEXT_HOLLOW : style->modes & ~TEXT_HOLLOW;
    style->outline = take_hex(printer, 2);
}

/* The modes that a command's letter switches, or 0. */
static int modes_of(uint8_t letter) {
    static const int MODES[128] = {
        ['w'] = TEXT_WIDE,       ['t'] = TEXT_TALL,
        ['='] = TEXT_STRIPES,    ['p'] = TEXT_WIDE | TEXT_TALL | TEXT_STRIPES,
        ['i'] = TEXT_INVERT,     ['b'] = TEXT_PADDING,
        ['#'] = TEXT_BACKGROUND, ['u'] = TEXT_UNDERLINE,
        ['$'] = TEXT_WRAP,
    };
    return letter < 128 ? MODES[letter] : 0;
}

static void switch_off(TextStyle *style, uint8_t letter) {
    style->modes &= ~(letter == 'o' ? TEXT_HOLLOW : modes_of(letter));
    if (letter == 'o')
        style->outline = 0;
}

static void style_command(Printer *printer, uint8_t letter) {
    TextStyle *style = &printer->style;
    switch (letter) {
    case '-':
        switch_off(style, take_byte(printer));
        break;
    case 'o':
        set_outline(printer);
        break;
    case 'r':
        printer->wrap_x = take_number(printer) * FONT_ADVANCE;
        style->modes |= TEXT_WRAP;
        break;
    case 's':
        printer->tab_width = take_number(printer);
        break;
    case 'x':
        style->width = take_number(printer);
        style->wide_width = style->width ? style->width + FONT_ADVANCE : 0;
        break;
    case 'y':
        style->height = take_number(printer);
        break;
    default:
        style->modes |= modes_of(letter);
    }
}

static void command(Printer *printer) {
    uint8_t letter = take_byte(printer);
    switch (letter) {
    case 'c':
        machine_clear_screen(printer->machine, take_number(printer));
        printer->cursor = printer->home = (Point){0, 0};
        printer->line_height = 0;
        break;
    case 'd':
        printer->flips_per_glyph = take_number(printer);
        break;
    case 'g':
        move_to(printer, printer->home.x, printer->home.y);
        break;
    case 'h':
        printer->home = printer->cursor;
        break;
    case 'j': {
        int x = take_number(printer), y = take_number(printer);
        move_to(printer, x * FONT_ADVANCE, y * FONT_ADVANCE);
        break;
    }
    case '@':
    case '!':
        poke_text(printer, letter == '@');
        break;
    case '.':
    case ',':
    case ':':
    case ';':
        put_one_off(printer, letter == ':' || letter == ';', letter == ',' || letter == ';');
        break;
    default:
        if (letter >= '1' && letter <= '9')
            printer->flips_due = 1 << (letter - '1');
        style_command(printer, letter);
    }
}

static void move_cursor(Printer *printer, uint8_t code) {
    if (code == CODE_NEWLINE) {
        new_line(printer);
    } else if (code == CODE_RETURN) {
        move_to(printer, printer->home.x, printer->cursor.y);
    } else if (code == CODE_TAB) {
        tab(printer);
    } else if (code == CODE_BACKSPACE) {
        move_by(printer, -space_size(printer).x, 0);
    } else {
        int x = code == CODE_MOVE_Y ? 0 : take_number(printer) - MOVE_BIAS;
        int y = code == CODE_MOVE_X ? 0 : take_number(printer) - MOVE_BIAS;
        move_by(printer, x, y);
    }
}

static void repeat_next(Printer *printer) {
    printer->repeats = take_number(printer);
    take_character(printer);
    printer->next_code = printer->code_count;
}

static void control(Printer *printer, uint8_t code) {
    switch (code) {
    case CODE_END:
        printer->rest.size = 0;
        printer->ends_line = false;
        break;
    case CODE_REPEAT:
        repeat_next(printer);
        break;
    case CODE_BACKGROUND:
        printer->style.background = take_number(printer);
        printer->style.modes |= TEXT_BACKGROUND;
        break;
    case CODE_COMMAND:
        command(printer);
        break;
    case CODE_AUDIO:
        span_take_until(&printer->rest, ' ', &printer->notes);
        break;
    case CODE_DECORATE:
        decorate(printer);
        break;
    case CODE_COLOUR:
        printer->machine->ram[DRAW_PEN] = (uint8_t)take_number(printer);
        break;
    case CODE_CUSTOM_FONT:
        printer->style.modes |= TEXT_CUSTOM_FONT;
        break;
    case CODE_BUILT_IN_FONT:
        printer->style.modes &= ~TEXT_CUSTOM_FONT;
        break;
    default:
        move_cursor(printer, code);
    }
}

static void put_code(Printer *printer, uint8_t code) {
    if (code < FONT_FIRST_GLYPH) {
        control(printer, code);
    } else {
        Glyph glyph = glyph_of(printer->machine, &printer->style, code);
        put_glyph(printer, &glyph, &printer->style);
        printer->flips_due = printer->flips_per_glyph;
    }
}

/* Returns false when there is nothing left to do. */
static bool step(Printer *printer) {
    if (printer->next_code < printer->code_count) {
        put_code(printer, printer->codes[printer->next_code++]);
    } else if (printer->repeats) {
        printer->repeats--;
        printer->next_code = 0;
    } else if (printer->rest.size) {
        bool is_plain = style_is_plain(&printer->style) && !printer->flips_per_glyph;
        size_t size = is_plain ? run_size(printer) : 0;
        if (size)
            put_plain_run(printer, take_bytes(printer, size));
        else
            take_character(printer);
    } else {
        return false;
    }
    return true;
}

bool printer_continue(Printer *printer) {
    for (int i = 0; i < STEPS_AT_A_TIME; i++) {
        if (!step(printer)) {
            if (printer->ends_line)
                new_line(printer);
            draw_set_cursor(printer->machine, printer->cursor);
            return false;
        }
        if (printer->machine->is_pico8 && (printer->flips_due || printer->notes.data))
            break;
    }
    return true;
}
