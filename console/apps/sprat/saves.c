#include <stdlib.h>
#include <string.h>

#include "disk/cart_file.h"
#include "disk/save_folder.h"
#include "os/file.h"
#include "os/terminal.h"
#include "os/user_folders.h"
#include "run/command.h"

enum { RESTORE = OPTION_ID_FIRST, CLEAR, TEST, SAVE_DIR };

static const CommandOption OPTIONS[] = {
    {"restore", RESTORE, "N", "bring back earlier version N, as listed"},
    {"clear", CLEAR, NULL, "start the game afresh; its save stays as an earlier version"},
    {"test", TEST, NULL, "use the saves of the studio's runs and of --monkey"},
    {"save-dir", SAVE_DIR, "DIR", "use the saves in DIR"},
    {0},
};

typedef struct Job {
    const char *folder, *game;
    int64_t version;
    bool clears, is_test;
} Job;

/* A game is named by its cart, its id, or the name of one save file. */
static NameList find_files(const Job *job, Report *report) {
    NameList found = {0};
    const char *game = job->game;
    if (game && file_is_cart(game)) {
        Cart *cart = cart_open(game, report);
        if (cart)
            save_folder_add_names(job->folder, cart, &found);
        cart_free(cart);
        return found;
    }
    NameList all = save_folder_list(job->folder);
    for (size_t i = 0; i < all.count; i++)
        if (!game || span_is(span_of(all.names[i]), game) || span_is(file_stem(all.names[i]), game))
            name_list_add(&found, span_copy(span_of(all.names[i])));
    name_list_free(&all);
    return found;
}

static void print_contents(const char *path) {
    Buffer text = {0};
    SaveData save = {0};
    Report ignored = {0};
    if (!file_exists(path))
        puts("nothing saved");
    else if (!file_read(path, CART_SIZE_MAX, &text, &ignored) ||
             save_parse(buffer_span(&text), path, &save, &ignored) != SAVE_OK)
        puts("cannot be read");
    else
        printf("%zu name%s, %zu bytes\n", save.count, save.count == 1 ? "" : "s", text.size);
    report_free(&ignored);
    save_free(&save);
    buffer_free(&text);
}

static void print_file(const Job *job, const char *file_name) {
    char *path = text_printf("%s/%s", job->folder, file_name);
    NameList versions = save_folder_versions(job->folder, file_name);
    terminal_printf(stdout, "%s: ", file_name);
    print_contents(path);
    for (size_t i = 0; job->game && i < versions.count; i++) {
        char *time = save_version_time(versions.names[i]);
        printf("%4zu  until %s: ", i + 1, time);
        print_contents(versions.names[i]);
        free(time);
    }
    name_list_free(&versions);
    free(path);
}

static void restore(const Job *job, const NameList *files, Report *report) {
    const char *name = files->names[0];
    NameList versions = save_folder_versions(job->folder, name);
    if (files->count > 1)
        report_error(report, where_file(job->game), "it has several saves; name one, such as %s",
                     name);
    else if ((size_t)job->version > versions.count)
        report_error(report, where_file(name), "it has %zu earlier version%s", versions.count,
                     versions.count == 1 ? "" : "s");
    else if (save_folder_restore(job->folder, name, versions.names[job->version - 1], report))
        terminal_printf(stdout, "%s: restored; what it held is now an earlier version\n", name);
    name_list_free(&versions);
}

static void do_job(const Job *job, Report *report) {
    NameList files = find_files(job, report);
    if (!files.count && job->game && !job->clears && !report->error_count)
        report_error(report, where_file(job->game), "it has no saves in %s", job->folder);
    else if (!files.count && !report->error_count)
        terminal_printf(stdout, "There are no %ssaves in %s\n", job->game ? "such " : "",
                        job->folder);
    else if (files.count && job->version)
        restore(job, &files, report);
    for (size_t i = 0; i < files.count && !job->version; i++)
        if (!job->clears)
            print_file(job, files.names[i]);
        else if (save_folder_clear(job->folder, files.names[i], report))
            terminal_printf(stdout, "%s: cleared\n", files.names[i]);
    name_list_free(&files);
}

static int read_arguments(Arguments *arguments, Job *job) {
    for (int id; (id = arguments_next(arguments)) != OPTION_END;)
        if (id == CLEAR)
            job->clears = true;
        else if (id == TEST)
            job->is_test = true;
        else if (id == SAVE_DIR)
            job->folder = arguments->value;
        else if (id == OPTION_BAD || !arguments_int(arguments, 1, INT32_MAX, &job->version))
            return EXIT_USAGE;
    job->game = arguments->operand_count ? arguments->operands[0] : NULL;
    if (job->version && job->clears)
        return usage_error(arguments, "use either --restore or --clear");
    if (job->folder && job->is_test)
        return usage_error(arguments, "use either --test or --save-dir");
    if (arguments->operand_count > 1 ||
        (!job->game && (job->version || (job->clears && !job->is_test))))
        return usage_error(arguments, "name one cart, id or save file");
    return EXIT_OK;
}

static int run(Arguments *arguments) {
    Job job = {0};
    int code = read_arguments(arguments, &job);
    if (code != EXIT_OK)
        return code;
    Report report = {0};
    char *data_folder = job.folder ? NULL : user_make_data_folder(&report), *folder = NULL;
    if (data_folder)
        job.folder = folder = text_printf("%s%s", data_folder,
                                          job.is_test ? TEST_SAVES_FOLDER_NAME : SAVES_FOLDER_NAME);
    if (job.folder)
        do_job(&job, &report);
    free(folder);
    free(data_folder);
    return command_finish(&report, false);
}

const Command COMMAND_SAVES = {
    "saves", "[GAME]",
    "List saved games, bring back an earlier version of one, or clear it.\n"
    "GAME is a cart, its id, or a save file's name. With one, its earlier versions are listed.",
    OPTIONS, run};
