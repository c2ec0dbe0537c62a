/* What a required module offers. Code that is being typed does not parse, so this goes by tokens.
 */
#include <string.h>

#include "script/module_name.h"
#include "studio/code/code.h"

enum { PATTERN_SIZE = 5 };

/* The last few tokens, the newest last. */
typedef struct RecentTokens {
    Lexer lexer;
    Token tokens[PATTERN_SIZE];
} RecentTokens;

static bool advance(RecentTokens *recent) {
    memmove(recent->tokens, recent->tokens + 1, sizeof recent->tokens - sizeof(Token));
    recent->tokens[PATTERN_SIZE - 1] = lexer_next(&recent->lexer);
    return recent->tokens[PATTERN_SIZE - 1].kind != TOKEN_EOF;
}

/* From `alias = require("name")`. */
static const Document *find_module(const Project *project, Span text, Span alias) {
    RecentTokens recent = {.lexer.rest = text};
    while (advance(&recent)) {
        const Token *name = &recent.tokens[PATTERN_SIZE - 1];
        const Token *call = name - 1 - (name[-1].kind == TOKEN_OPEN_PAREN);
        if (name->kind != TOKEN_STRING || !span_is(call->text, "require") ||
            call[-1].kind != TOKEN_ASSIGN || !span_equal(call[-2].text, alias))
            continue;
        for (size_t i = 0; i < project->count; i++)
            if (document_is(project->documents[i], FILE_LUA) &&
                module_is_named(project->documents[i]->name,
                                (Span){name->text.data + 1, name->text.size - 2}))
                return project->documents[i];
    }
    return NULL;
}

/* Returns what follows the last `return` that begins a line. */
static Token find_returned(Span text) {
    RecentTokens recent = {.lexer.rest = text};
    Token returned = {.text = span_of("")};
    while (advance(&recent)) {
        const Token *word = &recent.tokens[PATTERN_SIZE - 2];
        if (word->kind == TOKEN_RETURN &&
            (word->text.data == text.data || word->text.data[-1] == '\n'))
            returned = word[1];
    }
    return returned;
}

/* The parameters, with their brackets, if a function follows the name. */
static Span parameters_after(Lexer lexer) {
    Token token = lexer_next(&lexer);
    if (token.kind == TOKEN_ASSIGN && lexer_next(&lexer).kind == TOKEN_FUNCTION)
        token = lexer_next(&lexer);
    const char *end =
        token.kind == TOKEN_OPEN_PAREN ? memchr(lexer.rest.data, ')', lexer.rest.size) : NULL;
    return (Span){token.text.data, end ? (size_t)(end + 1 - token.text.data) : 0};
}

void members_list(Studio *studio, Span alias, MemberVisitor *visit, void *context) {
    const Document *module = find_module(studio->project, code_text(studio), alias);
    if (!module)
        return;
    Token returned = find_returned(buffer_span(&module->bytes));
    RecentTokens recent = {.lexer.rest = buffer_span(&module->bytes)};
    int depth = 0; /* of braces, within the module's own constructor */
    while (advance(&recent)) {
        const Token *last = &recent.tokens[PATTERN_SIZE - 1];
        bool opens_module =
            last->text.data == returned.text.data ||
            (last[-1].kind == TOKEN_ASSIGN && span_equal(last[-2].text, returned.text));
        depth += last->kind == TOKEN_OPEN_BRACE && (depth || opens_module);
        depth -= last->kind == TOKEN_CLOSE_BRACE && depth;
        if (last->kind != TOKEN_NAME)
            continue;
        Lexer ahead = recent.lexer;
        bool is_assigned = lexer_next(&ahead).kind == TOKEN_ASSIGN;
        bool is_field = depth == 1 && is_assigned &&
                        (last[-1].kind == TOKEN_OPEN_BRACE || last[-1].kind == TOKEN_COMMA);
        bool is_member = (last[-1].kind == TOKEN_DOT || last[-1].kind == TOKEN_COLON) &&
                         span_equal(last[-2].text, returned.text) &&
                         (is_assigned || last[-3].kind == TOKEN_FUNCTION);
        if (is_field || is_member)
            visit(context, last->text, parameters_after(recent.lexer));
    }
}
