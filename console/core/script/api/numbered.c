#include "script/api/numbered.h"

#include "audio/numbered/notes.h"
#include "base/maths.h"

enum { PCM_CHANNEL = 0x808, PCM_WANTED = 512, FIRST_SPARE_SOUND = 60 };

static NumberedData *data_of(lua_State *L) {
    return (NumberedData *)(machine_of(L)->ram + RAM_MUSIC);
}

static NumberedCaller desk_of(lua_State *L) {
    MixerLink *link = &machine_of(L)->audio;
    return (NumberedCaller){&link->numbered, &link->status.numbered, data_of(L)};
}

int numbered_call_sfx(lua_State *L) {
    int channel = lua_isnumber(L, 2) ? arg_int(L, 2) : -1;
    lua_pushinteger(L,
                    numbered_sfx(desk_of(L), arg_int(L, 1), channel, arg_int(L, 3), arg_int(L, 4)));
    return 1;
}

int numbered_call_music(lua_State *L) {
    numbered_music(desk_of(L), arg_int(L, 1), arg_int(L, 2), arg_int(L, 3));
    return 0;
}

int numbered_call_serial(lua_State *L) {
    int address = arg_int(L, 2) & (RAM_SIZE - 1);
    int count = arg_int(L, 1) == PCM_CHANNEL ? int_clamp(arg_int(L, 3), 0, RAM_SIZE - address) : 0;
    if (count)
        numbered_pcm(desk_of(L), machine_of(L)->ram + address, count);
    lua_pushinteger(L, count);
    return 1;
}

bool numbered_push_stat(lua_State *L, int id) {
    const NumberedStatus *status = desk_of(L).status;
    /* 16 to 26 are older names for 46 to 56. */
    id += id >= 16 && id <= 26 ? 30 : 0;
    if (id >= 46 && id <= 53) {
        const NumberedChannelStatus *channel = &status->channels[(id - 46) % NUMBERED_CHANNELS];
        lua_pushinteger(L, !channel->is_on ? -1 : id < 50 ? channel->sound : (int16_t)channel->row);
    } else if (id >= 54 && id <= 56) {
        int values[] = {status->pattern, status->patterns_played, status->pattern_ticks};
        lua_pushinteger(L, status->has_music ? (int16_t)values[id - 54] : id == 54 ? -1 : 0);
    } else if (id == 57) {
        lua_pushboolean(L, status->has_music);
    } else if (id == 108 || id == 109 || id == 111) {
        lua_pushinteger(L, id == 108 ? status->pcm_waiting : PCM_WANTED);
    } else {
        return false;
    }
    return true;
}

void numbered_play_notes(lua_State *L, Span notes) {
    NumberedCaller caller = desk_of(L);
    uint64_t playing = 0;
    for (int c = 0; c < NUMBERED_CHANNELS; c++)
        playing |= (uint64_t)caller.status->channels[c].is_on << caller.status->channels[c].sound;
    int spare = NUMBERED_COUNT - 1;
    while (spare > FIRST_SPARE_SOUND && playing >> spare & 1)
        spare--;
    numbered_sfx(caller, numbered_notes_read(notes, data_of(L), spare), -1, 0, 0);
}
