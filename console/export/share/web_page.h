/* A cart or a song as one web page: a template of the web player's, filled in. */
#pragma once

#include "export/share/share.h"

bool web_page_write(const Shared *shared, Buffer *out, Report *report);
/* The same page as the index.html of a zip. */
bool web_zip_write(const Shared *shared, Buffer *out, Report *report);
