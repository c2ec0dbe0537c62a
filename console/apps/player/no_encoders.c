/* A run's sound is saved as WAV or FLAC only. Defining the other encoders here keeps 700 KB of
   their code and tables out of every exported game. */
#include <stdlib.h>

#define NEVER_CALLED(name)                                                                         \
    void name(void) {                                                                              \
        abort();                                                                                   \
    }

NEVER_CALLED(vorbis_encode_init_vbr)
NEVER_CALLED(opus_multistream_encoder_create)
NEVER_CALLED(opus_multistream_surround_encoder_create)
NEVER_CALLED(opus_multistream_encode_float)
NEVER_CALLED(opus_multistream_encoder_ctl)
NEVER_CALLED(opus_multistream_encoder_destroy)
