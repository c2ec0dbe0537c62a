#include "script/api/numbered.h"

#include "audio/numbered/notes.h"
#include "base/maths.h"

enum { PCM_CHANNEL = 0x808, PCM_WANTED = 512, FIRST_SPARE_SOUND = 60 };

static ClassicData *data_of(lua_State *L) {
    return (ClassicData *)(machine_of(L)->ram + RAM_MUSIC);
}

static ClassicDesk desk_of(lua_State *L) {
    MixerLink *link = &machine_of(L)->audio;
    return (ClassicDesk){&link->classic, &link->status.classic, data_of(L)};
}

int classic_call_sfx(lua_State *L) {
    int channel = lua_isnumber(L, 2) ? arg_int(L, 2) : -1;
    lua_pushinteger(L,
                    classic_sfx(desk_of(L), arg_int(L, 1), channel, arg_int(L, 3), arg_int(L, 4)));
    return 1;
}

int classic_call_music(lua_State *L) {
    classic_music(desk_of(L), arg_int(L, 1), arg_int(L, 2), arg_int(L, 3));
    return 0;
}

int classic_call_serial(lua_State *L) {
    int address = arg_int(L, 2) & (RAM_SIZE - 1);
    int count = arg_int(L, 1) == PCM_CHANNEL ? int_clamp(arg_int(L, 3), 0, RAM_SIZE - address) : 0;
    if (count)
        classic_pcm(desk_of(L), machine_of(L)->ram + address, count);
    lua_pushinteger(L, count);
    return 1;
}

bool classic_push_stat(lua_State *L, int id) {
    const ClassicStatus *status = desk_of(L).status;
    /* 16 to 26 are older names for 46 to 56. */
    id += id >= 16 && id <= 26 ? 30 : 0;
    if (id >= 46 && id <= 53) {
        const ClassicChannelStatus *channel = &status->channels[(id - 46) % CLASSIC_CHANNELS];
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

void classic_play_notes(lua_State *L, Span notes) {
    ClassicDesk desk = desk_of(L);
    uint64_t playing = 0;
    for (int c = 0; c < CLASSIC_CHANNELS; c++)
        playing |= (uint64_t)desk.status->channels[c].is_on << desk.status->channels[c].sound;
    int spare = CLASSIC_COUNT - 1;
    while (spare > FIRST_SPARE_SOUND && playing >> spare & 1)
        spare--;
    classic_sfx(desk, classic_notes_read(notes, data_of(L), spare), -1, 0, 0);
}
