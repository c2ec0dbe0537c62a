#pragma once

#include <sys/stat.h>

#include "os/path.h"

FileFacts facts_from_status(const struct stat *status);
