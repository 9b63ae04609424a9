// What the tests of images and meshes share: a folder of their own, and a mesh's measures.
#pragma once

#include "support/support.h"

#include "base/text.h"
#include "media/mesh/build.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char scratch_folder[] = "/tmp/lockstep-test-XXXXXX";
static media_mesh mesh;
static char warned[4096]; // by the latest load

static inline int enter_scratch(__attribute__((unused)) void **state) {
    return !mkdtemp(scratch_folder) || chdir(scratch_folder);
}

static inline int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                               __attribute__((unused)) int kind,
                               __attribute__((unused)) struct FTW *walk) {
    return remove(path);
}

static inline int leave_scratch(__attribute__((unused)) void **state) {
    media_mesh_finish(&mesh);
    return nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

#define RUN_IN_SCRATCH(tests) cmocka_run_group_tests(tests, enter_scratch, leave_scratch)

static inline void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

static inline void note_warning(const ls_error *warning, __attribute__((unused)) void *user) {
    ls_text_append(warned, sizeof warned, "%s:%d: %s\n", warning->file, warning->line,
                   warning->message);
}

// Into `mesh`.
static inline bool load(const char *path) {
    media_mesh_finish(&mesh);
    warned[0] = '\0';
    return media_model_load(NULL, path, true, &mesh, (ls_warnings){note_warning}, &error);
}

static inline bool load_text(const char *path, const char *text) {
    write_text(path, text);
    return load(path);
}

#define MUST_FAIL_AT(call, at_line, words)                                                         \
    (MUST_FAIL(call, LS_ERROR_INPUT, words), assert_int_equal(error.line, at_line))

// Unlike cmocka's own, this fails on NaN.
#define ASSERT_NEAR(got, want, tolerance)                                                          \
    assert_true(fabs((double)(got) - (double)(want)) <= (tolerance))

static inline void assert_vector(const float *got, float x, float y, float z) {
    ASSERT_NEAR(got[0], x, 1e-4);
    ASSERT_NEAR(got[1], y, 1e-4);
    ASSERT_NEAR(got[2], z, 1e-4);
}

static inline float *at_corner(media_attribute attribute, size_t corner) {
    assert_true(corner < mesh.index_count && mesh.indices[corner] < mesh.vertex_count);
    assert_non_null(mesh.attributes[attribute]);
    return media_vertex(&mesh, attribute, mesh.indices[corner]);
}

static inline void assert_uv(size_t corner, float u, float v) {
    ASSERT_NEAR(at_corner(MEDIA_UV, corner)[0], u, 1e-4);
    ASSERT_NEAR(at_corner(MEDIA_UV, corner)[1], v, 1e-4);
}

static inline media_material material_of(size_t part) {
    assert_true(part < mesh.parts.count);
    return mesh.parts.items[part].material;
}

// Whether loading the model records that file among its own.
static inline bool records(const char *path, const char *file) {
    ls_files files = {0};
    media_mesh_finish(&mesh);
    MUST(media_model_load(&files, path, true, &mesh, (ls_warnings){0}, &error));
    bool found = false;
    for (size_t i = 0; i < files.paths.count; i++)
        found |= strcmp(files.paths.items[i], file) == 0;
    ls_files_finish(&files);
    return found;
}

// One row of rgba8.
static inline void write_picture(const char *path, uint32_t width, const uint8_t *texels) {
    MUST(media_image_save(path, &(media_image){width, 1, LS_FORMAT_RGBA8, (void *)texels}, &error));
}

// Points to the front of the triangle, and is as long as its area.
static inline void area_vector(size_t first_corner, vec3 result) {
    vec3 edges[2];
    for (size_t k = 0; k < 2; k++)
        glm_vec3_sub(at_corner(MEDIA_POSITION, first_corner + k + 1),
                     at_corner(MEDIA_POSITION, first_corner), edges[k]);
    glm_vec3_cross(edges[0], edges[1], result);
    glm_vec3_scale(result, 0.5F, result);
}

typedef struct measures {
    double area, volume; // the volume is negative if the faces point inward
} measures;

// Also checks that every normal has length 1 and is on the front of its face.
static inline measures measure(void) {
    measures total = {0};
    for (size_t i = 0; i < mesh.index_count; i += 3) {
        vec3 front;
        area_vector(i, front);
        total.area += glm_vec3_norm(front);
        total.volume += glm_vec3_dot(front, at_corner(MEDIA_POSITION, i)) / 3;
        for (size_t k = i; k < i + 3; k++) {
            ASSERT_NEAR(glm_vec3_norm(at_corner(MEDIA_NORMAL, k)), 1, 1e-5);
            assert_true(glm_vec3_dot(at_corner(MEDIA_NORMAL, k), front) > 0);
        }
    }
    return total;
}
