/* The code tab: a page for the cart's own code, and for each module or text that it includes. */
#include "studio/code/code.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "studio/code/debug/debug.h"

enum { MEASURE_INTERVAL_FRAMES = 15, TAB_WIDTH_MAX = 90, TEXT_SAMPLE_SIZE = 256 };

bool code_can_show(const Document *document) {
    if (document_is_code(document))
        return true;
    Span text = buffer_span(&document->bytes);
    text.size = (size_t)int_min((int)text.size, TEXT_SAMPLE_SIZE);
    /* The sample may end within a character. */
    return document_is(document, FILE_DATA) && !memchr(text.data, 0, text.size) &&
           span_utf8_size(text) + 3 >= text.size &&
           !span_ends_with(span_of(document->name), ".png");
}

Document *code_beside(const Project *project, const Document *document, int direction) {
    size_t at = document->index;
    do
        at = (at + project->count + (size_t)direction) % project->count;
    while (!code_can_show(project->documents[at]));
    return project->documents[at];
}

Page *code_page(Studio *studio, Document *document) {
    CodeEditor *editor = code_editor(studio);
    while (editor->page_count <= document->index)
        (void)ARRAY_PUSH(editor->pages, editor->page_count);
    Page **page = &editor->pages[document->index];
    if (!*page) {
        *page = memory_new(1, sizeof **page);
        (*page)->document = document;
    }
    page_set_dialect(*page, studio->project->is_pico8 ? DIALECT_PICO8 : DIALECT_LUA);
    page_update(*page, editor->wraps ? int_max(editor->columns - 1, 8) : 0);
    return *page;
}

void code_open(Studio *studio, Document *document) {
    CodeEditor *editor = code_editor(studio);
    if (editor->page && editor->page->document == studio->spot.document)
        editor->page->cursor = studio->spot.text.at;
    editor->page = code_page(studio, document);
    studio->spot.document = document;
    code_move(studio, int_min(editor->page->cursor, (int)document->bytes.size), false);
}

void code_show_line(Studio *studio, Document *document, int line) {
    studio_go(studio, EDITOR_CODE);
    code_open(studio, document);
    code_move(studio,
              line_indent_end(code_text(studio), page_line_start(code_editor(studio)->page, line)),
              false);
}

/* Only a .p8's count needs this after every edit, and such a cart is small. */
static void measure(Studio *studio) {
    CodeEditor *editor = code_editor(studio);
    const Project *project = studio->project;
    int64_t facts[] = {project->source_count, project->includes->revision,
                       project->is_pico8 ? project->history.change_count : 0};
    uint64_t subject = hash_bytes(0, (Span){(const char *)facts, sizeof facts});
    if (subject == editor->measured ||
        (editor->measured && studio->ui.frame < editor->measured_frame + MEASURE_INTERVAL_FRAMES))
        return;
    editor->measured = subject;
    editor->measured_frame = studio->ui.frame;
    Report ignored = {0};
    Cart *cart = project_cart(project, &ignored);
    report_free(&ignored);
    /* As when an #include is half typed. */
    if (!cart)
        return;
    P8Weight weight = project->is_pico8 ? p8_weigh_code(cart) : (P8Weight){0};
    editor->lines_before_code = cart->code_line_offset;
    editor->token_count = weight.tokens;
    editor->character_count = weight.characters;
    editor->packed_size = weight.packed_size;
    cart_free(cart);
}

int code_first_line(Studio *studio, const Document *document) {
    measure(studio);
    return 1 + (document->kind == DOCUMENT_CODE ? code_editor(studio)->lines_before_code : 0);
}

/* A cart whose own code only requires its modules opens at the main one. */
static Document *first_document(const Project *project) {
    enum { STUB_SIZE_MAX = 200 };
    for (size_t i = 0; i < project->count && project->code->bytes.size < STUB_SIZE_MAX; i++)
        if (document_is(project->documents[i], FILE_LUA) &&
            span_is(file_stem(project->documents[i]->name), "main"))
            return project->documents[i];
    return project->code;
}

static int settled_place(Span text, int at) {
    return at >= (int)text.size ? (int)text.size : character_before(text, int_max(at, 0) + 1);
}

static void settle(Studio *studio) {
    CodeEditor *editor = code_editor(studio);
    Spot *spot = &studio->spot;
    if (!spot->document || !code_can_show(spot->document))
        code_open(studio, first_document(studio->project));
    editor->page = code_page(studio, spot->document);
    code_select(studio, settled_place(code_text(studio), spot->text.anchor),
                settled_place(code_text(studio), spot->text.at));
}

static const char *name_of(const Studio *studio, const Document *document) {
    return document->kind == DOCUMENT_CODE ? file_base_name(studio->project->path) : document->name;
}

static int tab_width(const Studio *studio, const Document *document) {
    return int_min(text_width(span_of(file_base_name(name_of(studio, document)))) + 8,
                   TAB_WIDTH_MAX);
}

/* The row starts with whichever tab lets the open one be seen. */
static void scroll_tabs(Studio *studio, int room) {
    CodeEditor *editor = code_editor(studio);
    Document *const *documents = studio->project->documents;
    int open = (int)studio->spot.document->index;
    editor->first_tab = int_min(editor->first_tab, open);
    for (int i = open; i >= editor->first_tab; i--) {
        room -= code_can_show(documents[i]) ? tab_width(studio, documents[i]) + 1 : 0;
        editor->first_tab = room < 0 && i < open ? i + 1 : editor->first_tab;
    }
}

static void lay_out_tabs(Studio *studio, Box row) {
    const Project *project = studio->project;
    Ui *ui = &studio->ui;
    scroll_tabs(studio, box_width(row));
    for (size_t i = (size_t)code_editor(studio)->first_tab; i < project->count; i++) {
        Document *document = project->documents[i];
        if (!code_can_show(document))
            continue;
        if (tab_width(studio, document) > box_width(row))
            break;
        Box box = ui_next_cell(&row, tab_width(studio, document));
        bool wants_menu = ui_take_press(ui, box, MOUSE_RIGHT);
        if (ui_clicked(ui, box) || wants_menu)
            code_open(studio, document);
        if (wants_menu)
            actions_menu(studio, box,
                         (const char *[]){"code.new_module", "code.rename_module",
                                          "code.delete_module", NULL});
        bool is_open = document == studio->spot.document;
        if (is_open || ui_hovers(ui, box))
            paint_rounded(&ui->surface,
                          (Box){box.left, box.top, box.right, box.bottom + 3 * is_open},
                          is_open ? COLOUR_WELL : COLOUR_RAISED);
        if (ui_has_focus(ui, box))
            paint_outline(&ui->surface, box, COLOUR_YELLOW);
        paint_label(&ui->surface, box_inset(box, 4, 0), file_base_name(name_of(studio, document)),
                    ALIGN_LEFT,
                    document_is_unsaved(document) ? COLOUR_PEACH
                    : is_open                     ? COLOUR_TEXT
                                                  : COLOUR_DIM);
        ui_help(ui, box, "%s  (%s and %s). A right click renames or deletes it.",
                name_of(studio, document), action_key(studio, "code.previous_module"),
                action_key(studio, "code.next_module"));
    }
}

static void lay_out_counter(Studio *studio, Box *row) {
    const CodeEditor *editor = code_editor(studio);
    Ui *ui = &studio->ui;
    measure(studio);
    bool is_over = editor->token_count > PICO8_TOKENS_MAX ||
                   editor->character_count > PICO8_CHARACTERS_MAX ||
                   editor->packed_size > P8_PACKED_SIZE_MAX;
    char text[64];
    Box box;
    if (studio->project->is_pico8) {
        snprintf(text, sizeof text, "%d/%d tokens, %d/%d compressed", editor->token_count,
                 PICO8_TOKENS_MAX, editor->packed_size, P8_PACKED_SIZE_MAX);
        box = cut_right(row, text_width(span_of(text)) + 2);
        ui_help(ui, box,
                "PICO-8's limits: %d of %d tokens, %d of %d characters, %d of %d bytes compressed",
                editor->token_count, PICO8_TOKENS_MAX, editor->character_count,
                PICO8_CHARACTERS_MAX, editor->packed_size, P8_PACKED_SIZE_MAX);
    } else {
        snprintf(text, sizeof text, "%zu bytes", editor->page->seen.size);
        box = cut_right(row, 62);
        ui_help(ui, box, "This module's size. There is no token limit.");
    }
    paint_label(&ui->surface, box, text, ALIGN_RIGHT, is_over ? COLOUR_RED : COLOUR_FAINT);
}

static void lay_out_tools(Studio *studio, Box row) {
    Box tools = cut_right(&row, 4 * 14 + 3);
    action_cell(studio, &row, "code.modules", (Look){.icon = ICON_MORE});
    action_cell(studio, &row, "code.new_module", (Look){.icon = ICON_PLUS});
    cut_left(&row, 2);
    lay_out_counter(studio, &row);
    cut_right(&row, 3);
    problems_lay_out_count(studio, &row);
    lay_out_tabs(studio, row);
    cut_left(&tools, 4);
    action_cell(studio, &tools, "code.outline", (Look){.icon = ICON_ROWS});
    action_cell(studio, &tools, "code.find", (Look){.icon = ICON_SEARCH});
    action_cell(
        studio, &tools, "code.wrap",
        (Look){.icon = ICON_WRAP, .is_on = code_editor(studio)->wraps, .colour = COLOUR_BLUE});
    action_cell(studio, &tools, "code.help", (Look){.label = "?"});
}

static void lay_out(Studio *studio, Box area) {
    completion_take_event(studio);
    lay_out_tools(studio, chrome_toolbar(studio, &area));
    debug_lay_out_below_code(studio, &area);
    search_lay_out(studio, &area);
    code_lay_out_text(studio, area);
    completion_paint(studio);
    help_hint_at_cursor(studio);
}

static bool handle(Studio *studio, const Event *event) {
    if (event->kind != EVENT_TEXT || !code_has_keys(studio))
        return false;
    code_type(studio, event->text);
    return true;
}

static void release(void *state) {
    CodeEditor *editor = state;
    while (editor->page_count)
        page_free(editor->pages[--editor->page_count]);
    free(editor->pages);
    code_fonts_free(&editor->fonts);
    layout_free(&editor->phrase);
}

static void open_picked(void *context, int index) {
    Studio *studio = context;
    code_open(studio, studio->project->documents[index]);
}

static void list_modules(Studio *studio, int unused) {
    Picker *picker = &studio->ui.picker;
    (void)unused;
    picker_open(picker, (Box){0}, "Go to a module", open_picked, studio);
    for (size_t i = 0; i < studio->project->count; i++) {
        const Document *document = studio->project->documents[i];
        if (code_can_show(document))
            picker_add(picker, name_of(studio, document),
                       document_is_unsaved(document) ? "unsaved" : "", (int)i);
        if (document == studio->spot.document)
            picker_highlight_last(picker);
    }
}

static void open_beside(Studio *studio, int direction) {
    code_open(studio, code_beside(studio->project, studio->spot.document, direction));
}

static void switch_wrapping(Studio *studio, int unused) {
    (void)unused;
    code_editor(studio)->wraps ^= true;
}

const Editor CODE_EDITOR = {.name = "code",
                            .help = "The cart's code",
                            .icon = ICON_CODE,
                            .action = "tab.code",
                            .state_size = sizeof(CodeEditor),
                            .suits = project_is_cart,
                            .release = release,
                            .tick = problems_tick,
                            .settle = settle,
                            .lay_out = lay_out,
                            .handle = handle,
                            .export_action = "file.share"};

const ActionGroup CODE_ACTIONS = {
    "The code editor",
    (const Action[]){
        {"code.modules", "Go to a module…", "Ctrl+M", IN(CODE), list_modules, 0, NULL},
        {"code.next_module", "Next module", "Ctrl+PageDown", IN(CODE), open_beside, 1, NULL},
        {"code.previous_module", "Previous module", "Ctrl+PageUp", IN(CODE), open_beside, -1, NULL},
        {"code.new_module", "New module…", "Ctrl+T", IN(CODE), module_change, MODULE_ADD, NULL},
        {"code.rename_module", "Rename this module…", "Shift+F2", IN(CODE), module_change,
         MODULE_RENAME, NULL},
        {"code.delete_module", "Delete this module", "", IN(CODE), module_change, MODULE_DELETE,
         NULL},
        {"code.next_problem", "Go to the next problem", "Ctrl+.", IN(CODE), problems_go_to_next, 0,
         NULL},
        {"code.wrap", "Wrap long lines", "Alt+Z", IN(CODE), switch_wrapping, 0, NULL},
        {0},
    },
};
