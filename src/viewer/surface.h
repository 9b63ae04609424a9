// Joins GLFW's window to the Vulkan backend. No other file of the viewer sees Vulkan's header.
#pragma once

#include "gpu/unstable.h"

struct GLFWwindow;

ls_window_system viewer_surface_of(struct GLFWwindow *window);
