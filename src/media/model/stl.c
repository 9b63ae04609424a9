// STL, in text or binary: a list of facets, each with a normal and three vertices of its own.
#include "media/model/text.h"

enum { TITLE_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50 };

static bool close_facet(model_builder *builder) {
    uint32_t next = model_next_vertex(builder);
    return model_add_primitive(builder, (uint32_t[]){next - 3, next - 2, next - 1}, 3);
}

static bool expect(model_text *text, const char *keyword) {
    model_word word = model_first_word(text);
    if (word.length == 0)
        return MODEL_FAIL(text, word.start, "the file is cut short in a facet");
    return model_word_is(word, keyword) ||
           MODEL_FAIL(text, word.start, "expected '%s', not '%.*s'", keyword, MODEL_QUOTE(word));
}

static bool read_vector(model_text *text, const char *keyword, bool may_be_nan, double vector[3]) {
    bool read = expect(text, keyword);
    for (size_t i = 0; read && i < 3; i++)
        read = model_read_number(text, model_next_word(text), may_be_nan, &vector[i]);
    return read;
}

static bool read_facet(model_text *text, model_builder *builder) {
    model_vertex vertex = MODEL_WHITE_VERTEX;
    double normal[3];
    if (!read_vector(text, "normal", true, normal) || !expect(text, "outer") ||
        !expect(text, "loop"))
        return false;
    for (size_t i = 0; i < 3; i++)
        vertex.normal[i] = (float)normal[i];
    for (size_t i = 0; i < 3; i++)
        if (!read_vector(text, "vertex", false, vertex.position) ||
            !model_add_vertex(builder, &vertex))
            return false;
    return expect(text, "endloop") && expect(text, "endfacet") && close_facet(builder);
}

// Several solids become one.
static bool read_solids(model_text *text, model_builder *builder) {
    bool in_solid = false;
    for (model_word word; (word = model_first_word(text)).length;) {
        if (in_solid && model_word_is(word, "facet")) {
            if (!read_facet(text, builder))
                return false;
        } else if (model_word_is(word, in_solid ? "endsolid" : "solid")) {
            in_solid = !in_solid;
            model_next_line(text);
        } else {
            return MODEL_FAIL(text, word.start, "expected %s, not '%.*s'",
                              in_solid ? "'facet' or 'endsolid'" : "'solid'", MODEL_QUOTE(word));
        }
    }
    return !in_solid || MODEL_FAIL(text, text->at, "the file is cut short before 'endsolid'");
}

static unsigned color_bits(const uint8_t *facet) {
    return facet[FACET_SIZE - 2] | (unsigned)facet[FACET_SIZE - 1] << 8;
}

// The colour of the whole, which Materialise writes into the title; or NULL.
static const uint8_t *find_overall_color(const uint8_t *title) {
    static const char key[] = "COLOR=";
    for (size_t i = 0; i + strlen(key) + 4 <= TITLE_SIZE; i++)
        if (memcmp(title + i, key, strlen(key)) == 0)
            return title + i + strlen(key);
    return NULL;
}

// A facet ends in three channels of five bits, and a flag. For VisCAM and SolidView, blue is lowest
// and the flag says that there is a colour. For Materialise, red is, and it says that there is
// none.
static void read_color(unsigned bits, const uint8_t *overall, float color[3]) {
    bool is_flagged = bits >> 15;
    for (unsigned c = 0; c < 3; c++) {
        if (overall)
            color[c] = is_flagged ? (float)overall[c] / 255 : (float)(bits >> 5 * c & 31) / 31;
        else
            color[c] = is_flagged ? (float)(bits >> 5 * (2 - c) & 31) / 31 : 1;
    }
}

static bool read_binary(model_job *job, const uint8_t *file, size_t size) {
    if (size < HEADER_SIZE)
        return LS_FAIL_IN(job->error, job->path, "the file is cut short in its header");
    uint32_t declared = 0;
    memcpy(&declared, file + TITLE_SIZE, sizeof declared);
    size_t held = (size - HEADER_SIZE) / FACET_SIZE;
    if (held != declared)
        return LS_FAIL_IN(job->error, job->path, "%s: it declares %u triangles, and holds %zu",
                          held < declared ? "the file is cut short" : "the file is damaged",
                          declared, held);
    const uint8_t *facets = file + HEADER_SIZE, *overall = find_overall_color(file);
    bool has_colors = false; // zeros throughout are no colours, rather than black
    for (size_t i = 0; i < held; i++)
        has_colors |= color_bits(facets + i * FACET_SIZE) != 0;
    for (size_t i = 0; i < held; i++) {
        const uint8_t *facet = facets + i * FACET_SIZE;
        model_vertex vertex = MODEL_WHITE_VERTEX;
        float corners[3][3];
        memcpy(vertex.normal, facet, sizeof vertex.normal);
        memcpy(corners, facet + sizeof vertex.normal, sizeof corners);
        read_color(overall && !has_colors ? 1U << 15 : color_bits(facet), overall, vertex.color);
        for (size_t k = 0; k < 3; k++) {
            for (size_t axis = 0; axis < 3; axis++)
                vertex.position[axis] = (double)corners[k][axis];
            if (!model_is_finite(vertex.position))
                return LS_FAIL_IN(job->error, job->path,
                                  "a vertex of facet %zu is infinite or not a number", i);
            if (!model_add_vertex(&job->builder, &vertex))
                return false;
        }
        if (!close_facet(&job->builder))
            return false;
    }
    return true;
}

bool model_read_stl(model_job *job) {
    job->builder.welds = true;
    model_text text = model_text_of(job);
    // Many a binary file starts with "solid" too, but its count of triangles has a zero byte.
    return strlen(job->file) < job->size ? read_binary(job, (const uint8_t *)job->file, job->size)
                                         : read_solids(&text, &job->builder);
}
