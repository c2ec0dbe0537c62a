#include "run/command.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { OPTIONS_MAX = 32, HELP_COLUMN = 24 };

static const CommandOption *find_option(const Command *command, int id) {
    for (const CommandOption *option = command->options; option && option->name; option++)
        if (option->id == id)
            return option;
    return NULL;
}

static int call_getopt(const Arguments *arguments) {
    struct option longs[OPTIONS_MAX + 1] = {{0}};
    char shorts[2 * OPTIONS_MAX + 2] = ":";
    size_t long_count = 0, short_size = 1;
    for (const CommandOption *o = arguments->command->options; o && o->name; o++) {
        assert(long_count < OPTIONS_MAX);
        longs[long_count++] =
            (struct option){o->name, o->value ? required_argument : no_argument, NULL, o->id};
        if (o->id < OPTION_ID_FIRST) {
            shorts[short_size++] = (char)o->id;
            if (o->value)
                shorts[short_size++] = ':';
        }
    }
    return getopt_long(arguments->count, arguments->words, shorts, longs, NULL);
}

int arguments_next(Arguments *arguments) {
    int id = call_getopt(arguments);
    if (id == -1) {
        arguments->operands = arguments->words + optind;
        arguments->operand_count = arguments->count - optind;
        return OPTION_END;
    }
    arguments->value = optarg;
    arguments->option = find_option(arguments->command, id);
    if (arguments->option)
        return id;

    const CommandOption *meant = find_option(arguments->command, optopt);
    if (meant && meant->value)
        usage_error(arguments, "--%s needs a value (%s)", meant->name, meant->value);
    else if (meant)
        usage_error(arguments, "--%s takes no value", meant->name);
    else if (optopt)
        usage_error(arguments, "there is no option -%c", optopt);
    else
        usage_error(arguments, "there is no option %s", arguments->words[optind - 1]);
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

int usage_error(const Arguments *arguments, const char *format, ...) {
    const char *name = arguments->command->name;
    Buffer message = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&message, format, values);
    va_end(values);
    terminal_printf(stderr, "sprat %s: %s\nSee 'sprat %s --help'.\n", name, message.data, name);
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
    printf("usage: sprat %s %s%s\n\n%s\n", command->name, command->operands,
           command->options ? " [OPTIONS]" : "", command->summary);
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
