#include "level_file.h"

#include "play.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the order of Mechanic's bits and of Species. */
static const char *const mechanics[] = {"drop", "regrip", "break", "claws",  "cut",  "kill",
                                        "swim", "eat",    "ink",   "absorb", "flow", NULL};
static const char *const counted[] = {"fish", "crab", "patrol", "squid", NULL};

typedef struct {
    Level *level;
    int row;
    bool lowered[SPONGE];
} Reader;

const char *mechanic_name(unsigned mechanic) {
    return mechanics[__builtin_ctz(mechanic)];
}

static int find_word(const char *const *words, const char *word) {
    for (int i = 0; word && words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

static int find_letter(const char *letters, int letter) {
    const char *found = strchr(letters, letter);
    return found ? (int)(found - letters) : -1;
}

static const char *read_creature(Reader *reader, int tile, char letter) {
    World *world = &reader->level->start;
    int heading = find_letter("n)u(", letter);
    int species =
        heading >= 0 ? PATROL : find_letter("fc sg", letter == 'P' ? 'f' : tolower(letter));
    if (species < 0 || letter == ' ' || letter == 'G')
        return "unknown tile";
    if (creature_at(world, tile) >= 0)
        return NULL;
    if (world->count == CREATURES_MAX)
        return "too many creatures";
    world->creatures[world->count++] = (Creature){.tile = tile,
                                                  .species = species,
                                                  .heading = heading < 0 ? 0 : heading,
                                                  .big = isupper(letter) != 0};
    if (species != SPONGE && !reader->lowered[species])
        world->wanted[species]++;
    return NULL;
}

static const char *read_tile(Reader *reader, int tile, char letter) {
    Level *level = reader->level;
    int flow = find_letter("^>v<", letter);
    if (letter != '#')
        set_add(letter == 'J' ? &level->jellyfish : &level->water, tile);
    if (flow >= 0) {
        set_add(&level->flows, tile);
        level->flow_direction[tile] = flow;
    } else if (letter == 'H') {
        level->home = tile;
    } else if (letter == '%') {
        set_add(&level->start.debris, tile);
    } else if (letter == '!') {
        set_add(&level->start.stingers, tile);
    } else if (letter == '~') {
        set_add(&level->start.ink, tile);
    } else if (!strchr(".#J", letter)) {
        return read_creature(reader, tile, letter);
    }
    return NULL;
}

static const char *read_row(Reader *reader, const char *row) {
    if (strlen(row) > COLUMNS || reader->row == ROWS)
        return "the board is too big";
    const char *fault = NULL;
    for (int x = 0; row[x] && !fault; x++)
        fault = read_tile(reader, reader->row * COLUMNS + x, row[x]);
    reader->row++;
    return fault;
}

static const char *read_key(Reader *reader, const char *key, char *value) {
    Level *level = reader->level;
    if (strcmp(key, "line") == 0) {
        level->spool = (int)strtol(value, NULL, 10);
        return level->spool < 1 || level->spool > SPOOL_MAX ? "the line is out of range" : NULL;
    }
    if (strcmp(key, "goal") == 0) {
        int species = find_word(counted, strtok(value, " "));
        const char *number = strtok(NULL, " ");
        if (species < 0 || !number)
            return "a goal is a species and a number";
        reader->lowered[species] = true;
        level->start.wanted[species] = strtol(number, NULL, 10);
    } else if (strcmp(key, "feature") == 0) {
        for (char *word = strtok(value, " "); word; word = strtok(NULL, " ")) {
            int bit = find_word(mechanics, word);
            if (bit < 0)
                return "unknown feature";
            level->featured |= 1U << bit;
        }
    } else if (strcmp(key, "solution") == 0) {
        size_t length = 0;
        for (; *value && length + 1 < SOLUTION_MAX; value++)
            if (*value != ' ')
                level->solution[length++] = *value;
        level->solution[length] = '\0';
        return *value ? "the solution is too long" : NULL;
    } else if (strcmp(key, "teaches") == 0) {
        level->teaches = true;
    }
    return NULL;
}

/* Reads a line with any ending, as its words parted by single spaces. False at the file's end. */
static bool read_words(FILE *file, char *text, size_t size) {
    size_t length = 0;
    int letter = getc(file);
    if (letter == EOF)
        return false;
    for (; letter != EOF && letter != '\n' && letter != '\r'; letter = getc(file))
        if (length + 2 < size && (!isspace(letter) || (length > 0 && text[length - 1] != ' ')))
            text[length++] = (char)(isspace(letter) ? ' ' : letter);
    if (letter == '\r' && (letter = getc(file)) != '\n')
        ungetc(letter, file);
    text[length] = '\0';
    return true;
}

/* Cuts off a byte order mark, a comment and the space before it. */
static char *tidy(char *text) {
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3 + (text[3] == ' ');
    const char *comment = strncmp(text, "--", 2) == 0 ? text : strstr(text, " --");
    size_t length = comment ? (size_t)(comment - text) : strlen(text);
    text[length - (length > 0 && text[length - 1] == ' ')] = '\0';
    return text;
}

int read_levels(const char *path, Level *levels, int capacity) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return -1;
    }
    Reader reader = {0};
    char buffer[2 * SOLUTION_MAX] = "";
    const char *fault = NULL;
    int count = 0, number = 0;
    while (!fault && read_words(file, buffer, sizeof buffer)) {
        char *text = tidy(buffer), *value = text + strcspn(text, " ");
        number++;
        if (*value)
            *value++ = '\0';
        bool bonus = strcmp(text, "bonus") == 0, begins = bonus || strcmp(text, "level") == 0;
        if (begins && count == capacity) {
            fault = "too many levels";
        } else if (begins) {
            reader = (Reader){.level = &levels[count++]};
            *reader.level = (Level){.file_line = number, .bonus = bonus, .spool = SPOOL_MAX};
            snprintf(reader.level->name, TEXT_MAX, "%s", value);
        } else if (*text && !reader.level) {
            fault = "expected 'level NAME'";
        } else if (*text) {
            fault = *value ? read_key(&reader, text, value) : read_row(&reader, text);
        }
    }
    fclose(file);
    if (fault)
        fprintf(stderr, "%s:%d: %s\n", path, number, fault);
    return fault ? -1 : count;
}
