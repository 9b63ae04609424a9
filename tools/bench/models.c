// Times the loading of a torus of a million triangles against assimp's own import of the same file:
// once with the steps that give what Lockstep's loader gives, and once only triangulating.
#include "media/mesh/build.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { DETAIL = 1000, ROUNDS = 5 };

static void write_obj(FILE *file, const media_mesh *mesh, bool normals) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *p = media_vertex(mesh, MEDIA_POSITION, i);
        const float *n = media_vertex(mesh, MEDIA_NORMAL, i), *uv = media_vertex(mesh, MEDIA_UV, i);
        fprintf(file, "v %f %f %f\n", (double)p[0], (double)p[1], (double)p[2]);
        if (normals)
            fprintf(file, "vt %f %f\nvn %f %f %f\n", (double)uv[0], (double)uv[1], (double)n[0],
                    (double)n[1], (double)n[2]);
    }
    for (size_t i = 0; i < mesh->index_count; i++) {
        uint32_t index = mesh->indices[i] + 1;
        fprintf(file, "%s %u", i % 3 == 0 ? "f" : "", index);
        if (normals)
            fprintf(file, "/%u/%u", index, index);
        if (i % 3 == 2)
            fputc('\n', file);
    }
}

static void write_ply(FILE *file, const media_mesh *mesh, bool normals) {
    fprintf(file,
            "ply\nformat binary_little_endian 1.0\nelement vertex %zu\n"
            "property float x\nproperty float y\nproperty float z\n%selement face %zu\n"
            "property list uchar uint vertex_indices\nend_header\n",
            mesh->vertex_count,
            normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "",
            mesh->index_count / 3);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        fwrite(media_vertex(mesh, MEDIA_POSITION, i), sizeof(vec3), 1, file);
        fwrite(media_vertex(mesh, MEDIA_NORMAL, i), sizeof(vec3), normals, file);
    }
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        fputc(3, file);
        fwrite(mesh->indices + i, sizeof(uint32_t), 3, file);
    }
}

static void write_glb(FILE *file, const media_mesh *mesh, bool normals) {
    size_t vectors = mesh->vertex_count * sizeof(vec3), indices = mesh->index_count * 4;
    uint32_t data_size = (uint32_t)(indices + 2 * vectors);
    char json[1024];
    int length = snprintf(
        json, sizeof json,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[{'indices':0,'attributes':{'POSITION':1%s}}]}],'accessors':["
        "{'bufferView':0,'componentType':5125,'type':'SCALAR','count':%zu},"
        "{'bufferView':0,'componentType':5126,'type':'VEC3','count':%zu,'byteOffset':%zu},"
        "{'bufferView':0,'componentType':5126,'type':'VEC3','count':%zu,'byteOffset':%zu}],"
        "'bufferViews':[{'buffer':0,'byteLength':%u}],'buffers':[{'byteLength':%u}]}   ",
        normals ? ",'NORMAL':2" : "", mesh->index_count, mesh->vertex_count, indices,
        mesh->vertex_count, indices + vectors, data_size, data_size);
    uint32_t json_size = (uint32_t)length / 4 * 4;
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    fwrite("glTF", 4, 1, file);
    fwrite((uint32_t[]){2, 28 + json_size + data_size, json_size}, 4, 3, file);
    fprintf(file, "JSON%.*s", (int)json_size, json);
    fwrite(&data_size, 4, 1, file);
    fwrite("BIN", 4, 1, file);
    fwrite(mesh->indices, 1, indices, file);
    fwrite(mesh->attributes[MEDIA_POSITION], 1, vectors, file);
    fwrite(mesh->attributes[MEDIA_NORMAL], 1, vectors, file);
}

typedef struct sample {
    const char *name;
    void (*write)(FILE *file, const media_mesh *mesh, bool normals);
    bool normals, needs_welding;
} sample;

// Neither loader uses threads, and this leaves out what else the machine is doing.
static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

// Both time the freeing too.
static double time_lockstep(const char *path, size_t *triangles) {
    double start = processor_seconds();
    media_mesh mesh;
    ls_error error;
    if (!media_model_load(NULL, path, true, &mesh, (ls_warnings){0}, &error))
        ls_error_print(&error, stderr);
    *triangles = mesh.index_count / 3;
    media_mesh_finish(&mesh);
    return processor_seconds() - start;
}

static double time_assimp(const char *path, unsigned steps, size_t *triangles) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 60);
    double start = processor_seconds();
    const struct aiScene *scene = aiImportFileExWithProperties(path, steps, NULL, settings);
    *triangles = scene ? scene->mMeshes[0]->mNumFaces : 0;
    aiReleaseImport(scene);
    aiReleasePropertyStore(settings);
    return processor_seconds() - start;
}

static bool run_sample(const sample *kind, const char *path, size_t triangles) {
    unsigned same_steps = aiProcess_Triangulate | aiProcess_FlipUVs | aiProcess_GenSmoothNormals |
                          aiProcess_PreTransformVertices |
                          (kind->needs_welding ? aiProcess_JoinIdenticalVertices : 0U);
    double ours = HUGE_VAL, same = HUGE_VAL, bare = HUGE_VAL;
    for (int round = 0; round < ROUNDS; round++) {
        size_t counts[3];
        ours = fmin(ours, time_lockstep(path, &counts[0]));
        same = fmin(same, time_assimp(path, same_steps, &counts[1]));
        bare = fmin(bare, time_assimp(path, aiProcess_Triangulate, &counts[2]));
        if (counts[0] != triangles || counts[1] != triangles || counts[2] != triangles) {
            fprintf(stderr, "%s: a loader gave the wrong number of triangles\n", kind->name);
            return false;
        }
    }
    printf("%-14s %8.0f ms %8.0f ms %5.2fx %8.0f ms %5.2fx\n", kind->name, 1e3 * ours, 1e3 * same,
           ours / same, 1e3 * bare, ours / bare);
    return fflush(stdout) == 0;
}

int main(void) {
    static const sample samples[] = {
        {"positions.obj", write_obj, false, true},
        {"full.obj", write_obj, true, true},
        {"positions.ply", write_ply},
        {"normals.ply", write_ply, true},
        {"normals.glb", write_glb, true},
    };
    char folder[] = "/tmp/lockstep-models-XXXXXX";
    media_mesh torus;
    if (!media_shape_generate(MEDIA_TORUS, DETAIL, &torus, NULL) || !mkdtemp(folder)) {
        perror("cannot make the models");
        return 1;
    }
    printf("%zu triangles, best of %d; a ratio is Lockstep's time over assimp's\n"
           "%-14s %11s %18s %18s\n",
           torus.index_count / 3, ROUNDS, "file", "Lockstep", "assimp, same work", "assimp, bare");
    bool sound = true;
    for (size_t i = 0; sound && i < LS_COUNT(samples); i++) {
        char path[LS_PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, samples[i].name);
        FILE *file = fopen(path, "wb");
        if (file)
            samples[i].write(file, &torus, samples[i].normals);
        if (!file || fclose(file) != 0)
            perror(path);
        sound = run_sample(&samples[i], path, torus.index_count / 3);
        unlink(path);
    }
    rmdir(folder);
    media_mesh_finish(&torus);
    return !sound;
}
