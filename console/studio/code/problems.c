/* What `sprat check` would say of the code, marked as it is typed. */
#include <stdio.h>
#include <string.h>

#include "script/lint.h"
#include "script/script.h"
#include "studio/code/code.h"

/* Half a word is no mistake, so it waits for a pause. Past the size, a check would be felt. */
enum { PAUSE_FRAMES = 30, CHECKED_SIZE_MAX = 1 << 20 };

static void add_problems(Studio *studio, const Cart *cart, Span messages, bool are_errors) {
    Problems *problems = &code_editor(studio)->problems;
    Where where;
    for (Span line; problems->count < PROBLEMS_MAX && span_take_until(&messages, '\n', &line);) {
        if (!take_where(cart, &line, &where))
            continue;
        Problem *problem = &problems->list[problems->count];
        line = span_skip(line, span_starts_with(line, "warning: ") ? strlen("warning: ") : 0);
        *problem = (Problem){place_in(studio, cart, where), are_errors, ""};
        snprintf(problem->text, sizeof problem->text, "%.*s", (int)line.size, line.data);
        if (!problem->place.document)
            continue;
        /* An error at the end of the code is placed after its last line. */
        const Page *page = code_page(studio, problem->place.document);
        problem->place.line = int_min(problem->place.line, page->rows[page->row_count - 1].line);
        problems->count++;
    }
}

static size_t code_size(const Project *project) {
    size_t size = 0;
    for (size_t i = 0; i < project->count; i++)
        size += document_is_code(project->documents[i]) ? project->documents[i]->bytes.size : 0;
    return size;
}

static void check(Studio *studio) {
    Problems *problems = &code_editor(studio)->problems;
    Report report = {0};
    Cart *cart = code_size(studio->project) <= CHECKED_SIZE_MAX
                     ? project_cart_of_code(studio->project, &report)
                     : NULL;
    report_free(&report);
    problems->count = 0;
    problems->checked_change = studio->project->history.change_count + 1;
    if (!cart)
        return;
    script_check(cart, &report);
    lint_cart(cart, &report);
    add_problems(studio, cart, buffer_span(&report.errors), true);
    add_problems(studio, cart, buffer_span(&report.warnings), false);
    report_free(&report);
    cart_free(cart);
}

/* Until the next check, those on the line in hand may be mended, and after a new line, misplaced.
 */
static void drop_doubtful(Studio *studio) {
    const CodeEditor *editor = code_editor(studio);
    Problems *problems = &code_editor(studio)->problems;
    int line = page_line_at(editor->page, studio->spot.text.at), kept = 0;
    for (int i = 0; i < problems->count; i++) {
        Place place = problems->list[i].place;
        if (place.document != editor->page->document ||
            (editor->page->row_count == problems->row_count && place.line != line))
            problems->list[kept++] = problems->list[i];
    }
    problems->count = kept;
}

void problems_tick(Studio *studio) {
    Problems *problems = &code_editor(studio)->problems;
    int64_t change = studio->project->history.change_count + 1;
    if (change != problems->seen_change) {
        problems->due_frame = problems->seen_change ? studio->ui.frame + PAUSE_FRAMES : 0;
        problems->seen_change = change;
        drop_doubtful(studio);
    }
    if (change != problems->checked_change && studio->ui.frame >= problems->due_frame)
        check(studio);
    problems->row_count = code_editor(studio)->page->row_count;
}

const Problem *problem_at(Studio *studio, int line) {
    const Problems *problems = &code_editor(studio)->problems;
    for (const Problem *problem = problems->list; problem < problems->list + problems->count;
         problem++)
        if (problem->place.document == studio->spot.document && problem->place.line == line)
            return problem;
    return NULL;
}

/* The last word that the message quotes for an error, or the first for a warning; or the line. */
static Extent extent_of(Studio *studio, const Problem *problem) {
    Span text = code_text(studio);
    int start = page_line_start(code_editor(studio)->page, problem->place.line);
    Extent line = {line_indent_end(text, start), line_end(text, start)};
    const char *near = problem->is_error ? strstr(problem->text, "near '") : problem->text;
    Span rest = span_of(near && strchr(near, '\'') ? strchr(near, '\'') + 1 : ""), word;
    span_take_until(&rest, '\'', &word);
    for (int at = line.from; word.size && at + (int)word.size <= line.to; at++) {
        int end = at + (int)word.size;
        bool is_within_word =
            is_word_byte(word.data[0]) &&
            ((at && is_word_byte(text.data[at - 1])) || is_word_byte(text.data[end]));
        if (!is_within_word && span_equal(span_between(text, at, end), word))
            return (Extent){at, end};
    }
    return line;
}

static int colour_of(const Problem *problem) {
    return problem->is_error ? COLOUR_RED : COLOUR_YELLOW;
}

static void paint_wave(Studio *studio, const Problem *problem) {
    Extent extent = extent_of(studio, problem);
    Point from = code_point_of(studio, extent.from), to = code_point_of(studio, extent.to);
    int right =
        to.y == from.y ? int_max(to.x, from.x + CODE_ADVANCE) : code_editor(studio)->text_box.right;
    for (int x = from.x; x < right; x++)
        paint_fill(&studio->ui.surface, box_at(x, from.y + CODE_ROW_HEIGHT - 1 - x / 2 % 2, 1, 1),
                   colour_of(problem));
}

/* The message stands after its line, where there is room. */
static void paint_message(Studio *studio, const Problem *problem, Box box) {
    int start = page_line_start(code_editor(studio)->page, problem->place.line);
    Point end = code_point_of(studio, line_end(code_text(studio), start));
    Box row = {box.left, end.y, box.right, end.y + CODE_ROW_HEIGHT};
    ui_help(&studio->ui, row, "%s", problem->text);
    row.left = int_max(end.x + 2 * CODE_ADVANCE, box.left);
    if (box_width(row) > 8 * CODE_ADVANCE)
        paint_label(&studio->ui.surface, row, problem->text, ALIGN_LEFT,
                    problem->is_error ? COLOUR_RED : COLOUR_DIM);
}

void problems_paint(Studio *studio, Box box) {
    const CodeEditor *editor = code_editor(studio);
    const Problems *problems = &editor->problems;
    const Page *page = editor->page;
    int last_row = int_min(page->scroll + editor->rows, (int)page->row_count - 1);
    Box clip = paint_clip(&studio->ui.surface, box);
    for (const Problem *problem = problems->list; problem < problems->list + problems->count;
         problem++) {
        int line = problem->place.line;
        if (problem->place.document != page->document || line < page->rows[page->scroll].line ||
            line > page->rows[last_row].line)
            continue;
        paint_wave(studio, problem);
        if (problem == problem_at(studio, line))
            paint_message(studio, problem, box);
    }
    studio->ui.surface.clip = clip;
    const Problem *current = problem_at(studio, page_line_at(page, studio->spot.text.at));
    if (current && !studio->ui.help[0] && !studio->ui.top_layer)
        ui_set_help(&studio->ui, current->text);
}

void problems_lay_out_count(Studio *studio, Box *row) {
    const Problems *problems = &code_editor(studio)->problems;
    if (!problems->count)
        return;
    char label[24];
    snprintf(label, sizeof label, "%d problem%s", problems->count, problems->count > 1 ? "s" : "");
    Look look = {label, .is_on = true, .colour = colour_of(&problems->list[0])};
    action_button(studio, cut_right(row, look_width(look)), "code.next_problem", look);
    cut_right(row, 3);
}

void problems_go_to_next(Studio *studio, int unused) {
    Problems *problems = &code_editor(studio)->problems;
    (void)unused;
    check(studio);
    if (!problems->count) {
        studio_say(studio, "The code has no problems that can be seen without running it");
        return;
    }
    int next = 0, line = page_line_at(code_editor(studio)->page, studio->spot.text.at);
    for (int i = 0; i < problems->count; i++)
        if (problems->list[i].place.document == studio->spot.document &&
            problems->list[i].place.line == line)
            next = (i + 1) % problems->count;
    const Problem *problem = &problems->list[next];
    code_show_line(studio, problem->place.document, problem->place.line);
    Extent extent = extent_of(studio, problem);
    code_select(studio, extent.from, extent.to);
}
