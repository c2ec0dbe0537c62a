/* Gives a session the browser's storage, and the carts of the page's bundle. */
#pragma once

#include "menu/settings.h"
#include "session/storage.h"

/* Returns the bundle's first cart, and keeps the others for load(). Returns NULL after reporting.
 */
Cart *storage_take_carts(Span bundle, Report *report);
Storage storage_of_browser(void);

void storage_read_settings(Settings *settings);
/* Does nothing unless they have changed. Fullscreen is never kept, since it takes a gesture. */
void storage_keep_settings(const Settings *settings);
