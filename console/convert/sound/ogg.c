/* libsndfile cannot set loop tags, and gives each stream a random serial number, so this goes to
   the libraries beneath it. */
#include <math.h>
#include <stdlib.h>
#include <vorbis/vorbisenc.h>

#include "base/memory.h"
#include "convert/sound/encoder.h"

/* Bare synthetic tones show up a codec's faults, so this is high: 7 on oggenc's scale. */
#define QUALITY 0.7f

typedef struct Ogg {
    vorbis_info info;
    vorbis_dsp_state analysis;
    vorbis_block block;
    ogg_stream_state stream;
    struct {
        vorbis_info info;
        vorbis_dsp_state synthesis;
        vorbis_block block;
    } decoder; /* only in a trial */
} Ogg;

static void open_decoder(Ogg *ogg, ogg_packet headers[3]) {
    vorbis_comment tags;
    vorbis_comment_init(&tags);
    vorbis_info_init(&ogg->decoder.info);
    for (int i = 0; i < 3; i++)
        vorbis_synthesis_headerin(&ogg->decoder.info, &tags, &headers[i]);
    vorbis_comment_clear(&tags);
    vorbis_synthesis_init(&ogg->decoder.synthesis, &ogg->decoder.info);
    vorbis_block_init(&ogg->decoder.synthesis, &ogg->decoder.block);
}

static void measure_packet(Ogg *ogg, ogg_packet *packet, float *peak) {
    if (vorbis_synthesis(&ogg->decoder.block, packet) == 0)
        vorbis_synthesis_blockin(&ogg->decoder.synthesis, &ogg->decoder.block);
    float **sides;
    int count = vorbis_synthesis_pcmout(&ogg->decoder.synthesis, &sides);
    for (int side = 0; count > 0 && side < ogg->info.channels; side++)
        *peak = fmaxf(*peak, samples_peak(sides[side], (size_t)count));
    vorbis_synthesis_read(&ogg->decoder.synthesis, count);
}

static void write_pages(AudioWriter *writer, int (*take_page)(ogg_stream_state *, ogg_page *)) {
    for (ogg_page page; take_page(&((Ogg *)writer->state)->stream, &page);) {
        encoder_write(writer, page.header, (size_t)page.header_len);
        encoder_write(writer, page.body, (size_t)page.body_len);
    }
}

static void open_ogg(AudioWriter *writer) {
    Ogg *ogg = writer->state = memory_new(1, sizeof *ogg);
    vorbis_info_init(&ogg->info);
    if (vorbis_encode_init_vbr(&ogg->info, writer->spec.channels, writer->spec.rate_hz, QUALITY)) {
        encoder_fail(writer, "Vorbis does not take this rate; use 44100 or 48000");
        return;
    }
    vorbis_analysis_init(&ogg->analysis, &ogg->info);
    vorbis_block_init(&ogg->analysis, &ogg->block);
    ogg_stream_init(&ogg->stream, OGG_STREAM_SERIAL);

    vorbis_comment tags;
    Comment comments[COMMENTS_MAX];
    ogg_packet headers[3];
    vorbis_comment_init(&tags);
    for (int i = 0, count = encoder_comments(&writer->spec, comments); i < count; i++)
        vorbis_comment_add(&tags, comments[i]);
    vorbis_analysis_headerout(&ogg->analysis, &tags, &headers[0], &headers[1], &headers[2]);
    if (writer->spec.decoded_peak)
        open_decoder(ogg, headers);
    else
        for (size_t i = 0; i < COUNT_OF(headers); i++)
            ogg_stream_packetin(&ogg->stream, &headers[i]);
    vorbis_comment_clear(&tags);
    write_pages(writer, ogg_stream_flush);
}

/* No frames marks the end of the stream. */
static void encode(AudioWriter *writer, int frame_count) {
    Ogg *ogg = writer->state;
    vorbis_analysis_wrote(&ogg->analysis, frame_count);
    while (vorbis_analysis_blockout(&ogg->analysis, &ogg->block) == 1) {
        ogg_packet packet;
        vorbis_analysis(&ogg->block, &packet);
        if (writer->spec.decoded_peak)
            measure_packet(ogg, &packet, writer->spec.decoded_peak);
        else
            ogg_stream_packetin(&ogg->stream, &packet);
        write_pages(writer, ogg_stream_pageout);
    }
}

static void add_ogg(AudioWriter *writer, StereoRun run) {
    float **sides = vorbis_analysis_buffer(&((Ogg *)writer->state)->analysis, (int)run.count);
    for (int side = 0; side < writer->spec.channels; side++)
        memcpy(sides[side], run.sides[side], run.count * sizeof(float));
    encode(writer, (int)run.count);
}

static void close_ogg(AudioWriter *writer) {
    Ogg *ogg = writer->state;
    if (!writer->failed) {
        encode(writer, 0);
        write_pages(writer, ogg_stream_flush);
    }
    vorbis_block_clear(&ogg->decoder.block);
    vorbis_dsp_clear(&ogg->decoder.synthesis);
    vorbis_info_clear(&ogg->decoder.info);
    ogg_stream_clear(&ogg->stream);
    vorbis_block_clear(&ogg->block);
    vorbis_dsp_clear(&ogg->analysis);
    vorbis_info_clear(&ogg->info);
    free(ogg);
}

const Encoder OGG_ENCODER = {open_ogg, add_ogg, close_ogg};
