# This system's own compiler, for a player that needs nothing installed but the C library.
set(SPRAT_STATIC ON CACHE BOOL "")
