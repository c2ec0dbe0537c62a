/* Makes the timeline's snapshots about a third of their size, so that more of them fit its cap. */
#pragma once

#include "session/timeline.h"

extern const Packer SNAPSHOT_PACKER;
