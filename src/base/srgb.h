// The sRGB transfer function, between a stored value from 0 to 1 and linear light.
#pragma once

#include <math.h>

static inline double ls_srgb_decode(double stored) {
    return stored <= 0.04045 ? stored / 12.92 : pow((stored + 0.055) / 1.055, 2.4);
}

static inline double ls_srgb_encode(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}
