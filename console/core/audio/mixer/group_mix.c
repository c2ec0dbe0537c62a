#include "audio/mixer/group_mix.h"

#include <stddef.h>

#include "audio/song/cell.h"
#include "audio/song/settings.h"
#include "base/memory.h"

typedef struct GroupSetting {
    const char *name;
    size_t offset;
    double low, high;
} GroupSetting;

static const GroupSetting SETTINGS[] = {
    {"volume", offsetof(GroupMix, volume), 0, 1},
    {"reverb", offsetof(GroupMix, reverb), 0, 1},
    {"lowpass", offsetof(GroupMix, lowpass_hz), 20, LOWPASS_OPEN_HZ},
};

static double *value_in(GroupMix *mix, const GroupSetting *setting) {
    return (double *)((char *)mix + setting->offset);
}

/* People part such lists with commas, and put a colon after a name. */
static Span take_bare_word(Span *rest) {
    Span word = span_take_word(rest);
    word.size -= span_ends_with(word, ",") || span_ends_with(word, ":");
    return word;
}

bool group_mix_parse(Span text, Where where, NamedGroupMix *group, Report *report) {
    Span name = take_bare_word(&text);
    *group = (NamedGroupMix){.mix = GROUP_MIX_PLAIN, .line = where.line};
    if (!song_name_check(name, "a group", where, report))
        return false;
    song_name_set(group->name, name);
    for (Span key; (key = take_bare_word(&text)).size;) {
        const GroupSetting *setting = SETTINGS;
        while (setting < SETTINGS + COUNT_OF(SETTINGS) && !song_word_is(key, setting->name))
            setting++;
        if (setting == SETTINGS + COUNT_OF(SETTINGS))
            return report_error(report, where,
                                "a group has no '%.*s'; write one as in 'group: music volume 0.8 "
                                "reverb 0.3 lowpass 4000'",
                                SPAN_QUOTE(key));
        Span word = take_bare_word(&text);
        double *value = value_in(&group->mix, setting);
        if (!span_to_double(word, value) || *value < setting->low || *value > setting->high)
            return report_error(report, where, "the group's %s is '%.*s'; use %g to %g",
                                setting->name, SPAN_QUOTE(word), setting->low, setting->high);
    }
    return true;
}

void group_mix_write(const NamedGroupMix *group, Buffer *out) {
    GroupMix mix = group->mix, plain = GROUP_MIX_PLAIN;
    buffer_append_text(out, group->name);
    for (const GroupSetting *setting = SETTINGS; setting < SETTINGS + COUNT_OF(SETTINGS); setting++)
        if (*value_in(&mix, setting) != *value_in(&plain, setting))
            buffer_printf(out, " %s %g", setting->name, *value_in(&mix, setting));
}
