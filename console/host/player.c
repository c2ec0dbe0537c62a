#include "host/run.h"

void run_in_window(const RunOptions *options, Report *report) {
    report_error(report, where_file(options->cart_path), "cannot open a window; use --headless");
}
