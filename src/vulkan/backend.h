// The backend for any Vulkan 1.3 driver.
#pragma once

#include "backend/backend.h"

extern const ls_backend ls_vulkan_backend;
