#include "studio/project/private_copy.h"

#include <stdlib.h>
#include <string.h>

#include "os/file.h"

bool write_like(const char *path, const char *model_path, Span bytes, Report *report) {
    FileDraft draft;
    if (!file_draft_open(&draft, path, report))
        return false;
    if (draft.temporary)
        file_copy_permissions(draft.temporary, model_path);
    if (file_draft_write(&draft, bytes, report))
        return file_draft_commit(&draft, report);
    file_draft_discard(&draft);
    return false;
}

bool is_linked(const char *path) {
    FileFacts facts = file_facts(path);
    return facts.type != FILE_IS_MISSING && (facts.name_count > 1 || file_is_symbolic_link(path));
}

bool link_like(const char *path, const char *old_path) {
    char *folder = file_folder_prefix(path), *old_folder = file_folder_prefix(old_path);
    /* A relative link would lead somewhere else from another folder. */
    char *target = file_is_symbolic_link(old_path) && strcmp(folder, old_folder) != 0
                       ? path_real(old_path)
                       : NULL;
    bool ok = target ? file_make_symbolic_link(path, target) : file_add_name(old_path, path);
    free(target);
    free(old_folder);
    free(folder);
    return ok;
}
