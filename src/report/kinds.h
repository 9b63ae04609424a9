// The kinds of file that reports are, and how each is recognised.
#pragma once

#include "base/guard.h"

extern const ls_report_kind report_junit_kind, report_page_kind, report_plot_kind,
    report_bench_csv_kind, report_gradebook_kind, report_gradescope_kind;
