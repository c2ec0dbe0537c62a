#include "convert/daw/dawproject.h"

#include <math.h>
#include <stdlib.h>

#include "convert/midi/midi.h"
#include "convert/zip.h"

#define XML_HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"

static void put_text(Buffer *out, const char *text) {
    Buffer clean = {0};
    buffer_append_text(&clean, text);
    buffer_make_printable(&clean, 0);
    for (const char *c = buffer_text(&clean); *c; c++) {
        if (*c == '&' || *c == '<' || *c == '>' || *c == '"' || (unsigned char)*c < ' ')
            buffer_printf(out, "&#%d;", *c);
        else
            buffer_append(out, c, 1);
    }
    buffer_free(&clean);
}

static void put_name(Buffer *out, const char *name) {
    buffer_append_text(out, " name=\"");
    put_text(out, name);
    buffer_append_text(out, "\"");
}

/* A sample's rounding is taken out, so that what is on the grid lands on it. */
static double beats_at(const DawSong *song, double seconds) {
    double beats = daw_crotchets_at(song, seconds);
    double near = round(beats * song->ticks_per_crotchet) / song->ticks_per_crotchet;
    return fabs(near - beats) <= daw_crotchets_at(song, seconds + 1.0 / song->rate_hz) - beats
               ? near
               : beats;
}

static void put_track(Buffer *out, const char *kind, size_t number, const char *name,
                      bool is_muted) {
    bool is_master = span_is(span_of(kind), "master");
    buffer_printf(out, "    <Track contentType=\"%s\" loaded=\"true\" id=\"%s%zu\"",
                  is_master ? "audio notes" : kind, kind, number);
    put_name(out, name);
    buffer_printf(
        out,
        ">\n      <Channel audioChannels=\"2\" %s solo=\"false\" id=\"%s%zu-channel\">\n"
        "        <Mute value=\"%s\" name=\"Mute\"/>\n"
        "        <Pan max=\"1\" min=\"0\" unit=\"normalized\" value=\"0.5\" name=\"Pan\"/>\n"
        "        <Volume max=\"2\" min=\"0\" unit=\"linear\" value=\"1\" name=\"Volume\"/>\n"
        "      </Channel>\n    </Track>\n",
        is_master ? "role=\"master\"" : "destination=\"master1-channel\" role=\"regular\"", kind,
        number, is_muted ? "true" : "false");
}

/* A warp at each change of tempo pins the stem to the grid, so at the song's own tempo nothing is
   stretched. */
static void put_stem(Buffer *out, const DawSong *song, size_t index) {
    double beats = daw_crotchets_at(song, song->seconds);
    buffer_printf(out,
                  "      <Lanes track=\"audio%zu\">\n        <Clips>\n"
                  "          <Clip time=\"0\" duration=\"%.12g\" playStart=\"0\" "
                  "fadeTimeUnit=\"beats\" fadeInTime=\"0\" fadeOutTime=\"0\"",
                  index + 1, beats);
    put_name(out, song->stems[index].name);
    buffer_printf(out,
                  ">\n            <Warps contentTimeUnit=\"seconds\" timeUnit=\"beats\">\n"
                  "              <Audio channels=\"%d\" duration=\"%.12g\" sampleRate=\"%d\">\n"
                  "                <File path=\"audio/",
                  song->sides, song->seconds, song->rate_hz);
    put_text(out, song->stems[index].file);
    buffer_append_text(out, "\"/>\n              </Audio>\n");
    static const char WARP[] = "              <Warp time=\"%.12g\" contentTime=\"%.12g\"/>\n";
    for (const TempoPoint *point = song->tempo.points;
         point < song->tempo.points + song->tempo.count; point++)
        if (point->changes_tempo && point->seconds < song->seconds)
            buffer_printf(out, WARP, point->crotchets, point->seconds);
    buffer_printf(out, WARP, beats, song->seconds);
    buffer_append_text(
        out, "            </Warps>\n          </Clip>\n        </Clips>\n      </Lanes>\n");
}

static void put_notes(Buffer *out, const DawSong *song, int channel) {
    const Performance *notes = &song->parts[channel].notes;
    double ticks = song->ticks_per_crotchet;
    buffer_printf(out,
                  "      <Lanes track=\"notes%d\">\n        <Clips>\n          <Clip time=\"0\" "
                  "duration=\"%.12g\" playStart=\"0\"",
                  channel + 1, (double)notes->end / ticks);
    put_name(out, song->parts[channel].name);
    buffer_append_text(out, ">\n            <Notes>\n");
    /* A channel plays one note at a time. */
    MidiMessage on = {0};
    for (const MidiMessage *message = notes->messages; message < notes->messages + notes->count;
         message++) {
        on = (message->status & 0xf0) == MIDI_NOTE_ON ? *message : on;
        if ((message->status & 0xf0) == MIDI_NOTE_OFF)
            buffer_printf(out,
                          "              <Note time=\"%.12g\" duration=\"%.12g\" channel=\"%d\" "
                          "key=\"%d\" vel=\"%.6f\" rel=\"0.5\"/>\n",
                          (double)on.tick / ticks, (double)(message->tick - on.tick) / ticks,
                          on.status & 15, on.first, (double)on.second / MIDI_VALUE_MAX);
    }
    buffer_append_text(
        out, "            </Notes>\n          </Clip>\n        </Clips>\n      </Lanes>\n");
}

static void put_marker(Buffer *out, const DawSong *song, double seconds, const char *name) {
    buffer_printf(out, "      <Marker time=\"%.12g\"", beats_at(song, seconds));
    put_name(out, name);
    buffer_append_text(out, "/>\n");
}

static void put_markers(Buffer *out, const DawSong *song) {
    if (!song->markers.count && song->loop_end == 0)
        return;
    buffer_append_text(out, "    <Markers timeUnit=\"beats\">\n");
    bool loop_is_due = song->loop_end > 0;
    for (size_t i = 0; i <= song->markers.count; i++) {
        if (loop_is_due &&
            (i == song->markers.count || daw_marker_start(song, i) >= song->loop_start)) {
            put_marker(out, song, song->loop_start, "loopStart");
            loop_is_due = false;
        }
        if (i < song->markers.count)
            put_marker(out, song, daw_marker_start(song, i), song->markers.items[i].name);
    }
    if (song->loop_end > 0)
        put_marker(out, song, song->loop_end, "loopEnd");
    buffer_append_text(out, "    </Markers>\n");
}

/* Some DAWs join all points with ramps, so each step has a point at both its corners. */
static void put_changes(Buffer *out, const DawSong *song) {
    static const char POINT[] =
        "      <RealPoint time=\"%.12g\" value=\"%.12g\" interpolation=\"linear\"/>\n";
    const TempoPoint *first = song->tempo.points, *end = first + song->tempo.count;
    Buffer metres = {0};
    bool metre_changes = false;
    if (!song->tempo.is_steady)
        buffer_append_text(out, "    <TempoAutomation timeUnit=\"beats\" unit=\"bpm\">\n      "
                                "<Target parameter=\"tempo\"/>\n");
    for (const TempoPoint *point = first; point < end; point++) {
        if (point->changes_tempo && point > first)
            buffer_printf(out, POINT, point->crotchets, point[-1].crotchet_bpm);
        if (point->changes_tempo && !song->tempo.is_steady)
            buffer_printf(out, POINT, point->crotchets, point->crotchet_bpm);
        if (point->changes_metre)
            buffer_printf(
                &metres,
                "      <TimeSignaturePoint time=\"%.12g\" numerator=\"%d\" denominator=\"%d\"/>\n",
                point->crotchets, point->metre.count, point->metre.unit);
        metre_changes |= point->changes_metre && point > first;
    }
    if (!song->tempo.is_steady)
        buffer_append_text(out, "    </TempoAutomation>\n");
    if (metre_changes)
        buffer_printf(out,
                      "    <TimeSignatureAutomation timeUnit=\"beats\">\n      <Target "
                      "parameter=\"metre\"/>\n%s"
                      "    </TimeSignatureAutomation>\n",
                      buffer_text(&metres));
    buffer_free(&metres);
}

static void put_project(Buffer *out, const DawSong *song) {
    const TempoPoint *first = song->tempo.points;
    buffer_printf(
        out,
        XML_HEAD
        "<Project version=\"1.0\">\n  <Application name=\"Sprat\" version=\"" SPRAT_VERSION "\"/>\n"
        "  <Transport>\n    <Tempo unit=\"bpm\" value=\"%.12g\" id=\"tempo\" name=\"Tempo\"/>\n"
        "    <TimeSignature numerator=\"%d\" denominator=\"%d\" id=\"metre\"/>\n  </Transport>\n  "
        "<Structure>\n",
        first->crotchet_bpm, first->metre.count, first->metre.unit);
    for (size_t i = 0; i < song->stem_count; i++)
        put_track(out, "audio", i + 1, song->stems[i].name, false);
    for (size_t c = 0; c < SONG_CHANNELS; c++)
        if (song->parts[c].name)
            put_track(out, "notes", c + 1, song->parts[c].name, true);
    put_track(out, "master", 1, "Master", false);
    buffer_append_text(out, "  </Structure>\n  <Arrangement>\n    <Lanes timeUnit=\"beats\">\n");
    for (size_t i = 0; i < song->stem_count; i++)
        put_stem(out, song, i);
    for (int c = 0; c < SONG_CHANNELS; c++)
        if (song->parts[c].name)
            put_notes(out, song, c);
    buffer_append_text(out, "    </Lanes>\n");
    put_markers(out, song);
    put_changes(out, song);
    buffer_append_text(out, "  </Arrangement>\n</Project>\n");
}

void dawproject_write(const DawSong *song, Buffer *out) {
    Zip zip = {0};
    Buffer facts = {0}, project = {0};
    buffer_append_text(&facts, XML_HEAD "<MetaData>\n  <Title>");
    put_text(&facts, song->name);
    buffer_append_text(&facts, "</Title>\n</MetaData>\n");
    put_project(&project, song);
    zip_add(&zip, "metadata.xml", buffer_span(&facts), ZIP_FILE);
    zip_add(&zip, "project.xml", buffer_span(&project), ZIP_FILE);
    for (size_t i = 0; i < song->stem_count; i++) {
        char *name = text_printf("audio/%s", song->stems[i].file);
        zip_add_uncompressed(&zip, name, song->stems[i].bytes);
        free(name);
    }
    zip_finish(&zip, out);
    buffer_free(&facts);
    buffer_free(&project);
}
