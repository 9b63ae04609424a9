// How a backend reaches a window, whose toolkit it does not know.
#pragma once

#include "base/common.h"

typedef struct ls_window_system {
    const char *const *extensions; // of the Vulkan instance
    uint32_t extension_count;
    bool (*create_surface)(void *user, void *instance, void *surface);
    void *user;
} ls_window_system;
