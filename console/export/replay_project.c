#include <math.h>
#include <stdlib.h>

#include "audio/mixer/tap.h"
#include "base/maths.h"
#include "base/memory.h"
#include "convert/daw/reaper.h"
#include "disk/storage.h"
#include "export/destinations.h"
#include "export/job.h"
#include "export/sound_log.h"
#include "session/session.h"

/* Music, loops, recordings and anything changed while it played cannot be told by an item's few
   settings. Those are printed as they sounded, with the silences left out of the file. A plain
   effect is an item on its dry file, so that one new file replaces every use of it. */

typedef struct Clip {
    int64_t start, end, offset; /* in frames; the offset is into a print */
    int variant;
    double gain, pan, semitones;
    bool is_cut;
} Clip;

typedef struct Lane {
    bool sounded, is_music, is_printed;
    Clip *clips;
    size_t clip_count;
    const char **paths; /* for each variant that sounded, or first for the print */
    ExportFile *print;
    StereoBlock block; /* the sum of its plays at `block_frame`, yet to be printed */
    int64_t block_frame;
} Lane;

/* A play that is sounding, and the clip that it is lengthening. */
typedef struct Follower {
    const PlayingSound *play;
    int64_t serial;
    size_t clip;
} Follower;

typedef struct Mockup {
    DiskStorage disk; /* for the carts that a cart loads */
    ExportOptions options;
    const char *replay_path;
    MockupGuard guard;
    Report *report;
    char *project_path, *media_name, *media_folder;
    const char *mix_path;
    Destinations files;

    const SoundBank *bank;
    SoundLog *log;
    int64_t last_frame; /* of the play */
    Mixer *mixer;
    int64_t frame, mixer_origin; /* frames so far, and those before the cart last started */
    bool is_printing, failed, lacks_media;
    Sound numbered_sounds[TAP_NUMBERED_COUNT];
    Lane *lanes;
    size_t lane_count;
    Follower *followers;
    size_t follower_count;
    ExportFile *mix;
    float print_gain; /* leaves room for a codec's overshoot; the items make up for it */
} Mockup;

static const Sound *lane_sound(const Mockup *mockup, size_t lane) {
    size_t named = mockup->bank->count;
    return lane < named ? &mockup->bank->sounds[lane] : &mockup->numbered_sounds[lane - named];
}

static Clip *follow(Mockup *mockup, Lane *lane, const PlayingSound *play, Clip now) {
    size_t i = 0;
    while (i < mockup->follower_count && mockup->followers[i].play != play)
        i++;
    if (i == mockup->follower_count)
        ARRAY_PUSH(mockup->followers, mockup->follower_count)->play = play;
    Follower *follower = &mockup->followers[i];
    if (follower->serial != play->serial) {
        *follower = (Follower){play, play->serial, lane->clip_count};
        *ARRAY_PUSH(lane->clips, lane->clip_count) = now;
    }
    return &lane->clips[follower->clip];
}

static void note_block(Mockup *mockup, Lane *lane, const PlayingSound *play, int64_t frame,
                       Slope volume) {
    Clip now = {.start = frame,
                .end = frame,
                .variant = play->variant,
                .gain = play->gain * play->volume.to * play->nearness.to * volume.from,
                .pan = play->pan.to,
                .semitones = play->semitones + play->pitch.to};
    Clip *clip = follow(mockup, lane, play, now);
    clip->is_cut = play->state != PLAY_ON;
    bool fades = clip->is_cut ? play->fade.end - play->fade.start > mockup->options.rate_hz / 50
                              : play->fade.from != play->fade.to;
    lane->sounded = true;
    lane->is_music |= play->is_song;
    lane->is_printed |= play->is_song || play->loops || play->recording || fades ||
                        clip->end != frame || clip->gain != now.gain || clip->pan != now.pan ||
                        clip->semitones != now.semitones;
    clip->end = frame + BLOCK_FRAMES;
}

static bool add_block(const Mockup *mockup, ExportFile *file, float *left, float *right,
                      size_t count) {
    for (size_t i = 0; i < count && mockup->print_gain != 1; i++) {
        left[i] *= mockup->print_gain;
        right[i] *= mockup->print_gain;
    }
    for (size_t i = 0; i < count && mockup->options.mono; i++)
        left[i] = (left[i] + right[i]) / 2;
    return export_file_add(file, stereo_run(left, mockup->options.mono ? left : right, count));
}

static void flush_print(Mockup *mockup, Lane *lane) {
    if (lane->clip_count)
        mockup->failed |= !add_block(mockup, lane->print, lane->block.sides[0],
                                     lane->block.sides[1], BLOCK_FRAMES);
    lane->block = (StereoBlock){0};
}

static void print_block(Mockup *mockup, Lane *lane, int64_t frame, const StereoBlock *block,
                        Slope volume) {
    if (!lane->clip_count || frame != lane->block_frame) {
        flush_print(mockup, lane);
        if (!lane->clip_count || lane->clips[lane->clip_count - 1].end != frame)
            *ARRAY_PUSH(lane->clips, lane->clip_count) = (Clip){.start = frame,
                                                                .offset = lane->print->meter.frames,
                                                                .gain = 1 / mockup->print_gain};
        lane->clips[lane->clip_count - 1].end = frame + BLOCK_FRAMES;
        lane->block_frame = frame;
    }
    for (int side = 0; side < 2; side++)
        block_add(lane->block.sides[side], block->sides[side], volume);
}

static void tap(void *context, const PlayingSound *play, int64_t frame, const StereoBlock *block,
                Slope volume) {
    Mockup *mockup = context;
    Lane *lane = &mockup->lanes[play->sound->index];
    if (!lane->print)
        note_block(mockup, lane, play, mockup->mixer_origin + frame, volume);
    else
        print_block(mockup, lane, mockup->mixer_origin + frame, block, volume);
}

static void start_audio(void *context, const SoundBank *sounds, uint64_t seed) {
    Mockup *mockup = context;
    if (!mockup->lanes) {
        mockup->bank = sounds;
        mockup->lane_count = sounds->count + TAP_NUMBERED_COUNT;
        mockup->lanes = memory_new(mockup->lane_count, sizeof *mockup->lanes);
        for (int i = 0; i < TAP_NUMBERED_COUNT; i++)
            mockup->numbered_sounds[i] = mixer_numbered_sound(sounds, i);
    }
    sound_log_add(mockup->log, (SoundEntry){SOUND_LOG_START, seed});
}

static void send_audio(void *context, MixerLink *link) {
    sound_log_add_commands(((Mockup *)context)->log, link);
}

/* The replay says what the cart heard. Without this, the session would mix the sound to find out.
 */
static void take_no_status(void *context, MixerStatus *status) {
    (void)context;
    *status = (MixerStatus){0};
}

static void start_mixer(Mockup *mockup, uint64_t seed) {
    mixer_free(mockup->mixer);
    mockup->mixer = mixer_new(mockup->bank, mockup->options.rate_hz, seed);
    mockup->mixer_origin = mockup->frame;
    mockup->follower_count = 0;
    mixer_set_tap(mockup->mixer, tap, mockup);
    if (!mockup->is_printing)
        mixer_only_watch(mockup->mixer);
}

static const char *should_stop(void *context) {
    const MockupGuard *guard = &((Mockup *)context)->guard;
    return guard->should_stop ? guard->should_stop() : NULL;
}

static void render_until(Mockup *mockup, int64_t end) {
    while (mockup->frame < end) {
        float stereo[2 * BOUNCE_FRAMES], sides[2][BOUNCE_FRAMES];
        size_t count = (size_t)int_min((int)(end - mockup->frame), BOUNCE_FRAMES);
        mixer_render(mockup->mixer, stereo, count);
        mockup->frame += (int64_t)count;
        samples_deinterleave(sides[0], sides[1], stereo, count);
        if (mockup->mix)
            mockup->failed |= !add_block(mockup, mockup->mix, sides[0], sides[1], count);
    }
}

static Session *open_session(Mockup *mockup) {
    SessionOptions options = {.host = {.context = mockup,
                                       .should_stop = should_stop,
                                       .start_audio = start_audio,
                                       .send_audio = send_audio,
                                       .take_audio_status = take_no_status},
                              .storage = disk_storage(&mockup->disk),
                              .replay_path = mockup->replay_path,
                              .ignore_pictures = true};
    return disk_open_session(mockup->options.inputs[0], &options, mockup->report);
}

/* The cart takes most of the time, and the printing the rest. */
static void show_progress(Mockup *mockup, uint64_t frame) {
    double done = (double)frame / (double)mockup->last_frame;
    mockup->failed |= !export_progress(&mockup->options, mockup->project_path,
                                       mockup->is_printing ? 0.7 + 0.3 * done
                                       : mockup->mixer     ? 0.7
                                                           : 0.7 * done);
}

static bool play_replay(Mockup *mockup, Session *session) {
    mockup->last_frame = session_last_frame(session);
    if (mockup->guard.watch)
        mockup->guard.watch(session);
    session_start(session);
    while (!session_is_over(session) && !mockup->failed) {
        session_frame(session, NULL);
        uint64_t number = (uint64_t)session_frame_number(session);
        sound_log_add(mockup->log, (SoundEntry){SOUND_LOG_FRAME, number});
        show_progress(mockup, number);
    }
    if (mockup->guard.watch)
        mockup->guard.watch(NULL);
    return !mockup->failed && !session_has_failed(session);
}

static bool mix_play(Mockup *mockup) {
    mockup->frame = 0;
    for (size_t i = 0; i < mockup->lane_count; i++)
        mockup->lanes[i].clip_count = 0;
    sound_log_rewind(mockup->log);
    for (SoundEntry entry; !mockup->failed && (entry = sound_log_next(mockup->log)).kind;) {
        if (entry.kind == SOUND_LOG_START) {
            start_mixer(mockup, entry.number);
        } else if (entry.kind == SOUND_LOG_COMMANDS) {
            mixer_apply(mockup->mixer, &mockup->log->link);
        } else {
            render_until(mockup,
                         (int64_t)entry.number * mockup->options.rate_hz / FRAMES_PER_SECOND);
            show_progress(mockup, entry.number);
        }
    }
    return !mockup->failed;
}

static char *path_in_project(const Mockup *mockup, const char *path) {
    return text_printf("%s/%s", mockup->media_name, file_base_name(path));
}

/* Takes over `name`. */
static const char *add_media(Mockup *mockup, char *name, const char *source) {
    char *path =
        export_path(mockup->media_folder, name, EXPORT_FORMAT_NAMES[mockup->options.format]);
    char *relative = path_in_project(mockup, path);
    reaper_check_name(relative, where_file(path), mockup->report);
    free(relative);
    free(name);
    return destinations_add(&mockup->files, path, source);
}

static bool name_media(Mockup *mockup, const Session *session) {
    int errors_before = mockup->report->error_count;
    destinations_free(&mockup->files);
    mockup->files = (Destinations){0};
    mockup->lacks_media = false;
    mockup->mix_path = add_media(mockup, text_printf("whole-mix.played"), "the whole mix");
    for (size_t i = 0; i < mockup->lane_count; i++) {
        const Sound *sound = lane_sound(mockup, i);
        Lane *lane = &mockup->lanes[i];
        free(lane->paths);
        lane->paths = memory_new(sound->song ? song_variant_count(sound->song) : 1, sizeof(char *));
        if (lane->is_printed) {
            lane->clip_count = 0;
            lane->paths[0] = add_media(mockup, text_printf("%s.played", sound->name), sound->name);
        }
        for (const Clip *clip = lane->clips; lane->clips && clip < lane->clips + lane->clip_count;
             clip++)
            if (!lane->paths[clip->variant])
                lane->paths[clip->variant] =
                    add_media(mockup, text_printf("%s", variant_name(sound, clip->variant).text),
                              sound->name);
    }
    destinations_add(&mockup->files, span_copy(span_of(mockup->project_path)), "the project");
    destinations_protect(&mockup->files, mockup->replay_path);
    destinations_protect_cart(&mockup->files, session_cart(session));
    return destinations_check(&mockup->files, &mockup->options, mockup->report) &&
           mockup->report->error_count == errors_before &&
           file_make_folder(mockup->media_folder, mockup->report);
}

static bool close_print(const Mockup *mockup, ExportFile **file, bool ok, bool is_trial) {
    bool was_kept = export_file_close(*file, ok && !is_trial, "", &mockup->options, mockup->report);
    *file = NULL;
    return is_trial ? ok : was_kept;
}

static bool has_all_media(const Mockup *mockup) {
    bool has_all = true;
    for (const Lane *lane = mockup->lanes; lane < mockup->lanes + mockup->lane_count; lane++)
        for (size_t i = 0; i < lane->clip_count && !lane->print; i++)
            has_all &= !lane->is_printed && lane->paths[lane->clips[i].variant];
    return has_all;
}

/* Only a whole play shows which sounds need printing, so it is mixed a second time. With
 * `decoded_peak` it is a trial, which leaves no files. */
static bool write_prints(Mockup *mockup, float *decoded_peak) {
    AudioSpec spec = export_spec(&mockup->options);
    spec.decoded_peak = decoded_peak;
    bool ok = (mockup->mix = export_file_open(mockup->mix_path, &spec, mockup->report));
    for (Lane *lane = mockup->lanes; ok && lane < mockup->lanes + mockup->lane_count; lane++)
        ok = !lane->is_printed ||
             (lane->print = export_file_open(lane->paths[0], &spec, mockup->report));
    mockup->is_printing = true;
    ok = ok && mix_play(mockup);
    mockup->lacks_media = ok && !has_all_media(mockup);
    ok &= !mockup->lacks_media;
    for (Lane *lane = mockup->lanes; lane < mockup->lanes + mockup->lane_count; lane++)
        if (lane->print) {
            flush_print(mockup, lane);
            ok = close_print(mockup, &lane->print, ok, decoded_peak);
        }
    ok = close_print(mockup, &mockup->mix, ok, decoded_peak);
    return ok;
}

static bool fit_lossy_prints(Mockup *mockup) {
    while (audio_format_is_lossy(export_spec(&mockup->options).format)) {
        float peak = 0;
        if (!write_prints(mockup, &peak))
            return false;
        if (peak <= LOSSY_DECODED_PEAK_MAX)
            break;
        mockup->print_gain *= lossy_trim_step(peak);
    }
    return true;
}

static bool write_dry_files(Mockup *mockup) {
    bool ok = true;
    for (size_t i = 0; i < mockup->lane_count; i++) {
        const Sound *sound = lane_sound(mockup, i);
        const Lane *lane = &mockup->lanes[i];
        size_t count = lane->sounded && !lane->is_printed ? song_variant_count(sound->song) : 0;
        for (size_t variant = 0; ok && variant < count; variant++) {
            Job job = job_of(&mockup->options, mockup->bank, sound, (int)variant);
            job.source = sound->name;
            job_add_file(&job, (JobFile){lane->paths[variant], THE_MIX, PASSAGE_WHOLE});
            ok = !job.path || (job_check(&job, mockup->report) && job_prepare(&job) &&
                               job_write(&job, mockup->report));
            job_free(&job);
        }
    }
    return ok;
}

static void add_item(const Mockup *mockup, Buffer *reaper, const char *name, const char *path,
                     const Clip *clip) {
    double rate_hz = mockup->options.rate_hz;
    /* The mixer works a little ahead of the replay's end. */
    int64_t end = clip->end < mockup->frame ? clip->end : mockup->frame;
    char *relative = path_in_project(mockup, path);
    reaper_item(reaper, &(ReaperItem){.name = name,
                                      .path = relative,
                                      .position = (double)clip->start / rate_hz,
                                      .length = fmax((double)(end - clip->start), 1) / rate_hz,
                                      .offset = (double)clip->offset / rate_hz,
                                      .gain = clip->gain,
                                      .pan = clip->pan,
                                      .semitones = clip->semitones,
                                      .fade_out_seconds = clip->is_cut ? PLAY_CUT_SECONDS : 0});
    free(relative);
}

static void write_project(Mockup *mockup) {
    /* A play has no one tempo. At 60 BPM the grid is in seconds. */
    Buffer reaper = {0};
    reaper_begin(&reaper, &(TempoMap){&(TempoPoint){.crotchet_bpm = 60, .metre = {4, 4}}, 1, true},
                 mockup->options.rate_hz);
    for (int is_music = 1; is_music >= 0; is_music--)
        for (size_t i = 0; i < mockup->lane_count; i++) {
            const Lane *lane = &mockup->lanes[i];
            const char *name = lane_sound(mockup, i)->name;
            if (!lane->sounded || lane->is_music != is_music)
                continue;
            reaper_begin_track(&reaper, name, false);
            for (size_t c = 0; c < lane->clip_count; c++)
                add_item(mockup, &reaper, name, lane->paths[lane->clips[c].variant],
                         &lane->clips[c]);
            reaper_end_track(&reaper);
        }
    reaper_begin_track(&reaper, "whole mix", true);
    add_item(mockup, &reaper, "whole mix", mockup->mix_path,
             &(Clip){.end = mockup->frame, .gain = 1 / mockup->print_gain});
    reaper_end_track(&reaper);
    reaper_end(&reaper);
    if (output_write(mockup->project_path, &reaper, mockup->options.force, mockup->report))
        export_finished(&mockup->options, mockup->project_path, "Reaper project");
    buffer_free(&reaper);
}

/* The first mixing only watches, and so may start a sound a block away from where the real one
   does. In the rare play where that changes what is needed, the files are named again. */
static bool write_media(Mockup *mockup, const Session *session) {
    bool ok = mix_play(mockup);
    do
        ok = (ok || mockup->lacks_media) && name_media(mockup, session) &&
             fit_lossy_prints(mockup) && write_prints(mockup, NULL);
    while (!ok && mockup->lacks_media);
    return ok && write_dry_files(mockup);
}

static void make_mockup(Mockup *mockup) {
    Report *report = mockup->report;
    if (!overwrite_check(mockup->project_path, mockup->options.force, report))
        return;
    Session *session = open_session(mockup);
    if (session &&
        export_check_length(&mockup->options,
                            (double)session_last_frame(session) / FRAMES_PER_SECOND, 0,
                            mockup->replay_path, report) &&
        play_replay(mockup, session) && write_media(mockup, session))
        write_project(mockup);
    session_close(session);
}

void export_mockup(const ExportOptions *options, const char *replay_path, MockupGuard guard,
                   Report *report) {
    Mockup mockup = {.options = *options,
                     .replay_path = replay_path,
                     .guard = guard,
                     .report = report,
                     .log = memory_new(1, sizeof(SoundLog)),
                     .print_gain = 1};
    char *name = span_copy(file_stem(options->out_is_folder ? options->inputs[0] : options->out));
    mockup.project_path = options->out_is_folder ? export_path(options->out, name, "rpp")
                                                 : span_copy(span_of(options->out));
    char *folder = file_folder_prefix(mockup.project_path);
    mockup.media_name = text_printf("%s-media", name);
    mockup.media_folder = text_printf("%s%s", folder, mockup.media_name);
    make_mockup(&mockup);

    for (size_t i = 0; i < mockup.lane_count; i++) {
        free(mockup.lanes[i].clips);
        free(mockup.lanes[i].paths);
    }
    mixer_free(mockup.mixer);
    destinations_free(&mockup.files);
    buffer_free(&mockup.log->entries);
    free(mockup.log);
    free(mockup.lanes);
    free(mockup.followers);
    free(mockup.media_folder);
    free(mockup.media_name);
    free(mockup.project_path);
    free(folder);
    free(name);
}
