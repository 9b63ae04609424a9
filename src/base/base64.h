// Bytes as the text of RFC 4648, for pictures inside pages and data inside models. POSIX has no
// call for it.
#pragma once

#include "base/common.h"

// For the caller to free; NULL without memory.
char *ls_base64(const void *bytes, size_t size);

// `bytes` needs room for three in every four characters. False if the text is not base64.
bool ls_base64_decode(const char *text, uint8_t *bytes, size_t *size);
