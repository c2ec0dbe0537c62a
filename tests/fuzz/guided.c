/* libFuzzer's way in. SPRAT_FUZZ names the target, whose samples go into SPRAT_FUZZ_CORPUS. */
#include <stdlib.h>

#include "fuzz.h"
#include "os/file.h"

static const Target *target;

int LLVMFuzzerInitialize(int *count, char ***words) {
    (void)count, (void)words;
    target = target_named(getenv("SPRAT_FUZZ"));
    const char *corpus = getenv("SPRAT_FUZZ_CORPUS");
    Corpus samples = target_samples(target);
    for (size_t i = 0; corpus && i < samples.count; i++) {
        char *path = text_printf("%s/sample-%zu", corpus, i);
        if (!file_write(path, buffer_span(&samples.items[i]), &(Report){0}))
            abort();
        free(path);
    }
    corpus_free(&samples);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run((Span){(const char *)bytes, size});
    return 0;
}
