// Finding and opening a device.
#ifndef LOCKSTEP_DEVICE_H
#define LOCKSTEP_DEVICE_H

#include <lockstep/error.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ls_device ls_device;

typedef enum ls_device_kind {
    LS_DEVICE_GPU,
    LS_DEVICE_CPU, // a software driver, such as lavapipe
    LS_DEVICE_SIM, // the simulator, named "sim": slow, needs no driver, and finds hazards
} ls_device_kind;

// What a device may lack. Combine them with `|`.
typedef enum ls_feature {
    LS_FEATURE_GEOMETRY_SHADER = 1 << 0,
    LS_FEATURE_FLOAT64 = 1 << 1,
    LS_FEATURE_INT64 = 1 << 2,
    LS_FEATURE_INT64_ATOMICS = 1 << 3,
    LS_FEATURE_FLOAT_ATOMICS = 1 << 4,       // atomicAdd on a float, in buffers and shared memory
    LS_FEATURE_SUBGROUP_OPERATIONS = 1 << 5, // vote, ballot, arithmetic and shuffle in compute
    LS_FEATURE_POLYGON_MODES = 1 << 6,       // triangles drawn as lines or points
    LS_FEATURE_GRAPHICS_STORES = 1 << 7,     // stores and atomics in every graphics stage
    LS_FEATURE_SM_BUILTINS = 1 << 8,         // a shader can ask which multiprocessor runs it
    LS_FEATURE_STATISTICS = 1 << 9,          // counts of vertices, primitives and invocations
    LS_FEATURE_TIMESTAMPS = 1 << 10,
    LS_FEATURE_PROVOKING_LAST = 1 << 11, // a flat input from the last vertex, as OpenGL has it
    LS_FEATURE_FLOAT16 = 1 << 12,        // these three are arithmetic
    LS_FEATURE_INT16 = 1 << 13,
    LS_FEATURE_INT8 = 1 << 14,
    LS_FEATURE_STORAGE16 = 1 << 15, // these two are values of that many bits in storage buffers
    LS_FEATURE_STORAGE8 = 1 << 16,
    LS_FEATURE_BUFFER_REFERENCES = 1 << 17,
    LS_FEATURE_VARIABLE_POINTERS = 1 << 18,
    LS_FEATURE_SHARED_LAYOUT = 1 << 19, // blocks in shared memory, which lie over each other
} ls_feature;

typedef struct ls_device_limits {
    uint64_t memory_bytes;
    uint64_t buffer_bytes;        // of one buffer
    uint32_t storage_range_bytes; // of one storage binding
    uint32_t uniform_range_bytes; // of one uniform binding
    uint32_t binding_alignment;   // a binding's offset is a multiple of this
    uint32_t push_constant_bytes;
    uint32_t shared_memory_bytes;
    uint32_t workgroup_invocations;
    uint32_t workgroup_size[3];
    uint32_t workgroup_count[3];
    uint32_t image_size;    // of each side
    uint32_t sample_counts; // `sample_counts & 4` says whether 4 samples a pixel are offered
} ls_device_limits;

typedef struct ls_device_info {
    char name[256];
    char driver[256];
    ls_device_kind kind;
    uint32_t features; // ls_feature bits
    uint32_t subgroup_size;
    ls_device_limits limits;
} ls_device_info;

// Describes the first `capacity` devices and returns how many there are. The simulator is the last.
// If it is the only one, `error` says why.
size_t ls_device_list(ls_device_info *infos, size_t capacity, ls_error *error);

typedef struct ls_device_desc {
    // An index into the list or part of a name, in any case. NULL takes the environment variable
    // LOCKSTEP_DEVICE, or without it the best device that has all of `needs`.
    const char *select;
    uint32_t needs; // ls_feature bits; a selected device that lacks one is refused

    // Setting this turns on the Khronos validation layer, with synchronization validation. It is
    // called for each error and warning that is not about performance. The simulator calls it
    // for each hazard that is an error, such as a race.
    void (*on_validation)(const char *message, void *user);
    void *user;

    bool all_queues; // for ls_stream_create_on; they make a GPU slower to open
} ls_device_desc;

// A NULL descriptor is all defaults.
ls_device *ls_device_open(const ls_device_desc *desc, ls_error *error);

// Waits for submitted work and its callbacks, then destroys the device and all its objects.
void ls_device_close(ls_device *device);

// Valid until the device is closed.
const ls_device_info *ls_device_get_info(const ls_device *device);

#ifdef __cplusplus
}
#endif

#endif
