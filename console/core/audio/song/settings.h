/* The `key: value` settings of a sound file, a pattern and an instrument, listed once as data. A
   setting's place in its table is its place in the owner's `setting_lines`. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

typedef enum SettingKind {
    SETTING_NUMBER,  /* double */
    SETTING_WHOLE,   /* int. This or a double is not given if it is 0 and that is out of range */
    SETTING_CHOICE,  /* int: an index into `choices` */
    SETTING_NAME,    /* SongName */
    SETTING_NUMBERS, /* a double for each channel */
    SETTING_NAMES,   /* a SongName for each channel */
    SETTING_CYCLE,
    SETTING_STEPS, /* Steps, of numbers in the range or of `choices` */
    SETTING_CHORD, /* CellEffect: an arpeggio */
    SETTING_METRE,
    SETTING_KEY,
    SETTING_LOOP,  /* int: a whole number, or 0 for `none` */
    SETTING_ORDER, /* of the whole Song, whose patterns must be known */
} SettingKind;

typedef enum SettingScope { FOR_BOTH, FOR_SONGS, FOR_SOUNDS } SettingScope;

typedef struct Setting {
    const char *key;
    size_t offset; /* in the Song, Pattern or Instrument */
    SettingKind kind;
    SettingScope scope;
    double low, high;
    const char *const *choices;
    bool is_new; /* an instrument's, that version 1 of the format lacks */
} Setting;

/* Each ends with an entry whose key is NULL. */
extern const Setting SONG_SETTINGS[], PATTERN_SETTINGS[], INSTRUMENT_SETTINGS[];

/* Returns NULL if the table has no such key. */
const Setting *setting_find(const Setting *table, Span key);
/* The place of a key that the table has. */
int setting_index(const Setting *table, const char *key);
bool setting_applies(const Setting *setting, const Song *song);
bool setting_parse(const Setting *setting, void *owner, Span value, Where where, Report *report);
/* Appends the value alone, or nothing if it is not given. */
void setting_write(const Setting *setting, const void *owner, Buffer *out);
bool setting_is_same(const Setting *setting, const void *owner, const void *other);
/* Appends a line for each setting that is not at its default. */
void instrument_write_settings(const Instrument *instrument, Buffer *out);

/* Reads "90" or "60 over 8", which is what follows the word `tempo`, into that half of `change`. */
bool tempo_parse(Span text, Where where, TempoChange *change, Report *report);

/* Checks a word that names a pattern, instrument, cue, channel or group. */
bool song_name_check(Span name, const char *what, Where where, Report *report);
/* Returns the pattern's index, or -1. */
int song_find_pattern(const Song *song, Span name);
