#include <limits.h>

#include "audio/mixer/bus.h"
#include "audio/song/timing.h"
#include "base/choices.h"
#include "script/api/audio_args.h"
#include "script/api/numbered.h"

static void send(lua_State *L, MixerCommand command) {
    MixerLink *link = link_of(L);
    if (link->command_count == MIXER_COMMANDS_MAX)
        luaL_error(L, "this frame passes the limit of %d changes to the sound", MIXER_COMMANDS_MAX);
    link->commands[link->command_count++] = command;
}

/* A setting that is changed over and over in one frame takes one command. */
static void send_setting(lua_State *L, MixerCommand command) {
    MixerLink *link = link_of(L);
    const MixerCommand *last =
        link->command_count ? &link->commands[link->command_count - 1] : NULL;
    if (last && last->action == command.action && last->group == command.group &&
        last->channel == command.channel && (last->seconds > 0 || !(command.seconds > 0)))
        link->command_count--;
    send(L, command);
}

/* A replay's status may have been edited, so its indices are checked here. */
static const Sound *sound_at(lua_State *L, int index) {
    const SoundBank *bank = context_of(L)->sounds;
    return index >= 0 && (size_t)index < bank->count ? &bank->sounds[index] : NULL;
}

static const Sound *current_song(lua_State *L) {
    return sound_at(L, link_of(L)->status.song - 1);
}

static MixerCommand read_play(lua_State *L, MixerAction action, const char *const *keys) {
    const Sound *sound = arg_sound(L, 1);
    int usual = action == MIXER_PLAY_SONG ? GROUP_MUSIC : GROUP_SFX;
    MixerCommand command = {.action = action,
                            .sound = sound->index,
                            .group = sound->group == GROUP_NONE ? usual : sound->group};
    arg_options(L, 2, keys, &command);
    return command;
}

static double loudness(const MixerLink *link, const PlayControls *controls) {
    double near =
        isnan(controls->x) ? 1 : listener_place(link->listener, controls->x, controls->y).gain;
    return near * (isnan(controls->volume) ? 1 : controls->volume);
}

/* This frame's last start of the sound, unless it has been stopped since. */
static MixerCommand *find_twin(MixerLink *link, const MixerCommand *play) {
    MixerCommand *twin = NULL;
    for (MixerCommand *old = link->commands; old < link->commands + link->command_count; old++)
        if (old->action == MIXER_PLAY_SOUND && old->sound == play->sound)
            twin = old;
        else if (twin && ((old->action == MIXER_STOP_SOUND && old->handle == twin->handle) ||
                          (old->action == MIXER_STOP_GROUP &&
                           (old->group == twin->group || old->group == GROUP_MASTER))))
            twin = NULL;
    return twin;
}

/* Lua takes a name such as "1e3" for a number. */
static bool is_numbered(lua_State *L) {
    return lua_isnumber(L, 1) &&
           (lua_type(L, 1) == LUA_TNUMBER || bank_find(context_of(L)->sounds, arg_span(L, 1)) < 0);
}

static int api_sfx(lua_State *L) {
    static const char *const keys[] = {"volume", "pan",  "pitch", "x",       "y",
                                       "fade",   "loop", "group", "variant", NULL};
    if (is_numbered(L))
        return numbered_call_sfx(L);
    if (lua_isnoneornil(L, 1))
        return 0;
    MixerLink *link = link_of(L);
    MixerCommand command = read_play(L, MIXER_PLAY_SOUND, keys), *twin = find_twin(link, &command);
    if (twin) {
        command.handle = twin->handle;
        if (loudness(link, &command.controls) > loudness(link, &twin->controls))
            *twin = command;
    } else {
        command.handle = link->last_handle = link->last_handle % (INT_MAX - 1) + 1;
        send(L, command);
    }
    lua_pushinteger(L, command.handle);
    return 1;
}

static int api_music(lua_State *L) {
    static const char *const keys[] = {"fade", "sync", "volume", "loop", "group", NULL};
    MixerStatus *status = &link_of(L)->status;
    MixerCommand command = {.action = MIXER_STOP_SONG};
    bool by_number = is_numbered(L);
    if (by_number && (arg_int(L, 1) >= 0 || status->numbered.has_music))
        numbered_call_music(L);
    /* Calls on numbered music have no limit, so a cart without named songs sends nothing more. */
    if (by_number && (arg_int(L, 1) >= 0 || !context_of(L)->sounds->count))
        return 0;
    if (!lua_isnoneornil(L, 1) && !by_number)
        command = read_play(L, MIXER_PLAY_SONG, keys);
    else
        arg_options(L, 2, (const char *const[]){"fade", NULL}, &command);

    int song = command.action == MIXER_PLAY_SONG ? command.sound + 1 : 0;
    if (song && song == status->song)
        return 0;
    send(L, command);
    link_of(L)->song_group = command.group;
    status->song = song;
    status->row = command.sync ? status->row : 0;
    return 0;
}

/* Returns 0 for nil, and for a sound that has ended or been stopped. */
static int arg_live_handle(lua_State *L) {
    const MixerLink *link = link_of(L);
    lua_Integer handle = luaL_optinteger(L, 1, 0);
    bool live = false;
    for (int i = 0; i < link->status.handle_count; i++)
        live |= link->status.handles[i] == handle;
    for (const MixerCommand *sent = link->commands; sent < link->commands + link->command_count;
         sent++)
        if (sent->handle == handle && sent->action != MIXER_SET_SOUND)
            live = sent->action == MIXER_PLAY_SOUND;
    return live ? (int)handle : 0;
}

static int api_playing(lua_State *L) {
    lua_pushboolean(L, arg_live_handle(L));
    return 1;
}

static int api_set(lua_State *L) {
    static const char *const keys[] = {"volume", "pan", "pitch", "x", "y", "fade", NULL};
    MixerCommand command = {.action = MIXER_SET_SOUND, .handle = arg_live_handle(L)};
    luaL_checktype(L, 2, LUA_TTABLE);
    arg_options(L, 2, keys, &command);
    if (command.handle)
        send(L, command);
    return 0;
}

static int api_stop(lua_State *L) {
    MixerCommand command = {.action = MIXER_STOP_GROUP, .seconds = arg_seconds(L, 2)};
    if (lua_type(L, 1) == LUA_TSTRING) {
        command.group = arg_group(L, 1);
        send(L, command);
        MixerStatus *status = &link_of(L)->status;
        if (command.group == link_of(L)->song_group || command.group == GROUP_MASTER)
            status->song = 0;
    } else if ((command.handle = arg_live_handle(L))) {
        command.action = MIXER_STOP_SOUND;
        send(L, command);
    }
    return 0;
}

static int api_group(lua_State *L) {
    Span name = arg_span(L, 1);
    luaL_argcheck(L,
                  name.size && name.size < SONG_NAME_SIZE && span_of(name.data).size == name.size &&
                      span_utf8_size(name) == name.size,
                  1, "a name is 1 to 47 bytes of text");
    if (find_group(L, name) >= 0)
        return 0;
    for (int group = context_of(L)->sounds->group_count; group < GROUPS_MAX; group++)
        if (!link_of(L)->own_groups[group][0]) {
            song_name_set(link_of(L)->own_groups[group], name);
            return 0;
        }
    return luaL_error(L, "with '%s' the cart passes the limit of %d groups", name.data, GROUPS_MAX);
}

static void set_group(lua_State *L, MixerAction action, float value) {
    send_setting(L, (MixerCommand){.action = action,
                                   .group = arg_group(L, 1),
                                   .value = value,
                                   .seconds = arg_seconds(L, 3)});
}

static int api_volume(lua_State *L) {
    MixerLink *link = link_of(L);
    int group = arg_group(L, 1);
    if (!lua_isnoneornil(L, 2)) {
        set_group(L, MIXER_SET_VOLUME, arg_range(L, 2, 0, 1));
        link->volumes[group] = fmin(fmax(lua_tonumber(L, 2), 0), 1);
        link->has_volume[group] = true;
    }
    push_number(L, link->has_volume[group] ? link->volumes[group] : 1);
    return 1;
}

static int api_pause(lua_State *L) {
    set_group(L, MIXER_PAUSE, 0);
    return 0;
}

static int api_resume(lua_State *L) {
    set_group(L, MIXER_RESUME, 0);
    return 0;
}

static int api_lowpass(lua_State *L) {
    set_group(L, MIXER_SET_LOWPASS,
              lua_toboolean(L, 2) ? arg_range(L, 2, 20, LOWPASS_OPEN_HZ) : LOWPASS_OPEN_HZ);
    return 0;
}

static int api_reverb(lua_State *L) {
    if (!lua_isnoneornil(L, 4))
        set_group(L, MIXER_SET_DECAY, arg_range(L, 4, 0.2, 20));
    set_group(L, MIXER_SET_REVERB, arg_range(L, 2, 0, 1));
    return 0;
}

static int api_listener(lua_State *L) {
    Listener listener = {arg_range(L, 1, -1e9, 1e9), arg_range(L, 2, -1e9, 1e9), 128, 128, 0};
    if (!lua_isnoneornil(L, 3)) {
        listener.width = arg_range(L, 3, 1, 1e9);
        listener.height = arg_range(L, 4, 1, 1e9);
    }
    listener.range = lua_isnoneornil(L, 5) ? listener.width : arg_range(L, 5, 0, 1e9);
    link_of(L)->listener = listener;
    return 0;
}

/* Returns -1 for a name when no song is playing. */
static int arg_channel(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING) {
        lua_Integer number = luaL_checkinteger(L, 1);
        luaL_argcheck(L, number >= 1 && number <= SONG_CHANNELS, 1, "the channels are 1 to 4");
        return (int)number - 1;
    }
    const Sound *sound = current_song(L);
    if (!sound || !sound->song)
        return -1;
    Choices choices = {.word = arg_span(L, 1)};
    for (int c = 0; c < SONG_CHANNELS; c++) {
        const char *name = sound->song->channel_names[c];
        if (name[0] && span_is(choices.word, name))
            return c;
        if (name[0])
            choices_add(&choices, name);
    }
    return luaL_error(L, "'%s' has no channel called '%s'; %s", sound->name, choices.word.data,
                      choices.count ? choices_advice(&choices).text
                                    : "use 1 to 4, or give the song 'channel_names'");
}

static int api_layer(lua_State *L) {
    MixerCommand command = {.action = MIXER_SET_LAYER, .channel = arg_channel(L)};
    command.value = arg_range(L, 2, 0, 1);
    command.seconds = arg_seconds(L, 3);
    if (command.channel >= 0)
        send_setting(L, command);
    return 0;
}

static int api_finish(lua_State *L) {
    send_setting(L, (MixerCommand){.action = MIXER_FINISH_SONG});
    return 0;
}

static int api_song(lua_State *L) {
    lua_pushstring(L, current_song(L) ? current_song(L)->name : NULL);
    return 1;
}

static int api_position(lua_State *L) {
    const Song *song = current_song(L) ? current_song(L)->song : NULL;
    size_t row = (size_t)link_of(L)->status.row;
    for (size_t place = 0; song && place < song_place_count(song); place++) {
        const Pattern *pattern = song_pattern_at(song, 0, place);
        if (row < pattern->row_count) {
            push_number(L, song_beats_before(song, link_of(L)->status.row));
            lua_pushstring(L, pattern->name);
            lua_pushinteger(L, (lua_Integer)row + 1);
            return 3;
        }
        row -= pattern->row_count;
    }
    lua_pushnil(L);
    return 1;
}

static const char *cue_name(lua_State *L, Cue cue) {
    const Song *song = sound_at(L, cue.sound) ? sound_at(L, cue.sound)->song : NULL;
    return song && (size_t)cue.name < song->cue_count ? song->cues[cue.name] : "";
}

static int api_cue(lua_State *L) {
    const CueList *list = &link_of(L)->cues;
    Span name = arg_span(L, 1);
    bool found = false;
    for (int i = 0; i < list->count; i++)
        found |= span_equal(name, span_of(cue_name(L, list->cues[i])));
    lua_pushboolean(L, found);
    return 1;
}

static int api_cues(lua_State *L) {
    const CueList *list = &link_of(L)->cues;
    lua_createtable(L, list->count, 0);
    for (int i = 0; i < list->count; i++) {
        lua_pushstring(L, cue_name(L, list->cues[i]));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

const ApiGroup API_AUDIO = {
    "Sound",
    "A cart plays the `.sfx` and `.song` files and the recordings that it includes, by their "
    "names without the ending. Times are in seconds. The groups are `\"music\"`, `\"sfx\"`, "
    "`\"ui\"`, any of your own, and `\"master\"` over them all. [The mixer](mixer.md) has the "
    "rules.",
    (const ApiFunction[]){
        {"sfx", api_sfx,
         "name: string|integer, options?: table|integer, offset?: integer, length?: integer",
         "handle: integer?",
         "Plays a sound. The options are `volume` (0 to 4), `pan` (-1 to 1), `pitch` (semitones), "
         "`x` and `y` (a place, heard from the listener), `fade` (the time to fade in), `loop`, "
         "`group` and `variant` (from 1). A sound started twice in a frame plays once. "
         "`sfx(number, channel, offset, length)` plays a [numbered sound](pico8-sound.md) and "
         "returns its channel. `sfx(-1)` stops those alone; `audio.stop(\"sfx\")` stops named "
         "ones.",
         "sfx(\"splash\", {volume = 0.8, pitch = -2, x = 100, y = 64})"},
        {"music", api_music, "name?: string|integer, options?: table|number, channels?: integer",
         "",
         "Plays a song in place of the one before; asking for the one that is playing does "
         "nothing. The options are `fade` (the time to crossfade), `sync` (start at the row that "
         "the last song has reached), `volume`, `loop` and `group`. With no name it stops, over "
         "`fade`, and so does -1. A number for the options is the fade in milliseconds; "
         "`music(pattern, milliseconds, channels)` "
         "plays [numbered music](pico8-sound.md).",
         "music(\"theme\")\nfunction _update()\n"
         "  if btnp(5) then music(\"boss\", {fade = 1.2}) end\nend"},
        {"audio.set", api_set, "handle: integer|nil, options: table", "",
         "Changes a playing sound's `volume`, `pan`, `pitch`, or `x` and `y`, over the time "
         "`fade`. It does nothing to a sound that has ended.",
         "local engine = sfx(\"splash\", {loop = true})\naudio.set(engine, {pitch = 7, fade = 2})"},
        {"audio.stop", api_stop, "target: integer|string|nil, seconds?: number", "",
         "Stops the sound with that handle, or everything in that group. It fades over `seconds`, "
         "or else the file's `release_ms`. `nil` stops nothing.",
         "local rain = sfx(\"splash\", {loop = true})\naudio.stop(rain, 0.5)"},
        {"audio.playing", api_playing, "handle: integer|nil", "playing: boolean",
         "Whether the sound has yet to end or be stopped.",
         "local splash\nfunction _update()\n"
         "  if not audio.playing(splash) then splash = sfx(\"splash\") end\nend"},
        {"audio.song", api_song, "", "name: string?", "The song that is playing, or `nil`.",
         "music(\"theme\")\nprint(audio.song())"},
        {"audio.finish", api_finish, "", "",
         "Lets the song play to the end of its loop and go on into its ending, which is what "
         "follows `loop_after`. A song without one stops there.",
         "music(\"theme\")\nfunction _update()\n  if btnp(5) then audio.finish() end\nend"},
        {"audio.position", api_position, "", "beat: number?, pattern: string?, row: integer?",
         "Where the song is: the beats from the top of its order to this row, the pattern's name, "
         "and the row in it from 1. It gives `nil` without a song, or for a recording that stands "
         "in for none.",
         "music(\"theme\")\nfunction _draw()\n  cls()\n"
         "  circfill(64, 64, 12 - audio.position() % 1 * 6, 8)\nend"},
        {"audio.cue", api_cue, "name: string", "sounded: boolean",
         "True for the one update in which a row marked `cue NAME` sounds, in the song or in any "
         "sound.",
         "music(\"theme\")\nfunction _draw() cls(audio.cue(\"flash\") and 7 or 1) end"},
        {"audio.cues", api_cues, "", "names: string[]", "All of this update's cues.",
         "music(\"theme\")\nfunction _update()\n  for name in all(audio.cues()) do print(name) "
         "end\n"
         "end"},
        {"audio.layer", api_layer, "channel: integer|string, volume: number, seconds?: number", "",
         "Fades one of the song's channels, by its number from 1 or its name, to a volume from 0 "
         "to 1. A silent channel stays in step. Each song starts with all at 1.",
         "music(\"theme\")\naudio.layer(\"drums\", 0)\naudio.layer(\"drums\", 1, 4)"},
        {"audio.volume", api_volume, "group: string, volume?: number, seconds?: number",
         "volume: number",
         "Fades a group to a volume from 0 to 1, and returns the volume that it was last given.",
         "audio.volume(\"music\", 0.4, 1.5)"},
        {"audio.pause", api_pause, "group: string", "",
         "Holds a group's sounds where they are. Any that are started in it wait too.",
         "audio.pause(\"sfx\")"},
        {"audio.resume", api_resume, "group: string", "", "Lets a paused group carry on.",
         "audio.resume(\"sfx\")"},
        {"audio.lowpass", api_lowpass, "group: string, hz?: number, seconds?: number", "",
         "Muffles a group above a frequency from 20 to 20000 Hz. `nil` opens it again.",
         "audio.lowpass(\"music\", 600, 0.5)"},
        {"audio.reverb", api_reverb,
         "group: string, amount: number, seconds?: number, decay?: number", "",
         "Puts a group in a room, by an amount from 0 to 1. `decay` is how long the room rings, "
         "from 0.2 to 20; it starts at 1.8.",
         "audio.reverb(\"sfx\", 0.5, 1, 4)"},
        {"audio.listener", api_listener,
         "x: number, y: number, width?: number, height?: number, range?: number", "",
         "Sets the rectangle in which sounds with a place are at full volume; it starts as the "
         "screen, 128 by 128. They fade to nothing `range` outside it, by default its width, and "
         "pan with their distance from its middle.",
         "camera(256, 0)\naudio.listener(256, 0)"},
        {"audio.group", api_group, "name: string", "",
         "Adds a group, unless there is one of that name. A `group:` line in a sound's file does "
         "the same.",
         "audio.group(\"voices\")\nsfx(\"splash\", {group = \"voices\"})"},
        {0},
    },
};
