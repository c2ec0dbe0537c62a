#include "run/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/path.h"

enum { HELP_COLUMN = 24 };

static const CommandOption *find_option(const Command *command, int id) {
    for (const CommandOption *option = command->options; option && option->name; option++)
        if (option->id == id)
            return option;
    return NULL;
}

/* Any other value is a path, or has no backslash to lose. */
static bool takes_free_text(const CommandOption *option) {
    return span_is(span_of(option->value), "TEXT") || span_is(span_of(option->value), "NAME");
}

int arguments_next(Arguments *arguments) {
    OptionRead read =
        options_read_next(arguments->command->options, arguments->count, arguments->words);
    if (read.id == OPTION_END) {
        arguments->operands = arguments->words + read.next_word;
        arguments->operand_count = arguments->count - read.next_word;
        for (int i = 0; i < arguments->operand_count; i++)
            path_from_host(arguments->operands[i]);
        return OPTION_END;
    }
    const CommandOption *option = arguments->option = find_option(arguments->command, read.id);
    arguments->value = read.value;
    if (option && option->value && !takes_free_text(option))
        path_from_host(read.value);
    if (option)
        return read.id;

    const CommandOption *meant = find_option(arguments->command, read.bad_id);
    if (meant && meant->value)
        usage_error(arguments, "--%s needs a value (%s)", meant->name, meant->value);
    else if (meant)
        usage_error(arguments, "--%s takes no value", meant->name);
    else if (read.bad_id)
        usage_error(arguments, "there is no option -%c", read.bad_id);
    else
        usage_error(arguments, "there is no option %s", arguments->words[read.next_word - 1]);
    return OPTION_BAD;
}

bool arguments_int(Arguments *arguments, int64_t low, int64_t high, int64_t *value) {
    if (span_to_int(span_of(arguments->value), value) && *value >= low && *value <= high)
        return true;
    usage_error(arguments, "--%s is '%s'; use a whole number from %lld to %lld",
                arguments->option->name, arguments->value, (long long)low, (long long)high);
    return false;
}

bool arguments_double(Arguments *arguments, double low, double high, double *value) {
    if (span_to_double(span_of(arguments->value), value) && *value >= low && *value <= high)
        return true;
    usage_error(arguments, "--%s is '%s'; use a number from %g to %g", arguments->option->name,
                arguments->value, low, high);
    return false;
}

static char *typed_name(const Command *command) {
    return text_printf("%s%s", command->operands ? "sprat " : "", command->name);
}

int usage_error(const Arguments *arguments, const char *format, ...) {
    char *name = typed_name(arguments->command);
    Buffer message = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&message, format, values);
    va_end(values);
    terminal_printf(stderr, "%s: %s\nSee '%s --help'.\n", name, message.data, name);
    free(name);
    buffer_free(&message);
    return EXIT_USAGE;
}

int command_finish(Report *report, bool with_warnings) {
    if (!with_warnings)
        buffer_truncate(&report->warnings, 0);
    terminal_print_report(report);
    int code = report->error_count ? EXIT_FAULT : EXIT_OK;
    report_free(report);
    return code;
}

void command_print_help(const Command *command) {
    char *name = typed_name(command);
    terminal_printf(stdout, "usage: %s%s%s%s\n\n%s\n", name, command->operands ? " " : "",
                    command->operands ? command->operands : "",
                    command->options ? " [OPTIONS]" : "", command->summary);
    free(name);
    if (command->options)
        putchar('\n');
    for (const CommandOption *option = command->options; option && option->name; option++) {
        int width = printf("  ");
        if (option->id < OPTION_ID_FIRST)
            width += printf("-%c, ", option->id);
        width += printf("--%s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", option->help);
    }
}

bool word_asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool command_prints_help(const Command *command, int count, char **words) {
    for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++)
        if (word_asks_for_help(words[i])) {
            command_print_help(command);
            return true;
        }
    return false;
}

int command_flush(int code) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;
    fputs("sprat: cannot write to standard output; what it holds is incomplete\n", stderr);
    return code == EXIT_OK ? EXIT_FAULT : code;
}
