/* How an exported program holds its game. The player's bytes are followed by the notices, the
   bundle, an AttachmentEnd and the output's checksum. Only that same player reads them. */
#pragma once

#include <stdint.h>

/* The player holds this text once, followed by 0. An export makes that 1, so that a program that
   has lost its end knows it. */
#define ATTACHMENT_FLAG "sprat-game-is-attached="
#define ATTACHMENT_END_MARK "sprat-game-ends"

typedef struct AttachmentEnd {
    uint64_t notices_text_size; /* before zlib compressed them */
    uint64_t notices_size, bundle_size;
    uint64_t hash; /* hash_in_lanes() of the two together */
    char mark[sizeof ATTACHMENT_END_MARK];
} AttachmentEnd;
