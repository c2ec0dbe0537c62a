#include "apps/sprat/folders.h"

#include <stdlib.h>

#include "os/file.h"
#include "os/program.h"

static char *find_folder(const char *installed, const char *in_checkout) {
    char *program = program_path(), *base = file_folder_prefix(program ? program : "");
    char *share = text_printf("%s" SPRAT_SHARE, base);
    char *folder = file_is_folder(share) ? text_printf("%s%s", share, installed)
                                         : text_printf("%s%s", base, in_checkout);
    free(share);
    free(base);
    free(program);
    return folder;
}

char *find_share_folder(void) {
    return find_folder("", "../");
}

char *find_players_folder(void) {
    return find_folder("players/", "players/");
}
