/* How an exported program holds its game. The player's bytes are followed by the notices and the
   bundle as one zlib stream, an AttachmentEnd and the output's checksum. Only that same player
   reads them. */
#pragma once

#include <stdint.h>

/* The player holds this text once, followed by 0. An export makes that 1, so that a program that
   has lost its end knows it. */
#define ATTACHMENT_FLAG "sprat-game-is-attached="
#define ATTACHMENT_END_MARK "sprat-game-ends"

typedef struct AttachmentEnd {
    uint64_t notices_size, bundle_size; /* before they were compressed */
    uint64_t stream_size;
    char mark[sizeof ATTACHMENT_END_MARK];
} AttachmentEnd;
