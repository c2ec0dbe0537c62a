#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "cart/p8/p8.h"
#include "fuzz.h"

bool judged(bool accepted, Report *report) {
    assert(accepted == (report->error_count == 0));
    report_free(report);
    return accepted;
}

void expect_no_errors(Report *report) {
    fputs(buffer_text(&report->errors), stderr);
    assert(report->error_count == 0);
    report_free(report);
}

void expect_same_text(const Buffer *text, Span expected) {
    bool is_same = span_equal(buffer_span(text), expected);
    if (!is_same)
        fprintf(stderr, "%s\nshould be\n%.*s\n", buffer_text(text), (int)expected.size,
                expected.data);
    assert(is_same);
}

void expect_rom(Span cart_text, const uint8_t *expected) {
    Report report = {0};
    Cart *cart = cart_parse(cart_text, "fuzz", &report);
    expect_no_errors(&report);
    uint8_t rom[P8_ROM_SIZE];
    p8_data_to_rom(&cart->data, rom);
    assert(memcmp(rom, expected, sizeof rom) == 0);
    cart_free(cart);
}
