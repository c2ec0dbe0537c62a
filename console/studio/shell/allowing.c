/* Asking the user about the files that are kept from a cart. */
#include <stdlib.h>

#include "disk/cart_file.h"
#include "studio/shell/shell.h"

enum { LINES_MAX = 8 };
enum { WITHOUT, ALLOW, CANCEL };

typedef struct Question {
    char *path;
    Withheld withheld; /* as it was shown, so that a change to the cart meanwhile gains nothing */
} Question;

static void release(void *state) {
    Question *question = state;
    if (!question)
        return;
    withheld_free(&question->withheld);
    free(question->path);
    free(question);
}

static void lay_out(Studio *studio) {
    int choice = dialog_question(studio);
    if (choice < 0)
        return;
    Question *question = studio->dialog.state;
    studio->dialog.state = NULL;
    dialog_close(studio);
    Report report = {0};
    if (choice == ALLOW && !cart_allow(question->path, &question->withheld, &report))
        dialog_report(studio, "Could not allow it", &report);
    else if (choice == ALLOW)
        files_open(studio, question->path);
    else if (choice == WITHOUT)
        files_open_unasked(studio, question->path);
    report_free(&report);
    release(question);
}

/* Keeps only the files that there is room to show, since those are all that a yes may cover. */
static void list_includes(Withheld *withheld, Buffer *message) {
    size_t shown = 0;
    for (int line = 0; shown < withheld->count && line < LINES_MAX; line++) {
        Span include = span_of(withheld->files[shown].include);
        size_t first = shown;
        while (shown < withheld->count &&
               span_equal(include, span_of(withheld->files[shown].include)))
            shown++;
        buffer_printf(message, "\n%.*s%s", SPAN_QUOTE(include),
                      (size_t)span_quote_size(include) < include.size ? "…" : "");
        if (!span_equal(include, span_of(withheld->files[first].name)))
            buffer_printf(message, " (%zu file%s)", shown - first, shown - first == 1 ? "" : "s");
    }
    if (shown < withheld->count)
        buffer_append_text(message, "\nIt asks for more, which Allow brings up next.");
    for (; withheld->count > shown; withheld->count--) {
        free(withheld->files[withheld->count - 1].name);
        free(withheld->files[withheld->count - 1].include);
    }
}

bool allowing_ask(Studio *studio, const char *path) {
    Question *question = memory_new(1, sizeof *question);
    Report ignored = {0};
    if (file_is_cart(path))
        cart_find_withheld(path, &question->withheld, &ignored);
    report_free(&ignored);
    if (!question->withheld.count) {
        release(question);
        return false;
    }
    question->path = span_copy(span_of(path));
    Buffer message = {0};
    buffer_printf(&message,
                  "%s asks for files that may not be its own. If someone sent it to you, it could "
                  "be after yours.\n",
                  file_base_name(path));
    list_includes(&question->withheld, &message);
    dialog_ask(studio, "Let this cart read these?", buffer_text(&message),
               (const char *[]){"Don't allow", "Allow", "Cancel", NULL}, NULL);
    studio->dialog.lay_out = lay_out;
    studio->dialog.state = question;
    studio->dialog.release = release;
    buffer_free(&message);
    return true;
}
