/* libsndfile cannot set loop tags, so this goes to the library beneath it. */
#include <FLAC/metadata.h>
#include <FLAC/stream_encoder.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "convert/sound/encoder.h"

typedef struct Flac {
    FLAC__StreamEncoder *encoder;
    FLAC__StreamMetadata *tags;
} Flac;

static FLAC__StreamEncoderWriteStatus write_bytes(const FLAC__StreamEncoder *encoder,
                                                  const FLAC__byte *bytes, size_t size,
                                                  uint32_t samples, uint32_t frame, void *writer) {
    (void)encoder, (void)samples, (void)frame;
    encoder_write(writer, bytes, size);
    return FLAC__STREAM_ENCODER_WRITE_STATUS_OK;
}

/* A pipe cannot seek, and gets a FLAC without its length. */
static FLAC__StreamEncoderSeekStatus seek(const FLAC__StreamEncoder *encoder, FLAC__uint64 offset,
                                          void *writer) {
    (void)encoder;
    return encoder_seek(writer, (int64_t)offset, SEEK_SET) < 0
               ? FLAC__STREAM_ENCODER_SEEK_STATUS_UNSUPPORTED
               : FLAC__STREAM_ENCODER_SEEK_STATUS_OK;
}

static FLAC__StreamEncoderTellStatus tell(const FLAC__StreamEncoder *encoder, FLAC__uint64 *offset,
                                          void *writer) {
    (void)encoder;
    int64_t place = encoder_seek(writer, 0, SEEK_CUR);
    *offset = (FLAC__uint64)place;
    return place < 0 ? FLAC__STREAM_ENCODER_TELL_STATUS_UNSUPPORTED
                     : FLAC__STREAM_ENCODER_TELL_STATUS_OK;
}

static void open_flac(AudioWriter *writer) {
    Flac *flac = writer->state = memory_new(1, sizeof *flac);
    flac->encoder = FLAC__stream_encoder_new();
    flac->tags = FLAC__metadata_object_new(FLAC__METADATA_TYPE_VORBIS_COMMENT);
    assert(flac->encoder && flac->tags);
    Comment comments[COMMENTS_MAX];
    for (int i = 0, count = encoder_comments(&writer->spec, comments); i < count; i++) {
        FLAC__StreamMetadata_VorbisComment_Entry entry = {(uint32_t)strlen(comments[i]),
                                                          (FLAC__byte *)comments[i]};
        FLAC__metadata_object_vorbiscomment_append_comment(flac->tags, entry, true);
    }
    FLAC__stream_encoder_set_metadata(flac->encoder, &flac->tags, 1);
    FLAC__stream_encoder_set_channels(flac->encoder, (uint32_t)writer->spec.channels);
    FLAC__stream_encoder_set_bits_per_sample(flac->encoder, (uint32_t)writer->spec.bits);
    FLAC__stream_encoder_set_sample_rate(flac->encoder, (uint32_t)writer->spec.rate_hz);
    FLAC__stream_encoder_set_streamable_subset(
        flac->encoder, FLAC__format_sample_rate_is_subset((uint32_t)writer->spec.rate_hz));
    FLAC__StreamEncoderInitStatus status =
        FLAC__stream_encoder_init_stream(flac->encoder, write_bytes, seek, tell, NULL, writer);
    if (status != FLAC__STREAM_ENCODER_INIT_STATUS_OK)
        encoder_fail(writer, FLAC__StreamEncoderInitStatusString[status]);
}

static void add_flac(AudioWriter *writer, StereoRun run) {
    Flac *flac = writer->state;
    int32_t whole[2][AUDIO_RUN_FRAMES_MAX];
    for (int side = 0; side < writer->spec.channels; side++)
        encoder_quantise(run.sides[side], run.count, writer->spec.bits, whole[side]);
    if (!FLAC__stream_encoder_process(flac->encoder, (const int32_t *[]){whole[0], whole[1]},
                                      (uint32_t)run.count))
        encoder_fail(writer, FLAC__stream_encoder_get_resolved_state_string(flac->encoder));
}

static void close_flac(AudioWriter *writer) {
    Flac *flac = writer->state;
    if (!FLAC__stream_encoder_finish(flac->encoder))
        encoder_fail(writer, FLAC__stream_encoder_get_resolved_state_string(flac->encoder));
    FLAC__stream_encoder_delete(flac->encoder);
    FLAC__metadata_object_delete(flac->tags);
    free(flac);
}

const Encoder FLAC_ENCODER = {open_flac, add_flac, close_flac};
