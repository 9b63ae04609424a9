// Opens a glTF or GLB: finds its JSON, and checks that we have what it requires.
#include "media/model/gltf.h"

#include "media/model/text.h"

#include <stdlib.h>

static const char *const extensions[] = {
    "EXT_mesh_gpu_instancing",
    GLTF_DRACO,
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
};

typedef struct glb_header {
    char magic[4];
    uint32_t version, file_size;
} glb_header;

typedef struct glb_chunk {
    uint32_t size;
    char type[4];
} glb_chunk;

static bool fail_cut_short(const model_job *job, uint64_t declared, size_t held) {
    return LS_FAIL_IN(job->error, job->path,
                      "the file is cut short: it declares %llu bytes, and holds %zu",
                      (unsigned long long)declared, held);
}

// Moves `at` past the chunk, if one of that type starts there.
static bool take_chunk(const model_job *job, gltf_bytes file, size_t *at, const char type[4],
                       gltf_bytes *bytes) {
    glb_chunk chunk = {0};
    if (*at + sizeof chunk <= file.size)
        memcpy(&chunk, file.data + *at, sizeof chunk);
    if (memcmp(chunk.type, type, sizeof chunk.type) != 0)
        return true;
    *at += sizeof chunk;
    if (chunk.size > file.size - *at)
        return fail_cut_short(job, (uint64_t)*at + chunk.size, file.size);
    *bytes = (gltf_bytes){file.data + *at, chunk.size};
    *at += chunk.size;
    return true;
}

static bool split_glb(const model_job *job, gltf_bytes file, gltf_bytes *json, gltf_bytes *binary) {
    glb_header header;
    size_t at = sizeof header;
    if (file.size < sizeof header + sizeof(glb_chunk))
        return LS_FAIL_IN(job->error, job->path, "the file is cut short in its header");
    memcpy(&header, file.data, sizeof header);
    if (memcmp(header.magic, "glTF", 4) != 0 || header.version != 2)
        return LS_FAIL_IN(job->error, job->path, "this is not a GLB file of glTF 2");
    if (header.file_size > file.size)
        return fail_cut_short(job, header.file_size, file.size);
    *json = (gltf_bytes){0};
    if (!take_chunk(job, file, &at, "JSON", json))
        return false;
    if (!json->data)
        return LS_FAIL_IN(job->error, job->path, "the first chunk of this GLB is not its JSON");
    // Exporters differ on whether the JSON is padded to four bytes, and whether its size says so.
    size_t padded = ls_round_up(at, 4);
    return take_chunk(job, file, &at, "BIN", binary) &&
           (binary->data || take_chunk(job, file, &padded, "BIN", binary));
}

static bool is_supported(const char *extension) {
    for (size_t i = 0; i < LS_COUNT(extensions); i++)
        if (strcmp(extension, extensions[i]) == 0)
            return true;
    return false;
}

static bool check_requirements(gltf_reader *gltf) {
    const model_job *job = gltf->job;
    const json_t *asset = json_object_get(gltf->root, "asset"), *item = NULL;
    const char *version = json_string_value(json_object_get(asset, "version")),
               *least = gltf_string(gltf, asset, "minVersion");
    if (!version || strtol(version, NULL, 10) != 2)
        return LS_FAIL_IN(job->error, job->path, "this is not glTF 2, the only version supported");
    if (least && strcmp(least, "2.0") != 0)
        return GLTF_FAIL(gltf, asset, "this model needs glTF %s, and only 2.0 is supported", least);
    char lacking[300] = "";
    size_t i = 0;
    const json_t *required = gltf_array(gltf, gltf->root, "extensionsRequired");
    json_array_foreach (required, i, item) {
        if (!json_is_string(item))
            return GLTF_FAIL(gltf, required, "item %zu must be a string", i);
        if (!is_supported(json_string_value(item)))
            ls_text_append(lacking, sizeof lacking, "%s'%s'", lacking[0] ? ", " : "",
                           json_string_value(item));
    }
    if (lacking[0])
        return LS_FAIL_IN(job->error, job->path,
                          "this model requires an extension that is not supported: %s", lacking) ||
               LS_HINT(job->error, "export it without");
    return !gltf->failed;
}

static bool note_files(gltf_reader *gltf, const char *list) {
    const json_t *items = json_object_get(gltf->root, list);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *uri = json_string_value(json_object_get(json_array_get(items, i), "uri"));
        if (uri && !gltf_is_embedded(uri) &&
            !model_note_file(gltf->job, gltf->job->path, (model_word){uri, strlen(uri)}))
            return false;
    }
    return true;
}

static bool read_document(gltf_reader *gltf) {
    if (!check_requirements(gltf) || !note_files(gltf, "buffers") || !note_files(gltf, "images"))
        return false;
    gltf->buffers = gltf_entry_for_each(gltf, "buffers", sizeof *gltf->buffers);
    gltf->accessors = gltf_entry_for_each(gltf, "accessors", sizeof *gltf->accessors);
    gltf->images = gltf_entry_for_each(gltf, "images", sizeof *gltf->images);
    gltf->job->builder.group = MEDIA_GROUP_FLAT; // as glTF asks of a mesh without normals
    return !gltf->failed && gltf_add_scene(gltf) && !gltf->failed;
}

// `text` is the whole file, if that is text.
static json_t *parse(const model_job *job, gltf_bytes json, const char *text) {
    json_error_t why;
    json_t *root =
        json_loadb((const char *)json.data, json.size,
                   JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &why);
    if (!root) {
        bool is_cut = json_error_code(&why) == json_error_premature_end_of_input;
        ls_place place =
            text ? (ls_place){job->path, why.line, why.column, text} : (ls_place){job->path};
        (void)LS_FAIL_AT(job->error, place, "%s: %s",
                         is_cut ? "the file is cut short" : "this is not valid JSON", why.text);
    }
    return root;
}

bool model_read_gltf(model_job *job) {
    bool is_binary = ls_path_has_extension(job->path, ".glb");
    gltf_reader gltf = {job};
    gltf_bytes json = {(const uint8_t *)job->file, is_binary ? job->size : strlen(job->file)};
    if (is_binary && !split_glb(job, json, &json, &gltf.binary_chunk))
        return false;
    json_t *root = parse(job, json, is_binary ? NULL : job->file);
    gltf.root = root;
    bool read = root && read_document(&gltf);
    json_decref(root);
    return read;
}
