# Finds the system's libraries. Nothing is downloaded.
include(CheckCSourceCompiles)
include(CheckSymbolExists)

if(DEFINED ENV{VULKAN_SDK})
    list(PREPEND CMAKE_PREFIX_PATH $ENV{VULKAN_SDK}) # pkg-config searches there too
endif()

set(releases "Debian 12, Ubuntu 24.04 and later releases have what Lockstep needs")

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_program(GLSLC glslc)
if(NOT GLSLC)
    message(FATAL_ERROR "glslc was not found (package glslc, or the Vulkan SDK). ${releases}.")
endif()
find_path(SPIRV_INCLUDE_DIR spirv/unified1/spirv.h REQUIRED)

if(LOCKSTEP_VULKAN)
    find_package(Vulkan)
    if(NOT Vulkan_FOUND)
        message(FATAL_ERROR "Vulkan's loader and headers were not found. Install them (package "
                            "libvulkan-dev), or build only the simulator: -DLOCKSTEP_VULKAN=OFF")
    endif()
    set(CMAKE_REQUIRED_LIBRARIES Vulkan::Vulkan)
    check_symbol_exists(vkCmdBeginRendering vulkan/vulkan.h LOCKSTEP_HAS_VULKAN_1_3)
    if(NOT LOCKSTEP_HAS_VULKAN_1_3)
        unset(LOCKSTEP_HAS_VULKAN_1_3 CACHE) # so that an upgrade is noticed
        message(FATAL_ERROR "Vulkan's loader or headers are older than 1.3. ${releases}. Or build "
                            "only the simulator: -DLOCKSTEP_VULKAN=OFF")
    endif()
    set(vulkan_target Vulkan::Vulkan)
    set(vulkan_module vulkan)
endif()

# The shader tools are C++, and may be static libraries.
if(APPLE)
    set(cxx_runtime c++)
else()
    set(cxx_runtime stdc++)
endif()

# Debian 12's shared shaderc does not link. There, the static one and its parts do.
pkg_check_modules(SHADERC REQUIRED IMPORTED_TARGET shaderc)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::SHADERC)
check_c_source_compiles("#include <shaderc/shaderc.h>
                         int main(void) { return !shaderc_compiler_initialize(); }" SHARED_SHADERC_LINKS)
unset(CMAKE_REQUIRED_LIBRARIES)
if(SHARED_SHADERC_LINKS)
    set(shader_modules shaderc SPIRV-Tools)
else()
    set(shader_modules shaderc_combined spirv glslang)
endif()
# Last, since folders are searched in the modules' order, and its folder may hold another shaderc.
list(APPEND shader_modules spirv-cross-c-shared)
# lockstep-config.cmake.in finds the same modules under the same name.
pkg_check_modules(LOCKSTEP_SHADER_TOOLS REQUIRED IMPORTED_TARGET ${shader_modules})

if(LOCKSTEP_PROGRAM)
    pkg_check_modules(PROGRAM REQUIRED IMPORTED_TARGET
                      cglm jansson libexif libpng libutf8proc libzip yaml-0.1)
    find_library(CSV_LIBRARY csv REQUIRED) # libcsv has no .pc file
    find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
    find_library(DRACO_LIBRARY draco REQUIRED) # Debian 13's draco.pc has relative paths
    find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
    find_package(meshoptimizer REQUIRED)

    # Debian compiles stb into a library. Most other systems have only its headers.
    find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
    find_library(STB_LIBRARY stb)
    if(NOT STB_LIBRARY)
        file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_image.h>\n#include <stb_image_write.h>\n")
        add_library(lockstep_stb STATIC ${PROJECT_BINARY_DIR}/stb.c)
        target_compile_definitions(lockstep_stb PRIVATE
                                   STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
        target_include_directories(lockstep_stb SYSTEM PRIVATE ${STB_INCLUDE_DIR})
        set(STB_LIBRARY lockstep_stb)
    endif()

    add_library(lockstep_program_dependencies INTERFACE)
    target_link_libraries(lockstep_program_dependencies INTERFACE PkgConfig::PROGRAM ${CSV_LIBRARY}
                          ${DRACO_LIBRARY} ${STB_LIBRARY} meshoptimizer::meshoptimizer Threads::Threads)
    target_include_directories(lockstep_program_dependencies SYSTEM INTERFACE
                               ${CSV_INCLUDE_DIR} ${DRACO_INCLUDE_DIR} ${STB_INCLUDE_DIR})
    # Vulkan's depth runs from 0 to 1. Only cglm's inline glm_ functions honour this.
    target_compile_definitions(lockstep_program_dependencies INTERFACE CGLM_FORCE_DEPTH_ZERO_TO_ONE)
endif()

if(LOCKSTEP_PROGRAM AND LOCKSTEP_WINDOW)
    pkg_check_modules(WINDOW IMPORTED_TARGET imgui glfw3)
    if(NOT WINDOW_FOUND)
        message(FATAL_ERROR "The window needs GLFW and Dear ImGui. Install them (packages "
                            "libglfw3-dev and libimgui-dev), or do without: -DLOCKSTEP_WINDOW=OFF")
    endif()
endif()
