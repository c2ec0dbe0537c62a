/* The `key: value` settings of a sound file and of an instrument, listed once as data. A
   setting's place in its table is its place in the owner's `setting_lines`. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

typedef enum SettingKind {
    SETTING_NUMBER,  /* double */
    SETTING_WHOLE,   /* int */
    SETTING_CHOICE,  /* int: an index into `choices` */
    SETTING_NAME,    /* SongName */
    SETTING_NUMBERS, /* a double for each channel */
    SETTING_NAMES,   /* a SongName for each channel */
    SETTING_CYCLE,
    SETTING_KEY,
    SETTING_LOOP,  /* int: a whole number, or 0 for `none` */
    SETTING_ORDER, /* of the whole Song, whose patterns must be known */
} SettingKind;

typedef enum SettingScope { FOR_BOTH, FOR_SONGS, FOR_SOUNDS } SettingScope;

typedef struct Setting {
    const char *key;
    size_t offset; /* in the Song or Instrument */
    SettingKind kind;
    SettingScope scope;
    double low, high;
    const char *const *choices;
} Setting;

/* Each ends with an entry whose key is NULL. */
extern const Setting SONG_SETTINGS[], INSTRUMENT_SETTINGS[];

/* Returns NULL if the table has no such key. */
const Setting *setting_find(const Setting *table, Span key);
bool setting_applies(const Setting *setting, const Song *song);
bool setting_parse(const Setting *setting, void *owner, Span value, Where where, Report *report);
/* Appends the value alone. */
void setting_write(const Setting *setting, const void *owner, Buffer *out);

/* Checks a word that names a pattern, instrument, cue, channel or group. */
bool song_name_check(Span name, const char *what, Where where, Report *report);
/* Returns the pattern's index, or -1. */
int song_find_pattern(const Song *song, Span name);
