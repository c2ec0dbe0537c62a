/* libsndfile has one switch for reading and writing MP3. Players only read it, so these stand in
   for the file that would bring in an encoder. */
#include "sfconfig.h"

#include "common.h"
#include "mpeg.h"

int mpeg_l3_encoder_init(SF_PRIVATE *file, int has_info_tag) {
    return SFE_UNIMPLEMENTED;
}

int mpeg_l3_encoder_write_id3tag(SF_PRIVATE *file) {
    return SFE_UNIMPLEMENTED;
}

int mpeg_l3_encoder_set_quality(SF_PRIVATE *file, double compression) {
    return SF_FALSE;
}

int mpeg_l3_encoder_set_bitrate_mode(SF_PRIVATE *file, int mode) {
    return SF_FALSE;
}

int mpeg_l3_encoder_get_bitrate_mode(SF_PRIVATE *file) {
    return -1;
}
