#include "report/kinds.h"

const ls_report_kind report_junit_kind = {"a JUnit report", ".xml", "<testsuite"};

const ls_report_kind report_page_kind = {
    "a page of Lockstep's", ".html",
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"};

const ls_report_kind report_plot_kind = {"a plot of Lockstep's", ".svg",
                                         "class=\"figure\" role=\"img\""};

const ls_report_kind report_bench_csv_kind = {"a table of benchmarks", ".csv",
                                              "device,benchmark,figure,"};

const ls_report_kind report_gradebook_kind = {"a gradebook of Lockstep's", ".csv",
                                              "name,score,max_score,"};

const ls_report_kind report_gradescope_kind = {"Gradescope's results", ".json", "\"score\""};
