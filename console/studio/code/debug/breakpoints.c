/* Where a cart has stopped, and where it is to stop, as lines of the project's documents. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "studio/code/code.h"
#include "studio/code/debug/debug.h"

Place place_of(Studio *studio, Where where) {
    return place_in(studio, session_cart(run_of(studio)->runner.session), where);
}

/* A breakpoint on a blank line or a comment stops at the code that follows. */
static int line_with_code(const Page *page, const Mark *mark) {
    Lexer lexer = {.rest = span_skip(buffer_span(&page->seen), (size_t)mark->start),
                   .dialect = page->dialect,
                   .line = mark->line};
    return lexer_next(&lexer).line;
}

void stop_set_breakpoints(Studio *studio) {
    const CodeEditor *editor = code_editor(studio);
    Debugger *debugger = &run_of(studio)->debugger;
    const Cart *cart = session_cart(run_of(studio)->runner.session);
    for (size_t i = 0; i < editor->page_count; i++) {
        if (!editor->pages[i] || !editor->pages[i]->mark_count)
            continue;
        const Page *page = code_page(studio, editor->pages[i]->document);
        const CartFile *file = cart_find_file(cart, span_of(page->document->name));
        Where start = file ? cart_file_start(file) : (Where){cart->path, cart->code_line_offset};
        for (const Mark *mark = page->marks; mark < page->marks + page->mark_count; mark++)
            if (mark->is_breakpoint && (file || page->document->kind == DOCUMENT_CODE))
                *ARRAY_PUSH(debugger->breakpoints, debugger->breakpoint_count) = (Breakpoint){
                    {start.file, start.line + line_with_code(page, mark) + 1}, mark->condition};
    }
}

void stop_forget(Run *run) {
    buffer_free(&run->failure);
    run->call_count = run->chosen_call = 0;
}

static void add_call(Studio *studio, Where where, Span name, int scope) {
    Run *run = run_of(studio);
    if (run->call_count == DEBUG_CALLS_MAX)
        return;
    Call *call = &run->calls[run->call_count++];
    *call = (Call){.place = place_of(studio, where), .scope = scope};
    snprintf(call->name, sizeof call->name, "%.*s", SPAN_QUOTE(name));
}

static bool is_same_place(Where a, Where b) {
    return a.file && b.file && a.line == b.line && strcmp(a.file, b.file) == 0;
}

/* The report also has the calls of coroutines that have gone, and the line of a syntax error. */
static void note_failure(Studio *studio, Span errors, const DebugCall *live, int live_count) {
    Run *run = run_of(studio);
    const Cart *cart = run->runner.session ? session_cart(run->runner.session) : NULL;
    Span message, line;
    Where first = {0}, where;
    span_take_until(&errors, '\n', &message);
    if (cart && take_where(cart, &message, &first)) {
        place_write(studio, place_of(studio, first), &run->failure);
        buffer_append_text(&run->failure, run->failure.size ? ": " : "");
    }
    buffer_append_span(&run->failure, message.size ? message : span_of("the cart has failed"));
    for (int next = 0; cart && span_take_until(&errors, '\n', &line);) {
        Span name = span_trim(line);
        if (!span_starts_with(line, "  ") || !take_where(cart, &name, &where))
            continue;
        if (!run->call_count && !is_same_place(first, where))
            add_call(studio, first, span_of("the error"), -1);
        int scope = next;
        while (scope < live_count && !is_same_place(live[scope].where, where))
            scope++;
        next = scope < live_count ? scope + 1 : next;
        add_call(studio, where, scope < live_count ? span_of(live[scope].name) : span_skip(name, 3),
                 scope < live_count ? scope : -1);
    }
    if (first.file && !run->call_count)
        add_call(studio, first, span_of("the error"), -1);
}

void stop_note(Studio *studio, Span errors) {
    Run *run = run_of(studio);
    DebugCall live[DEBUG_CALLS_MAX];
    int live_count =
        run->runner.session ? script_list_calls(session_script(run->runner.session), live) : 0;
    stop_forget(run);
    if (!run_is_held(run))
        note_failure(studio, errors, live, live_count);
    for (int i = 0; run_is_held(run) && i < live_count; i++)
        add_call(studio, live[i].where, span_of(live[i].name), i);
    run->is_below_code = true;
    if (studio->spot.editor != EDITOR_CODE)
        debug_leave_prompt(studio);
    if (run->call_count)
        stop_choose_call(studio, 0);
}

void stop_choose_call(Studio *studio, int call) {
    Run *run = run_of(studio);
    Place place = run->calls[call].place;
    run->chosen_call = call;
    run->variable_view.scroll = 0;
    if (place.document && code_can_show(place.document))
        code_show_line(studio, place.document, place.line);
    watches_refresh(studio);
}

/* Once the code has been edited, its lines may have moved. */
int debug_stopped_line(Studio *studio, const Document *document, bool *has_failed) {
    const Run *run = run_of(studio);
    Place place = run->call_count ? run->calls[run->chosen_call].place : (Place){0};
    *has_failed = run_has_failed(run);
    return place.document == document && run->change == studio->project->history.change_count
               ? place.line
               : -1;
}
