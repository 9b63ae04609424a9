cmake_minimum_required(VERSION 3.21)
project(lockstep VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "An educational renderer that shows how a GPU works")

include(CMakeDependentOption)
option(LOCKSTEP_PROGRAM "Build the lockstep program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_VULKAN "Run on Vulkan devices as well as on the simulator" ON)
cmake_dependent_option(LOCKSTEP_WINDOW "Give the program its window, which needs GLFW and Dear ImGui"
                       ON LOCKSTEP_VULKAN OFF)
option(LOCKSTEP_TESTS "Build the tests and the examples" OFF)
option(LOCKSTEP_WERROR "Treat the compiler's warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)

# Unoptimised, the simulator is many times slower.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()

include(tools/cmake/dependencies.cmake)
include(tools/cmake/embed.cmake)
include(tools/cmake/package.cmake)

# The rooms' private headers, and the flags that all our own code is built with. Without
# contraction, a*b + c rounds alike on every machine, so seeded data is the same everywhere.
add_library(lockstep_private INTERFACE)
target_include_directories(lockstep_private INTERFACE src ${SPIRV_INCLUDE_DIR})
target_compile_definitions(lockstep_private INTERFACE
    _XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>
    LOCKSTEP_VERSION="${PROJECT_VERSION}" LOCKSTEP_VULKAN=$<BOOL:${LOCKSTEP_VULKAN}>)
target_compile_options(lockstep_private INTERFACE -ffp-contract=off)

function(lockstep_warn target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wvla -Wundef
        -Wwrite-strings -Wno-missing-field-initializers
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)
endfunction()

# Sets `result` to the C files of the named rooms of src/.
function(lockstep_rooms result)
    list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

lockstep_rooms(library_sources base results shader backend sim vulkan gpu kernels)
if(LOCKSTEP_VULKAN)
    list(FILTER library_sources EXCLUDE REGEX "/src/vulkan/absent\\.c$")
else()
    list(FILTER library_sources EXCLUDE REGEX "/src/vulkan/(faults/)?[^/]*$")
    list(APPEND library_sources src/vulkan/absent.c)
endif()
add_library(lockstep_library STATIC ${library_sources})
add_library(lockstep::lockstep ALIAS lockstep_library)
set_target_properties(lockstep_library PROPERTIES OUTPUT_NAME lockstep POSITION_INDEPENDENT_CODE ON)
target_include_directories(lockstep_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(lockstep_library PUBLIC c_std_11)
target_link_libraries(lockstep_library PRIVATE
    ${vulkan_target} PkgConfig::LOCKSTEP_SHADER_TOOLS ${cxx_runtime} Threads::Threads m)
# Copied, because a static library's package has to export every target that it links.
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET lockstep_library APPEND PROPERTY ${property}
                 $<TARGET_PROPERTY:lockstep_private,INTERFACE_${property}>)
endforeach()
lockstep_embed_kernels(lockstep_library)
lockstep_list_spirv_names()
# Without errno, the compiler can take the square roots of several lanes at once.
set_source_files_properties(src/sim/program/alu.c PROPERTIES COMPILE_OPTIONS -fno-math-errno)
lockstep_warn(lockstep_library)
lockstep_write_package(lockstep_library)

if(LOCKSTEP_PROGRAM)
    # Everything but the commands, so that tests and tools can link it too.
    lockstep_rooms(program_sources media runner lab amber report bench course)
    enable_language(CXX)
    add_library(lockstep_rooms STATIC ${program_sources} src/amber/spirv/optimizer.cpp
                src/media/model/draco.cpp)
    target_link_libraries(lockstep_rooms PUBLIC
        lockstep_library lockstep_private lockstep_program_dependencies m)
    lockstep_warn(lockstep_rooms)

    # The commands without main, which tools/describe links for their tables.
    lockstep_rooms(cli_sources cli)
    list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
    add_library(lockstep_commands STATIC ${cli_sources})
    target_link_libraries(lockstep_commands PUBLIC lockstep_rooms)
    lockstep_warn(lockstep_commands)

    if(LOCKSTEP_WINDOW)
        lockstep_rooms(viewer_sources viewer)
        target_sources(lockstep_commands PRIVATE ${viewer_sources} src/viewer/ui.cpp)
        target_compile_definitions(lockstep_commands PRIVATE LOCKSTEP_WINDOW)
        target_link_libraries(lockstep_commands PRIVATE PkgConfig::WINDOW Vulkan::Headers)
        # Dear ImGui asks for cursor shapes, which crashes GLFW 3.3 on Wayland without a mouse.
        if(CMAKE_SYSTEM_NAME STREQUAL Linux)
            target_link_options(lockstep_commands INTERFACE
                                LINKER:--wrap=glfwCreateStandardCursor
                                LINKER:--defsym=__wrap_glfwCreateStandardCursor=ui_default_cursor)
        endif()
    endif()

    add_executable(lockstep src/cli/main.c)
    target_link_libraries(lockstep PRIVATE lockstep_commands)
    lockstep_warn(lockstep)

    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lockstep)
    foreach(folder assets shaders)
        file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder}
             ${PROJECT_BINARY_DIR}/share/lockstep/${folder} SYMBOLIC)
    endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(tools/cmake/install.cmake)
    include(tools/cmake/cpack.cmake)
endif()

if(LOCKSTEP_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
