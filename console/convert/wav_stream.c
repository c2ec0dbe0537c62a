#include "convert/wav_stream.h"

#include <sndfile.h>
#include <stdlib.h>

#include "base/memory.h"

struct WavStream {
    SNDFILE *file;
    const char *path;
};

WavStream *wav_stream_open(int descriptor, int rate_hz, const char *path, Report *report) {
    SF_INFO info = {
        .samplerate = rate_hz, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open_fd(descriptor, SFM_WRITE, &info, SF_FALSE);
    if (!file) {
        report_error(report, where_file(path), "cannot write it: %s", sf_strerror(NULL));
        return NULL;
    }
    sf_command(file, SFC_SET_CLIPPING, NULL, SF_TRUE);
    WavStream *stream = memory_new(1, sizeof *stream);
    *stream = (WavStream){file, path};
    return stream;
}

bool wav_stream_write(WavStream *stream, const float *stereo, size_t frame_count, Report *report) {
    return sf_writef_float(stream->file, stereo, (sf_count_t)frame_count) ==
               (sf_count_t)frame_count ||
           report_error(report, where_file(stream->path), "cannot write it: %s",
                        sf_strerror(stream->file));
}

bool wav_stream_close(WavStream *stream, Report *report) {
    int error = sf_close(stream->file);
    if (error)
        report_error(report, where_file(stream->path), "cannot write it: %s",
                     sf_error_number(error));
    free(stream);
    return !error;
}
