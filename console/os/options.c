#include "os/options.h"

#include <assert.h>
#include <getopt.h>
#include <stddef.h>

enum { OPTIONS_MAX = 32 };

OptionRead options_read_next(const CommandOption *options, int count, char **words) {
    struct option longs[OPTIONS_MAX + 1] = {{0}};
    char shorts[2 * OPTIONS_MAX + 2] = ":";
    size_t long_count = 0, short_size = 1;
    for (const CommandOption *o = options; o && o->name; o++) {
        assert(long_count < OPTIONS_MAX);
        longs[long_count++] =
            (struct option){o->name, o->value ? required_argument : no_argument, NULL, o->id};
        if (o->id < OPTION_ID_FIRST) {
            shorts[short_size++] = (char)o->id;
            if (o->value)
                shorts[short_size++] = ':';
        }
    }
    int id = getopt_long(count, words, shorts, longs, NULL);
    return (OptionRead){id == '?' || id == ':' ? OPTION_BAD : id, optarg, optopt, optind};
}
