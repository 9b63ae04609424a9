// Reads a PLY's header, and walks every value that it declares.
#include "media/model/ply.h"

#include <inttypes.h>
#include <stdlib.h>

static const ply_type types[] = {
    {"char", "int8", {MEDIA_SIGNED, 1}, INT8_MAX},
    {"uchar", "uint8", {MEDIA_UNSIGNED, 1}, UINT8_MAX},
    {"short", "int16", {MEDIA_SIGNED, 2}, INT16_MAX},
    {"ushort", "uint16", {MEDIA_UNSIGNED, 2}, UINT16_MAX},
    {"int", "int32", {MEDIA_SIGNED, 4}, INT32_MAX},
    {"uint", "uint32", {MEDIA_UNSIGNED, 4}, UINT32_MAX},
    {"float", "float32", {MEDIA_FLOAT, 4}},
    {"double", "float64", {MEDIA_FLOAT, 8}},
};

static const char *const kind_names[PLY_KIND_COUNT] = {"vertex", "face", "tristrips", "edge",
                                                       "material"};

// Each may also have `diffuse_` in front, as photogrammetry tools write it.
static const char *const role_names[PLY_ROLE_COUNT][4] = {
    [PLY_X] = {"x"},
    [PLY_Y] = {"y"},
    [PLY_Z] = {"z"},
    [PLY_NX] = {"nx", "normal_x"},
    [PLY_NY] = {"ny", "normal_y"},
    [PLY_NZ] = {"nz", "normal_z"},
    [PLY_U] = {"u", "s", "tx", "texture_u"},
    [PLY_V] = {"v", "t", "ty", "texture_v"},
    [PLY_RED] = {"red", "r"},
    [PLY_GREEN] = {"green", "g"},
    [PLY_BLUE] = {"blue", "b"},
    [PLY_ALPHA] = {"alpha"},
    [PLY_TEXTURE_NUMBER] = {"texnumber"},
    [PLY_MATERIAL_INDEX] = {"material_index"},
    [PLY_PACKED_COLOR] = {"rgb", "rgba"},
    [PLY_VERTEX_1] = {"vertex1"},
    [PLY_VERTEX_2] = {"vertex2"},
    [PLY_INDICES] = {"vertex_indices", "vertex_index"},
    [PLY_UVS] = {"texcoord"},
};

typedef struct ply_property {
    const ply_type *type, *length_type; // the second is NULL unless this is a list
    ply_role role;                      // PLY_ROLE_COUNT if it is skipped
} ply_property;

typedef struct ply_element {
    model_word name;
    int64_t count;
    size_t first_property, property_count;
    ply_table *table; // NULL if it is skipped
} ply_element;

typedef struct ply_reader {
    model_text text; // its position moves through binary data too
    const char *end;
    bool is_binary, is_big_endian;
    LS_VECTOR(ply_element) elements;
    LS_VECTOR(ply_property) properties;
    ply_tables tables;
    int64_t vertex_count;
    const ply_element *element; // being read
    int64_t row;
} ply_reader;

static bool read_type(ply_reader *ply, model_word word, const ply_type **type) {
    for (*type = types; *type < types + LS_COUNT(types); ++*type)
        if (model_word_is(word, (*type)->name) || model_word_is(word, (*type)->other_name))
            return true;
    return MODEL_FAIL(&ply->text, word.start, "'%.*s' is not a type of PLY", MODEL_QUOTE(word));
}

static ply_role role_of(model_word name, bool is_list) {
    static const char prefix[] = "diffuse_";
    size_t length = sizeof prefix - 1;
    if (name.length > length && model_word_is((model_word){name.start, length}, prefix))
        name = (model_word){name.start + length, name.length - length};
    for (ply_role role = 0; role < PLY_ROLE_COUNT; role++)
        if (MODEL_WORD_AMONG(name, role_names[role]) < LS_COUNT(role_names[role]) &&
            is_list == (role >= PLY_INDICES))
            return role;
    return PLY_ROLE_COUNT;
}

static bool declare_property(ply_reader *ply) {
    ply_property property = {0};
    model_word word = model_next_word(&ply->text);
    if (ply->elements.count == 0)
        return MODEL_FAIL(&ply->text, word.start, "a property must follow an element");
    if (model_word_is(word, "list")) {
        if (!read_type(ply, model_next_word(&ply->text), &property.length_type))
            return false;
        word = model_next_word(&ply->text);
    }
    if (!read_type(ply, word, &property.type))
        return false;
    model_word name = model_next_word(&ply->text);
    ply_element *element = &ply->elements.items[ply->elements.count - 1];
    ply_table *table = element->table;
    ply_role role = table ? role_of(name, property.length_type) : PLY_ROLE_COUNT;
    bool is_whole = role >= PLY_PACKED_COLOR && role <= PLY_INDICES;
    if (name.length == 0)
        return MODEL_FAIL(&ply->text, name.start, "a property needs a name");
    if ((is_whole && !property.type->greatest) ||
        (property.length_type && !property.length_type->greatest))
        return MODEL_FAIL(&ply->text, word.start,
                          "lengths, indices and packed colours need an integer type");
    property.role = role == PLY_ROLE_COUNT || table->types[role] ? PLY_ROLE_COUNT : role;
    if (property.role != PLY_ROLE_COUNT) {
        table->types[role] = property.type;
        table->columns[role] = (uint8_t)table->width++;
    }
    element->property_count++;
    return LS_PUSH(&ply->properties, property) || LS_FAIL_MEMORY(ply->text.error);
}

static bool declare_element(ply_reader *ply) {
    ply_element element = {model_next_word(&ply->text), .first_property = ply->properties.count};
    model_word count = model_next_word(&ply->text), rest = count;
    if (!model_take_integer(&rest, &element.count) || rest.length || *count.start < '0')
        return MODEL_FAIL(&ply->text, count.start, "expected a count, not '%.*s'",
                          MODEL_QUOTE(count));
    size_t kind = MODEL_WORD_AMONG(element.name, kind_names);
    element.table = kind < PLY_KIND_COUNT ? &ply->tables.of[kind] : NULL;
    for (size_t i = 0; element.table && i < ply->elements.count; i++)
        if (ply->elements.items[i].table == element.table)
            return MODEL_FAIL(&ply->text, element.name.start, "this element is declared twice");
    if (element.table == &ply->tables.of[PLY_VERTEX])
        ply->vertex_count = element.count;
    return LS_PUSH(&ply->elements, element) || LS_FAIL_MEMORY(ply->text.error);
}

static bool read_comment(ply_reader *ply) {
    return !model_word_is(model_next_word(&ply->text), "texturefile") ||
           LS_PUSH(&ply->tables.textures, model_rest_of_line(&ply->text)) ||
           LS_FAIL_MEMORY(ply->text.error);
}

static bool read_format(ply_reader *ply, model_word keyword) {
    model_word format = model_next_word(&ply->text);
    ply->is_big_endian = model_word_is(format, "binary_big_endian");
    ply->is_binary = ply->is_big_endian || model_word_is(format, "binary_little_endian");
    return (model_word_is(keyword, "format") &&
            (ply->is_binary || model_word_is(format, "ascii"))) ||
           MODEL_FAIL(&ply->text, keyword.start,
                      "expected 'format', and ascii, binary_little_endian or binary_big_endian");
}

static bool read_header(ply_reader *ply) {
    model_word word = model_first_word(&ply->text);
    if (!model_word_is(word, "ply"))
        return MODEL_FAIL(&ply->text, word.start, "a PLY file starts with the word 'ply'");
    for (bool has_format = false; !model_word_is(word, "end_header");) {
        model_next_line(&ply->text);
        word = model_first_word(&ply->text);
        if (!has_format && !model_word_is(word, "comment") && !read_format(ply, word))
            return false;
        has_format |= model_word_is(word, "format");
        if (word.length == 0)
            return MODEL_FAIL(&ply->text, word.start, "the file is cut short before 'end_header'");
        if ((model_word_is(word, "element") && !declare_element(ply)) ||
            (model_word_is(word, "property") && !declare_property(ply)) ||
            (model_word_is(word, "comment") && !read_comment(ply)))
            return false;
        if (ply->elements.count + ply->properties.count + ply->tables.textures.count >
            PLY_MAX_DECLARATIONS)
            return MODEL_FAIL(
                &ply->text, word.start,
                "the header has more than the limit of %d elements, properties and textures",
                PLY_MAX_DECLARATIONS);
    }
    model_next_line(&ply->text);
    return ply->vertex_count > 0 ||
           LS_FAIL_IN(ply->text.error, ply->text.path, "this model has no vertices");
}

// Binary data has no lines, so its errors rely on naming the row.
static ls_place place_of(const ply_reader *ply, const char *at) {
    return ply->is_binary ? (ls_place){ply->text.path} : model_place(&ply->text, at);
}

static bool fail_cut_short(const ply_reader *ply) {
    return LS_FAIL_AT(ply->text.error, place_of(ply, ply->text.at),
                      "the file is cut short: it holds %" PRId64 " of its %" PRId64 " '%.*s' rows",
                      ply->row, ply->element->count, MODEL_QUOTE(ply->element->name));
}

static bool read_binary(ply_reader *ply, const ply_type *type, double *value) {
    size_t size = type->element.size;
    if ((size_t)(ply->end - ply->text.at) < size)
        return fail_cut_short(ply);
    char swapped[sizeof(double)];
    for (size_t i = 0; ply->is_big_endian && i < size; i++)
        swapped[i] = ply->text.at[size - 1 - i];
    *value = ls_number_real(
        media_element_load(type->element, ply->is_big_endian ? swapped : ply->text.at));
    ply->text.at += size;
    return true;
}

static bool read_value(ply_reader *ply, const ply_type *type, double *value) {
    if (ply->is_binary)
        return read_binary(ply, type, value);
    model_word word = model_next_word(&ply->text), rest = word;
    if (!*word.start)
        return fail_cut_short(ply);
    if (!type->greatest || word.length == 0)
        return model_read_number(&ply->text, word, true, value);
    int64_t integer = 0;
    if (!model_take_integer(&rest, &integer) || rest.length ||
        (integer < 0 && type->element.kind == MEDIA_UNSIGNED))
        return MODEL_FAIL(&ply->text, word.start, "expected an integer of type %s, not '%.*s'",
                          type->name, MODEL_QUOTE(word));
    *value = (double)integer;
    return true;
}

static bool check_index(const ply_reader *ply, double index) {
    bool ends_strip = index == -1 && ply->element->table == &ply->tables.of[PLY_STRIPS];
    return ends_strip || (index >= 0 && index < (double)ply->vertex_count) ||
           LS_FAIL_AT(ply->text.error, place_of(ply, ply->text.at - 1),
                      "the index %.0f of %.*s %" PRId64 " is out of range: there are %" PRId64
                      " vertices, counted from 0",
                      index, MODEL_QUOTE(ply->element->name), ply->row, ply->vertex_count);
}

static bool fail_length(const ply_reader *ply, double length) {
    return LS_FAIL_AT(ply->text.error, place_of(ply, ply->text.at),
                      "%.*s %" PRId64 " cannot have a list of length %.0f",
                      MODEL_QUOTE(ply->element->name), ply->row, length);
}

// `cell` gets the value, or a list's length.
static bool read_property(ply_reader *ply, const ply_property *property, double *cell) {
    ply_table *table = ply->element->table;
    ply_role role = table ? property->role : PLY_ROLE_COUNT;
    if (!property->length_type)
        return read_value(ply, property->type, cell) &&
               ((role != PLY_VERTEX_1 && role != PLY_VERTEX_2) || check_index(ply, *cell));
    if (!read_value(ply, property->length_type, cell))
        return false;
    if (*cell < (role == PLY_INDICES))
        return fail_length(ply, *cell);
    for (int64_t i = 0; i < (int64_t)*cell; i++) {
        double value = 0;
        if (!read_value(ply, property->type, &value) ||
            (role == PLY_INDICES && !check_index(ply, value)))
            return false;
        if ((role == PLY_INDICES && !LS_PUSH(&table->indices, (uint32_t)(int64_t)value)) ||
            (role == PLY_UVS && !LS_PUSH(&table->uvs, (float)value)))
            return LS_FAIL_MEMORY(ply->text.error);
    }
    return true;
}

static bool read_row(ply_reader *ply) {
    if (!ply->is_binary)
        ply->text.at = model_first_word(&ply->text).start;
    ply_table *table = ply->element->table;
    if (table && !LS_RESERVE(&table->cells, table->cells.count + table->width))
        return LS_FAIL_MEMORY(ply->text.error);
    for (size_t i = 0; i < ply->element->property_count; i++) {
        const ply_property *property = &ply->properties.items[ply->element->first_property + i];
        double cell = 0;
        if (!read_property(ply, property, &cell))
            return false;
        if (table && property->role != PLY_ROLE_COUNT)
            table->cells.items[table->cells.count++] = cell;
    }
    if (table) {
        size_t row = table->row_count++;
        double uvs = ply_cell(table, row, PLY_UVS, 0);
        if (uvs != 0 && uvs != 2 * ply_cell(table, row, PLY_INDICES, 0))
            return fail_length(ply, uvs) ||
                   LS_HINT(ply->text.error, "'texcoord' has two numbers for each corner");
    }
    model_word extra = ply->is_binary ? (model_word){0} : model_next_word(&ply->text);
    return extra.length == 0 ||
           MODEL_FAIL(&ply->text, extra.start, "the header declares fewer values for a '%.*s'",
                      MODEL_QUOTE(ply->element->name));
}

static bool check_element(ply_reader *ply) {
    model_word name = ply->element->name;
    const ply_table *table = ply->element->table, *all = ply->tables.of;
    if (table == &all[PLY_VERTEX] && !(table->types[PLY_X] && table->types[PLY_Y]))
        return MODEL_FAIL(&ply->text, name.start, "a vertex needs the properties x, y and z");
    if ((table == &all[PLY_FACE] || table == &all[PLY_STRIPS]) && !table->types[PLY_INDICES])
        return MODEL_FAIL(&ply->text, name.start, "a face needs the list 'vertex_indices'");
    if (table == &all[PLY_EDGE] && !table->types[PLY_INDICES] &&
        !(table->types[PLY_VERTEX_1] && table->types[PLY_VERTEX_2]))
        return MODEL_FAIL(&ply->text, name.start,
                          "an edge needs the properties vertex1 and vertex2");
    return ply->element->property_count > 0 ||
           MODEL_FAIL(&ply->text, name.start, "this element has no properties");
}

static bool read_body(ply_reader *ply, const model_job *job) {
    for (size_t i = 0; i < ply->elements.count; i++) {
        ply->element = &ply->elements.items[i];
        if (ply->element->count > 0 && !check_element(ply))
            return false;
        for (ply->row = 0; ply->row < ply->element->count; ply->row++)
            if (!read_row(ply))
                return false;
    }
    if (ply->is_binary)
        return true;
    if (!*ply->text.at)
        ls_warn(job->warnings, model_place(&ply->text, ply->text.at),
                "the last line has no line break, so the file may be cut short");
    model_word extra = model_first_word(&ply->text);
    return extra.length == 0 ||
           MODEL_FAIL(&ply->text, extra.start, "there are more rows than the header declares");
}

bool model_read_ply(model_job *job) {
    ply_reader ply = {model_text_of(job), job->file + job->size};
    bool read = read_header(&ply) && read_body(&ply, job) && ply_build(job, &ply.tables);
    for (ply_table *table = ply.tables.of; table < ply.tables.of + PLY_KIND_COUNT; table++) {
        free(table->cells.items);
        free(table->indices.items);
        free(table->uvs.items);
    }
    free(ply.tables.textures.items);
    free(ply.elements.items);
    free(ply.properties.items);
    return read;
}
