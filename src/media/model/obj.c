// OBJ. A face may come before the vertices or the material that it names, so the whole file is read
// into lists first, and the mesh is built from those.
#include "media/model/mtl.h"

#include <inttypes.h>
#include <stdlib.h>

// The three lists that a corner such as 7/2/5 points into.
enum { POSITIONS, UVS, NORMALS, LIST_COUNT };

static const char *const list_keywords[LIST_COUNT] = {"v", "vt", "vn"};
static const size_t list_widths[LIST_COUNT] = {3, 2, 3};

typedef struct obj_list {
    LS_VECTOR(double) numbers;
    int64_t count;
    int64_t highest; // index so far
    const char *highest_at;
} obj_list;

typedef struct obj_corner {
    uint32_t indices[LIST_COUNT]; // from 1; 0 is none
} obj_corner;

// A `p`, `l` or `f` line.
typedef struct obj_element {
    const char *at;
    uint32_t corner_count, group;
    uint16_t material;
    uint8_t fewest_corners; // 1, 2 or 3, which tells its kind
    bool starts_object;
} obj_element;

// The vertex that was last made of a position. Most corners ask for the same one again.
typedef struct obj_made {
    obj_corner corner;
    uint32_t material, vertex;
} obj_made;

typedef struct obj_reader {
    model_job *job;
    model_text text;
    mtl_library library;
    obj_list lists[LIST_COUNT];
    LS_VECTOR(float) colors; // three a position, up to the last that has one
    float full_color;        // some files count to 255
    LS_VECTOR(obj_corner) corners;
    LS_VECTOR(obj_element) elements;
    obj_element next;       // what the lines so far have set for it
    const char *unfinished; // the last line, if it holds data and no line break follows it
    obj_made *made;
    LS_VECTOR(uint32_t) vertices; // of the element that is being built
} obj_reader;

static bool add_color(obj_reader *obj, const double color[3]) {
    size_t start = 3 * (size_t)obj->lists[POSITIONS].count;
    if (!LS_RESERVE(&obj->colors, start + 3))
        return LS_FAIL_MEMORY(obj->text.error);
    while (obj->colors.count < start)
        obj->colors.items[obj->colors.count++] = NAN;
    for (size_t c = 0; c < 3; c++) {
        obj->colors.items[obj->colors.count++] = (float)color[c];
        obj->full_color = color[c] > 2 ? 255 : obj->full_color;
    }
    return true;
}

// x y z, then perhaps w, or r g b, or r g b a.
static bool read_position(obj_reader *obj, double position[3]) {
    model_word words[8];
    double numbers[LS_COUNT(words)] = {0};
    size_t count = 0;
    while ((words[count] = model_next_word(&obj->text)).length && count + 1 < LS_COUNT(words))
        count++;
    if (count == 5 || words[count].length)
        return MODEL_FAIL(&obj->text, words[0].start,
                          "a vertex is x y z, then perhaps w or a colour, but this has %s numbers",
                          count == 5 ? "5" : "more than 7");
    if (count == 2 && !*words[2].start)
        return MODEL_FAIL(&obj->text, words[2].start, "the file is cut short in a vertex");
    for (size_t i = 0; i < LS_MAX(count, 2); i++)
        if (!model_read_number(&obj->text, words[LS_MIN(i, count)], count > 4 && i >= 3,
                               &numbers[i]))
            return false;
    for (size_t axis = 0; axis < 3; axis++)
        position[axis] = count == 4 ? numbers[axis] / numbers[3] : numbers[axis];
    if (count == 4 && !model_is_finite(position))
        return MODEL_FAIL(&obj->text, words[3].start, "the w of a vertex cannot be 0");
    return count <= 4 || add_color(obj, numbers + 3);
}

static bool read_vertex(obj_reader *obj, size_t which) {
    obj_list *list = &obj->lists[which];
    if (!LS_RESERVE(&list->numbers, list->numbers.count + list_widths[which]))
        return LS_FAIL_MEMORY(obj->text.error);
    double *numbers = list->numbers.items + list->numbers.count;
    if (which == POSITIONS && !read_position(obj, numbers))
        return false;
    for (size_t i = 0; which != POSITIONS && i < list_widths[which]; i++) {
        model_word word = model_next_word(&obj->text);
        if (which == UVS && i == 1 && word.length == 0 && *word.start) // v is optional
            numbers[i] = 0;
        else if (!model_read_number(&obj->text, word, true, &numbers[i]))
            return false;
    }
    list->numbers.count += list_widths[which];
    list->count++;
    return true;
}

static bool fail_out_of_range(obj_reader *obj, size_t list, int64_t index, const char *at) {
    return MODEL_FAIL(
        &obj->text, at,
        "the index %" PRId64 " is out of range: there are %" PRId64 " '%s' lines%s, counted from 1",
        index, obj->lists[list].count, list_keywords[list], index > 0 ? "" : " so far");
}

// A negative index counts back from the latest line.
static bool resolve_index(obj_reader *obj, size_t list, int64_t index, const char *at,
                          uint32_t *resolved) {
    obj_list *target = &obj->lists[list];
    int64_t from_start = index < 0 ? target->count + 1 + index : index;
    if (from_start < 1)
        return fail_out_of_range(obj, list, index, at);
    if (from_start > target->highest) {
        target->highest = from_start;
        target->highest_at = at;
    }
    *resolved = (uint32_t)from_start;
    return true;
}

// `form` gets a bit for each list that the corner points into.
static bool read_corner(obj_reader *obj, model_word word, unsigned *form) {
    model_word rest = word;
    obj_corner corner = {0};
    *form = 0;
    for (size_t list = 0; list < LIST_COUNT; list++) {
        const char *start = rest.start;
        int64_t index = 0;
        if (model_take_integer(&rest, &index)) {
            if (!resolve_index(obj, list, index, start, &corner.indices[list]))
                return false;
            *form |= 1U << list;
        }
        if (*rest.start != '/' || list == NORMALS)
            break;
        rest = (model_word){rest.start + 1, rest.length - 1};
    }
    if (rest.length > 0 || !(*form & 1U << POSITIONS))
        return MODEL_FAIL(&obj->text, word.start,
                          "expected a corner such as 7, 7/2, 7//5 or 7/2/5, not '%.*s'",
                          MODEL_QUOTE(word));
    return LS_PUSH(&obj->corners, corner) || LS_FAIL_MEMORY(obj->text.error);
}

static bool read_element(obj_reader *obj, model_word keyword, uint8_t fewest) {
    obj_element element = obj->next;
    element.at = keyword.start;
    element.fewest_corners = fewest;
    obj->next.starts_object = false;
    unsigned first_form = 0, form = 0;
    model_word corner;
    for (; (corner = model_next_word(&obj->text)).length; element.corner_count++) {
        if (!read_corner(obj, corner, element.corner_count ? &form : &first_form))
            return false;
        if (element.corner_count && form != first_form)
            return MODEL_FAIL(&obj->text, corner.start,
                              "%sthis corner has other kinds of index than the first of its face",
                              *obj->text.at ? "" : "the file is cut short: ");
    }
    if (element.corner_count < fewest)
        return MODEL_FAIL(&obj->text, corner.start, "%s'%c' needs at least %d corners, and has %u",
                          *corner.start ? "" : "the file is cut short: ", *keyword.start, fewest,
                          element.corner_count);
    return model_check_size(&obj->job->builder, (double)obj->corners.count) &&
           (LS_PUSH(&obj->elements, element) || LS_FAIL_MEMORY(obj->text.error));
}

// Some exporters write `on` for a number.
static uint32_t read_group(model_word word) {
    int64_t number = 0;
    if (model_take_integer(&word, &number))
        return number ? (uint32_t)((uint64_t)number % (MEDIA_GROUP_BY_ANGLE - 1)) + 1
                      : MEDIA_GROUP_FLAT;
    return model_word_is(word, "off")  ? MEDIA_GROUP_FLAT
           : model_word_is(word, "on") ? 1
                                       : MEDIA_GROUP_BY_ANGLE;
}

static bool read_line(obj_reader *obj, model_word keyword, bool *holds_data) {
    static const char *const element_keywords[] = {"p", "l", "f"}; // by their fewest corners
    *holds_data = true;
    size_t list = MODEL_WORD_AMONG(keyword, list_keywords);
    if (list < LIST_COUNT)
        return read_vertex(obj, list);
    size_t kind = MODEL_WORD_AMONG(keyword, element_keywords);
    if (kind < LS_COUNT(element_keywords))
        return read_element(obj, keyword, (uint8_t)(kind + 1));
    if (model_word_is(keyword, "usemtl"))
        return mtl_use(&obj->library, &obj->text, &obj->next.material);
    *holds_data = false;
    if (model_word_is(keyword, "mtllib"))
        return mtl_add_files(&obj->library, &obj->text);
    if (model_word_is(keyword, "surf") || model_word_is(keyword, "curv"))
        return MODEL_FAIL(&obj->text, keyword.start,
                          "curved surfaces and curves are not supported") ||
               LS_HINT(obj->text.error, "export the model as polygons");
    if (model_word_is(keyword, "call"))
        return MODEL_FAIL(&obj->text, keyword.start,
                          "'call', which brings in another file, is not supported");
    if (model_word_is(keyword, "s"))
        obj->next.group = read_group(model_next_word(&obj->text));
    obj->next.starts_object |= model_word_is(keyword, "o") || model_word_is(keyword, "g");
    // Skipping something like `v1 2 3` would shift the indices.
    return strspn(keyword.start, "abcdefghijklmnopqrstuvwxyzGOS_2") >= keyword.length ||
           MODEL_FAIL(&obj->text, keyword.start, "a line of an OBJ cannot start with '%.*s'",
                      MODEL_QUOTE(keyword));
}

static bool read_lines(obj_reader *obj) {
    for (model_word keyword; (keyword = model_first_word(&obj->text)).length;) {
        bool holds_data = false;
        if (!read_line(obj, keyword, &holds_data))
            return false;
        if (!*obj->text.at && holds_data)
            obj->unfinished = keyword.start;
        model_next_line(&obj->text);
    }
    return true;
}

// An OBJ does not say how long it is, so a cut can be told only by what it leaves behind.
static bool check_whole(obj_reader *obj) {
    const model_job *job = obj->job;
    for (size_t i = 0; i < LIST_COUNT; i++)
        if (obj->lists[i].highest > obj->lists[i].count)
            return fail_out_of_range(obj, i, obj->lists[i].highest, obj->lists[i].highest_at);
    const obj_list *positions = &obj->lists[POSITIONS];
    if (positions->count == 0)
        return LS_FAIL_IN(job->error, job->path, "this model has no vertices");
    if (obj->elements.count == 0 && obj->lists[UVS].count > 0)
        return MODEL_FAIL(&obj->text, obj->text.at,
                          "the file is cut short: it has uvs, but no faces");
    if (obj->unfinished && positions->highest < positions->count)
        return MODEL_FAIL(&obj->text, obj->unfinished,
                          "the file seems cut short: its last line has no end, and no face uses "
                          "its last vertex") ||
               LS_HINT(job->error, "if it is whole, add a line break at its end");
    if (obj->unfinished)
        ls_warn(job->warnings, model_place(&obj->text, obj->unfinished),
                "the last line has no line break, so the file may be cut short");
    if (obj->elements.count == 0)
        ls_warn(job->warnings, (ls_place){job->path}, "this model has no faces, only points");
    return true;
}

static const double *numbers_of(const obj_reader *obj, obj_corner corner, size_t list) {
    size_t index = corner.indices[list];
    return index ? obj->lists[list].numbers.items + (index - 1) * list_widths[list] : NULL;
}

// An OBJ's v runs upward.
static void place_uv(const double uv[2], const mtl_placement *by, float placed[2]) {
    placed[0] = (float)(uv[0] * by->scale[0] + by->offset[0]);
    placed[1] = (float)(1 - (uv[1] * by->scale[1] + by->offset[1]));
}

static bool add_vertex(obj_reader *obj, obj_corner corner, const mtl_surface *surface) {
    model_vertex vertex = {0};
    const double *uv = numbers_of(obj, corner, UVS), *normal = numbers_of(obj, corner, NORMALS);
    size_t first_color = 3 * (size_t)(corner.indices[POSITIONS] - 1);
    memcpy(vertex.color, surface->color, sizeof vertex.color);
    for (size_t i = 0; i < 3; i++) {
        vertex.position[i] = obj->lists[POSITIONS].numbers.items[first_color + i];
        vertex.normal[i] = normal ? (float)normal[i] : 0;
        if (first_color < obj->colors.count && isfinite(obj->colors.items[first_color + i]))
            vertex.color[i] *= obj->colors.items[first_color + i] / obj->full_color;
    }
    if (uv)
        place_uv(uv, &surface->placements[MEDIA_BASE_COLOR], vertex.uv);
    if (uv && surface->material.maps[MEDIA_EMISSIVE].texture)
        place_uv(uv, &surface->placements[MEDIA_EMISSIVE], vertex.emissive_uv);
    return model_add_vertex(&obj->job->builder, &vertex);
}

static bool build_element(obj_reader *obj, const obj_element *element, const obj_corner *corners,
                          const mtl_surface *surface) {
    model_builder *builder = &obj->job->builder;
    if (!LS_RESERVE(&obj->vertices, element->corner_count))
        return LS_FAIL_MEMORY(obj->text.error);
    for (size_t i = 0; i < element->corner_count; i++) {
        obj_made *made = &obj->made[corners[i].indices[POSITIONS] - 1];
        if (memcmp(&made->corner, &corners[i], sizeof *corners) != 0 ||
            made->material != element->material) {
            *made = (obj_made){corners[i], element->material, model_next_vertex(builder)};
            if (!add_vertex(obj, corners[i], surface))
                return false;
        }
        obj->vertices.items[i] = made->vertex;
    }
    builder->group = element->group;
    size_t size = element->fewest_corners == 3 ? element->corner_count : element->fewest_corners;
    for (size_t first = 0; first + size <= element->corner_count; first++) {
        if (!model_add_primitive(builder, obj->vertices.items + first, size)) {
            ls_error_locate(obj->text.error, model_place(&obj->text, element->at));
            return false;
        }
    }
    return true;
}

static bool build_elements(obj_reader *obj) {
    obj->made = calloc((size_t)obj->lists[POSITIONS].count, sizeof *obj->made);
    if (!obj->made)
        return LS_FAIL_MEMORY(obj->text.error);
    obj->job->builder.welds = true;
    const obj_corner *corners = obj->corners.items;
    const mtl_surface *surface = NULL;
    for (size_t i = 0; i < obj->elements.count; i++) {
        const obj_element *element = &obj->elements.items[i];
        if (!surface || element->starts_object || element->material != element[-1].material) {
            surface = mtl_surface_of(&obj->library, &obj->text, element->material);
            if (!surface)
                return false;
            model_use_material(&obj->job->builder, &surface->material);
        }
        if (!build_element(obj, element, corners, surface))
            return false;
        corners += element->corner_count;
    }
    return true;
}

// A scan lists a normal for each vertex, in the same order.
static bool build_points(obj_reader *obj) {
    bool has_normals = obj->lists[NORMALS].count == obj->lists[POSITIONS].count;
    for (uint32_t i = 0; i < obj->lists[POSITIONS].count; i++)
        if (!add_vertex(obj, (obj_corner){{i + 1, 0, has_normals ? i + 1 : 0}}, &mtl_white) ||
            !model_add_primitive(&obj->job->builder, &i, 1))
            return false;
    return true;
}

bool model_read_obj(model_job *job) {
    obj_reader obj = {
        job, model_text_of(job), {job}, .full_color = 1, .next.group = MEDIA_GROUP_BY_ANGLE};
    bool read = read_lines(&obj) && check_whole(&obj) &&
                (obj.elements.count ? build_elements(&obj) : build_points(&obj));
    mtl_finish(&obj.library);
    for (size_t i = 0; i < LIST_COUNT; i++)
        free(obj.lists[i].numbers.items);
    void *lists[] = {obj.colors.items, obj.corners.items, obj.elements.items, obj.vertices.items,
                     obj.made};
    for (size_t i = 0; i < LS_COUNT(lists); i++)
        free(lists[i]);
    return read;
}
