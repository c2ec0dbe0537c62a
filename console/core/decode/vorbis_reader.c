#include "decode/vorbis_reader.h"

#include <stdlib.h>
#include <string.h>
#include <vorbis/codec.h>

#include "base/memory.h"
#include "decode/ogg_chain.h"

enum { HEADER_PACKETS = 3, PACKETS_PER_MARK = 16 };

/* A place to seek to. The packet there only primes the decoder, and `position` is the first frame
   that the one after it gives. */
typedef struct Mark {
    OggPackets packets;
    int64_t position;
} Mark;

struct VorbisReader {
    vorbis_info info;
    vorbis_dsp_state dsp;
    vorbis_block block;
    OggPackets packets;
    Buffer packet;
    Mark *marks;
    size_t mark_count;
};

static bool next_packet(VorbisReader *reader, ogg_packet *packet) {
    if (!ogg_take_packet(&reader->packets, &reader->packet))
        return false;
    *packet = (ogg_packet){.packet = (unsigned char *)reader->packet.data,
                           .bytes = (long)reader->packet.size,
                           .granulepos = -1};
    return true;
}

static bool read_headers(VorbisReader *reader) {
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    bool ok = true;
    for (int i = 0; ok && i < HEADER_PACKETS; i++) {
        ogg_packet packet;
        ok = next_packet(reader, &packet);
        packet.b_o_s = i == 0;
        ok = ok && vorbis_synthesis_headerin(&reader->info, &comment, &packet) == 0;
    }
    vorbis_comment_clear(&comment);
    return ok;
}

/* This also leaves `packet` with room for the largest. */
static void place_marks(VorbisReader *reader) {
    int64_t position = 0, count = 0;
    long last_size = 0;
    ogg_packet packet;
    for (OggPackets start = reader->packets; next_packet(reader, &packet);
         start = reader->packets) {
        long size = vorbis_packet_blocksize(&reader->info, &packet);
        if (size <= 0)
            continue;
        position += last_size ? (last_size + size) / 4 : 0;
        last_size = size;
        if (count++ % PACKETS_PER_MARK == 0)
            *ARRAY_PUSH(reader->marks, reader->mark_count) = (Mark){start, position};
    }
}

/* libvorbis enlarges this whenever a packet needs more than any before it. A packet needs little
   more than its samples, so this is ample. */
static void reserve_scratch(VorbisReader *reader) {
    long block_size = vorbis_info_blocksize(&reader->info, 1) * (long)sizeof(float);
    reader->block.localalloc = reader->info.channels * (2 * block_size + 8192);
    reader->block.localstore =
        memory_resize(reader->block.localstore, (size_t)reader->block.localalloc);
}

VorbisReader *vorbis_reader_new(Span bytes) {
    VorbisReader *reader = memory_new(1, sizeof *reader);
    reader->packets = ogg_packets_of(bytes);
    vorbis_info_init(&reader->info);
    if (read_headers(reader) && vorbis_synthesis_init(&reader->dsp, &reader->info) == 0 &&
        vorbis_block_init(&reader->dsp, &reader->block) == 0)
        place_marks(reader);
    if (!reader->mark_count) {
        vorbis_reader_free(reader);
        return NULL;
    }
    reserve_scratch(reader);
    vorbis_reader_seek(reader, 0);
    return reader;
}

void vorbis_reader_free(VorbisReader *reader) {
    if (!reader)
        return;
    vorbis_block_clear(&reader->block);
    vorbis_dsp_clear(&reader->dsp);
    vorbis_info_clear(&reader->info);
    buffer_free(&reader->packet);
    free(reader->marks);
    free(reader);
}

int64_t vorbis_reader_seek(VorbisReader *reader, int64_t position) {
    size_t low = 0;
    for (size_t high = reader->mark_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(reader->marks[middle].position <= position ? &low : &high) = middle;
    }
    reader->packets = reader->marks[low].packets;
    vorbis_synthesis_restart(&reader->dsp);
    return reader->marks[low].position;
}

int64_t vorbis_reader_read(VorbisReader *reader, float *out, int64_t count) {
    int64_t done = 0;
    while (done < count) {
        float **channels;
        ogg_packet packet;
        int ready = vorbis_synthesis_pcmout(&reader->dsp, &channels);
        if (ready <= 0) {
            if (!next_packet(reader, &packet))
                break;
            if (vorbis_synthesis(&reader->block, &packet) == 0)
                vorbis_synthesis_blockin(&reader->dsp, &reader->block);
            continue;
        }
        int run = ready < count - done ? ready : (int)(count - done);
        for (int i = 0; i < run; i++)
            for (int channel = 0; channel < reader->info.channels; channel++)
                *out++ = channels[channel][i];
        vorbis_synthesis_read(&reader->dsp, run);
        done += run;
    }
    return done;
}
