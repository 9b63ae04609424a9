// A picture, to be put inside a page.
#pragma once

#include "media/image/image.h"

#include <jansson.h>

// A data URL of an rgba8 picture, scaled down to `side` if it is larger. NULL if memory is out.
json_t *report_picture_url(const media_image *image, uint32_t side);
