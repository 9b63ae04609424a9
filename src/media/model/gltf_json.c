// Takes values out of a glTF's JSON, and names the place of those that are wrong.
#include "media/model/gltf.h"

#include <stdarg.h>
#include <string.h>

// jansson keeps no positions, so an error searches the document for its object.
static bool find_way(const json_t *from, const json_t *to, char *way, size_t size) {
    size_t length = strlen(way), index = 0;
    const char *key = NULL;
    const json_t *child = NULL;
    if (from == to)
        return true;
    json_object_foreach((json_t *)from, key, child) {
        snprintf(way + length, size - length, "%s%s", length ? "." : "", key);
        if (find_way(child, to, way, size))
            return true;
    }
    json_array_foreach (from, index, child) {
        snprintf(way + length, size - length, "[%zu]", index);
        if (find_way(child, to, way, size))
            return true;
    }
    way[length] = '\0';
    return false;
}

void gltf_fail(gltf_reader *gltf, const json_t *at, const char *format, ...) {
    if (gltf->failed)
        return;
    char way[200] = "", cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    find_way(gltf->root, at, way, sizeof way);
    gltf->failed =
        !LS_FAIL_IN(gltf->job->error, gltf->job->path, "%s%s%s", way, way[0] ? ": " : "", cause);
}

bool gltf_require(gltf_reader *gltf, const json_t *object, const char *key) {
    return json_object_get(object, key) || GLTF_FAIL(gltf, object, "'%s' is missing", key);
}

void *gltf_alloc(gltf_reader *gltf, size_t count, size_t size) {
    void *memory = gltf->failed ? NULL : ls_arena_try_alloc(&gltf->job->arena, count, size);
    if (!memory && !gltf->failed)
        gltf->failed = !LS_FAIL_MEMORY(gltf->job->error);
    return memory;
}

void *gltf_entry_for_each(gltf_reader *gltf, const char *list, size_t size) {
    return gltf_alloc(gltf, json_array_size(json_object_get(gltf->root, list)), size);
}

// Some exporters write null for what they have not got.
static const json_t *value_of(gltf_reader *gltf, const json_t *object, const char *key,
                              json_type type, const char *kind) {
    const json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return NULL;
    if ((json_is_false(value) ? JSON_TRUE : json_typeof(value)) == type)
        return value;
    gltf_fail(gltf, object, "'%s' must be %s", key, kind);
    return NULL;
}

const json_t *gltf_object(gltf_reader *gltf, const json_t *object, const char *key) {
    return value_of(gltf, object, key, JSON_OBJECT, "an object");
}

const json_t *gltf_array(gltf_reader *gltf, const json_t *object, const char *key) {
    return value_of(gltf, object, key, JSON_ARRAY, "an array");
}

const char *gltf_string(gltf_reader *gltf, const json_t *object, const char *key) {
    return json_string_value(value_of(gltf, object, key, JSON_STRING, "a string"));
}

bool gltf_flag(gltf_reader *gltf, const json_t *object, const char *key, bool fallback) {
    const json_t *value = value_of(gltf, object, key, JSON_TRUE, "true or false");
    return value ? json_is_true(value) : fallback;
}

double gltf_number(gltf_reader *gltf, const json_t *object, const char *key, double fallback) {
    const json_t *value = value_of(gltf, object, key, JSON_REAL, "a number");
    return value ? json_real_value(value) : fallback;
}

static bool is_count(const json_t *value) {
    double number = json_real_value(value);
    return json_is_real(value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

size_t gltf_integer(gltf_reader *gltf, const json_t *object, const char *key, size_t fallback) {
    const json_t *value = value_of(gltf, object, key, JSON_REAL, "a number");
    if (value && !is_count(value))
        gltf_fail(gltf, object, "'%s' must be a whole number from 0 to %u", key, UINT32_MAX);
    return is_count(value) ? (size_t)json_real_value(value) : fallback;
}

const json_t *gltf_extension(gltf_reader *gltf, const json_t *object, const char *name) {
    return gltf_object(gltf, gltf_object(gltf, object, "extensions"), name);
}

void gltf_numbers(gltf_reader *gltf, const json_t *object, const char *key, size_t count,
                  double *numbers) {
    const json_t *array = gltf_array(gltf, object, key);
    bool fits = !array || json_array_size(array) == count;
    for (size_t i = 0; array && fits && i < count; i++) {
        fits = json_is_real(json_array_get(array, i));
        numbers[i] = json_real_value(json_array_get(array, i));
    }
    if (!fits)
        gltf_fail(gltf, object, "'%s' must have %zu number(s)", key, count);
}

const json_t *gltf_item(gltf_reader *gltf, const json_t *owner, const json_t *index,
                        const char *list, size_t *number) {
    if (!index || json_is_null(index))
        return NULL;
    const json_t *all = gltf_array(gltf, gltf->root, list);
    size_t at = is_count(index) ? (size_t)json_real_value(index) : SIZE_MAX;
    const json_t *item = json_array_get(all, at);
    if (!is_count(index))
        gltf_fail(gltf, owner, "an index into '%s' must be a whole number from 0", list);
    else if (!item)
        gltf_fail(gltf, owner, "the index %zu is out of range: '%s' has %zu, counted from 0", at,
                  list, json_array_size(all));
    else if (!json_is_object(item))
        gltf_fail(gltf, all, "item %zu must be an object", at);
    else if (number)
        *number = at;
    return json_is_object(item) ? item : NULL;
}

const json_t *gltf_follow(gltf_reader *gltf, const json_t *object, const char *key,
                          const char *list, size_t *number) {
    return gltf_item(gltf, object, json_object_get(object, key), list, number);
}
