// Keeps users' text as text in the formats that reports are written in.
#pragma once

#include "base/arena.h"

#include <stdio.h>

// A copy in which each byte that is not UTF-8 has become U+FFFD.
const char *report_valid_utf8(ls_arena *arena, const char *text);

// Fit for an element's content or a quoted attribute.
void report_write_xml_text(const char *text, FILE *to);
