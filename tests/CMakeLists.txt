# Every test_*.c below here is a cmocka program, and every test_*.py a pytest file. CTest names each
# by its room and its file: sim/draw/test_draws.py is sim_draws. Those that use a device run once for
# each software driver found; elsewhere, on whatever device is the default.
if(NOT LOCKSTEP_VULKAN OR NOT LOCKSTEP_PROGRAM)
    message(FATAL_ERROR "The tests need LOCKSTEP_VULKAN and LOCKSTEP_PROGRAM")
endif()
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# The system's own Python comes first, since that is the one that has the system's NumPy.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
find_file(LAVAPIPE NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
          PATHS /usr/share/vulkan/icd.d DOC "The manifest of the lavapipe to test on, or its prefix")
if(IS_DIRECTORY "${LAVAPIPE}")
    set(LAVAPIPE ${LAVAPIPE}/share/vulkan/icd.d/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json)
endif()
find_file(SWIFTSHADER vk_swiftshader_icd.json PATHS /usr/lib/chromium)
foreach(driver LAVAPIPE SWIFTSHADER)
    if(${driver} AND NOT EXISTS "${${driver}}") # or the simulator would quietly stand in
        message(FATAL_ERROR "${driver} names ${${driver}}, which does not exist")
    elseif(${driver})
        list(APPEND drivers ${driver})
    else()
        message(STATUS "${driver} was not found: the tests will not run on it")
    endif()
endforeach()

# A driver that describes lavapipe as other devices, for conftest.py's `other_device`.
if(LAVAPIPE)
    file(READ ${LAVAPIPE} manifest)
    string(JSON library GET "${manifest}" ICD library_path)
    if(library MATCHES "/") # a bare name is left to the dynamic linker
        cmake_path(GET LAVAPIPE PARENT_PATH folder)
        cmake_path(ABSOLUTE_PATH library BASE_DIRECTORY ${folder})
    endif()
    add_library(other_devices MODULE support/other_devices.c)
    target_compile_definitions(other_devices PRIVATE LAVAPIPE_LIBRARY="${library}")
    target_link_libraries(other_devices PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
    target_compile_options(other_devices PRIVATE -Wall -Wextra)
    string(JSON manifest SET "${manifest}" ICD library_path "\"$<TARGET_FILE:other_devices>\"")
    file(GENERATE OUTPUT other_devices.json CONTENT "${manifest}")
    file(GENERATE OUTPUT lavapipe.txt CONTENT "${LAVAPIPE}")
endif()

set(common_environment "LOCKSTEP_PROGRAM=$<TARGET_FILE:lockstep>" PYTHONDONTWRITEBYTECODE=1
    OPENBLAS_NUM_THREADS=1) # NumPy's idle threads spin
if(CMAKE_C_FLAGS MATCHES "sanitize=address")
    target_sources(lockstep_library INTERFACE
                   $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/support/sanitizers.c>)
    list(APPEND common_environment LOCKSTEP_SANITIZED=1 LSAN_OPTIONS=print_suppressions=0)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # It lies beside the program, to find the same assets, and is never older than the program.
    add_executable(warm_program support/warm_program.c)
    target_link_libraries(warm_program PRIVATE lockstep_commands ${CMAKE_DL_LIBS})
    set_target_properties(warm_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    lockstep_warn(warm_program)
    target_compile_options(warm_program PRIVATE -Wno-missing-prototypes) # of the renamed main
    add_dependencies(lockstep warm_program)
    string(JOIN : warm $<TARGET_FILE:warm_program> libVkLayer_khronos_validation.so ${library})
    list(APPEND common_environment "LOCKSTEP_WARM_PROGRAM=${warm}")
endif()

# These also run on the simulator, at four warp sizes, where any hazard fails them.
set(simulated amber_scripts bench_labs gpu_addresses gpu_compute gpu_driver_faults gpu_formats
    gpu_images gpu_old_spirv gpu_pipeline_extras gpu_queues gpu_resources gpu_vertex_input
    kernels_daxpy kernels_reduce kernels_transpose lab_buffer_references lab_lengths lab_types
    runner_compute runner_graphics shader_opengl shader_opengl_flat shader_opengl_library
    shader_opengl_screen sim_assembly sim_optimised)

# Only these run every time on the second driver, or at every warp size. For the rest, such runs
# have the label `release`, which tools/test leaves out unless LOCKSTEP_TEST_ALL is set.
set(always_on_each_driver "^gpu_")
set(always_at_each_size "^(gpu_compute|sim_.*)$")

# The longest start first, so that no core is left idle at the end.
set(longest bench_large_ladders cli_kernel_commands cli_limits course_assignments course_grade
    gpu_other_devices kernels_reduce lab_built_in manual_commands sim_hazards sim_instructions)

function(lockstep_add_test name variant is_usual environment)
    add_test(NAME ${name}${variant} COMMAND ${ARGN})
    set_tests_properties(${name}${variant} PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT "${common_environment};${environment}")
    if(NOT is_usual)
        set_tests_properties(${name}${variant} PROPERTIES LABELS release)
    endif()
    if(name IN_LIST longest)
        set_tests_properties(${name}${variant} PROPERTIES COST 1000)
    endif()
endfunction()

function(lockstep_test name uses_device)
    if(name IN_LIST simulated)
        foreach(size 1 4 32 64)
            set(is_usual OFF)
            if(size EQUAL 32 OR name MATCHES "${always_at_each_size}")
                set(is_usual ON)
            endif()
            lockstep_add_test(${name} @sim${size} ${is_usual}
                              "LOCKSTEP_DEVICE=sim;LOCKSTEP_TEST_WARP_SIZE=${size}" ${ARGN})
        endforeach()
    endif()
    if(NOT uses_device OR NOT drivers)
        lockstep_add_test(${name} "" ON "" ${ARGN})
        return()
    endif()
    set(is_usual ON)
    foreach(driver ${drivers})
        string(TOLOWER @${driver} variant)
        lockstep_add_test(${name} ${variant} ${is_usual}
                          "VK_DRIVER_FILES=${${driver}};LOCKSTEP_DEVICE=" ${ARGN})
        if(NOT name MATCHES "${always_on_each_driver}")
            set(is_usual OFF)
        endif()
    endforeach()
endfunction()

add_library(test_support STATIC support/support.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC lockstep_rooms PkgConfig::CMOCKA)

file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
if(APPLE)
    list(REMOVE_ITEM programs gpu/test_allocations.c) # its linker has no --wrap
endif()
foreach(source ${programs})
    string(REGEX REPLACE "/.*test_(.*)\\.c" "_\\1" name ${source})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
    file(STRINGS ${source} uses_device REGEX "RUN_DEVICE_TESTS")
    lockstep_test(${name} "${uses_device}" ${name})
endforeach()

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
if(NOT LOCKSTEP_WINDOW)
    list(FILTER scripts EXCLUDE REGEX ^viewer/)
endif()
foreach(script ${scripts})
    string(REGEX REPLACE "/.*test_(.*)\\.py" "_\\1" name ${script})
    file(STRINGS ${script} once REGEX "^# One device is enough")
    string(COMPARE EQUAL "${once}" "" uses_device)
    lockstep_test(${name} ${uses_device}
                  ${PYTHON} -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endforeach()

# The manual's examples see the public headers and the library, and nothing else.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.c)
foreach(source ${examples})
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE lockstep::lockstep)
    lockstep_warn(example_${name})
endforeach()

# The exercises have projects of their own. Here they meet our warnings, and clang-tidy finds them.
file(GLOB starters CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/course/c-*/starter)
foreach(starter ${starters})
    cmake_path(GET starter PARENT_PATH exercise)
    cmake_path(GET exercise FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${exercise}/*.c)
    add_library(exercise_${name} OBJECT ${sources})
    target_include_directories(exercise_${name} PRIVATE ${starter})
    target_link_libraries(exercise_${name} PRIVATE lockstep::lockstep)
    lockstep_warn(exercise_${name})
endforeach()

if(TARGET gpu_allocations)
    foreach(function malloc calloc realloc strdup free ls_arena_try_alloc ls_arena_try_copy)
        target_link_options(gpu_allocations PRIVATE LINKER:--wrap=${function})
    endforeach()
    lockstep_add_test(gpu_allocations @sim ON LOCKSTEP_DEVICE=sim gpu_allocations)
    target_compile_definitions(gpu_allocations PRIVATE LOCKSTEP_CHECKOUT="${PROJECT_SOURCE_DIR}")
endif()

foreach(name media_model_formats sim_assembly sim_optimised)
    target_compile_definitions(${name} PRIVATE LOCKSTEP_CHECKOUT="${PROJECT_SOURCE_DIR}")
endforeach()

# Built with the tests so that they cannot rot, but run by hand.
foreach(name models draws)
    add_executable(bench_${name} ${PROJECT_SOURCE_DIR}/tools/bench/${name}.c)
    target_link_libraries(bench_${name} PRIVATE lockstep_rooms Vulkan::Vulkan)
    lockstep_warn(bench_${name})
endforeach()
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp) # the peer that loading is timed against
target_link_libraries(bench_models PRIVATE PkgConfig::ASSIMP)

# The fuzzers are programs only under the preset `fuzz`. Elsewhere they are just compiled.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source ${fuzzers})
    get_filename_component(name ${source} NAME_WE)
    if(CMAKE_C_FLAGS MATCHES "fuzzer")
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_link_libraries(${name} PRIVATE fuzz_support)
endforeach()
add_library(fuzz_support STATIC fuzz/fuzz.c)
target_include_directories(fuzz_support PUBLIC .)
target_link_libraries(fuzz_support PUBLIC lockstep_rooms)
