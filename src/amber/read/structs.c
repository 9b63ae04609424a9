// Types by name, STRUCT, and values of a type. A struct is laid out by GLSL's rules.
#include "amber/read/reader.h"

static bool find_type(amber_reader *reader, const char *name, bool is_std140, amber_type *type) {
    const amber_struct *declared = amber_find(&reader->script->structs, name);
    if (declared)
        *type = declared->layouts[is_std140];
    return declared ? type->scalars.count : amber_type_named(reader->arena, name, is_std140, type);
}

static const char *read_type_name(amber_reader *reader) {
    const char *name = amber_name(&reader->scanner, "a type");
    if (!reader->scanner.failed && find_type(reader, name, false, &(amber_type){0}))
        return name;
    bool is_first = !reader->scanner.failed;
    amber_fail(&reader->scanner, "there is no type '%s'", name);
    if (is_first)
        ls_error_hint(reader->scanner.error, "types are like uint32, float, vec3<float>, "
                                             "mat4x4<float>, R8G8B8A8_UNORM or a STRUCT above");
    return "float";
}

amber_type amber_read_type(amber_reader *reader) {
    const char *name = read_type_name(reader);
    amber_type type = {0};
    find_type(reader, name, amber_try(&reader->scanner, "STD430 STD140") == 1, &type);
    return type;
}

void amber_read_scalar(amber_scanner *scanner, amber_scalar scalar, void *bytes) {
    ls_number number = amber_number(scanner);
    if (scanner->huge && scalar.kind != AMBER_FLOAT && scalar.size == sizeof scanner->huge)
        number = ls_integer((int64_t)scanner->huge);
    if (amber_store(scalar, number, bytes))
        return;
    if (scalar.kind == AMBER_FLOAT)
        amber_fail(scanner, "this is past the largest float16, which is 65504");
    else
        amber_fail(scanner, "this is not an integer of %u bits", scalar.size * 8);
}

static void read_member(amber_reader *reader, amber_type layouts[2]) {
    enum { OFFSET, ARRAY_STRIDE, MATRIX_STRIDE };
    amber_scanner *scanner = &reader->scanner;
    const char *name = read_type_name(reader);
    amber_name(scanner, "the member's name");
    int64_t given[] = {-1, 0, 0};
    while (amber_has_more(scanner)) {
        int option = amber_pick(scanner, "OFFSET ARRAY_STRIDE MATRIX_STRIDE");
        given[option] = amber_whole(scanner, 0, AMBER_ELEMENT_LIMIT);
    }
    for (size_t layout = 0; layout < 2; layout++) {
        amber_type member = {0}, *whole = &layouts[layout];
        find_type(reader, name, layout, &member);
        if (given[MATRIX_STRIDE] && member.columns &&
            given[MATRIX_STRIDE] * member.columns >=
                (int64_t)member.scalars.count * member.scalars.items->size)
            amber_space_columns(&member, (uint32_t)given[MATRIX_STRIDE]);
        else if (given[MATRIX_STRIDE])
            amber_fail(scanner, "MATRIX_STRIDE is for a matrix, and must hold one of its columns");
        member.size = LS_MAX(member.size, (uint32_t)given[ARRAY_STRIDE]);
        if (given[OFFSET] >= 0 && given[OFFSET] < layouts[0].size && layout == 0)
            amber_fail(scanner, "this member would overlap the %u bytes before it", whole->size);
        uint32_t offset =
            (uint32_t)(given[OFFSET] >= 0 ? (uint64_t)given[OFFSET]
                                          : ls_round_up(whole->size, member.alignment));
        if (offset + member.size > AMBER_ELEMENT_LIMIT)
            amber_fail(scanner, "this struct is larger than the limit of %d bytes",
                       AMBER_ELEMENT_LIMIT);
        if (!scanner->failed)
            amber_add_member(reader->arena, whole, &member, offset);
    }
}

void amber_read_struct(amber_reader *reader) {
    amber_scanner *scanner = &reader->scanner;
    amber_struct *made = amber_declare(reader, &reader->script->structs, "struct", sizeof *made);
    uint32_t stride =
        amber_accept(scanner, "STRIDE") ? amber_whole(scanner, 1, AMBER_ELEMENT_LIMIT) : 0;
    amber_type layouts[2] = {{.alignment = 1}, {.alignment = 16}};
    amber_end_line(scanner);
    while (amber_in_block(scanner, made->named.place))
        read_member(reader, layouts);
    if (!layouts[0].scalars.count)
        amber_fail(scanner, "a struct needs a member");
    if (stride && stride < layouts[0].size)
        amber_fail(scanner, "the members take %u bytes, more than the STRIDE", layouts[0].size);
    for (size_t layout = 0; layout < 2; layout++) {
        amber_type *type = &layouts[layout];
        type->size = stride ? LS_MAX(stride, type->size) : (uint32_t)amber_stride(type);
        while (type->size % type->alignment) // a STRIDE outranks the rules
            type->alignment /= 2;
        made->layouts[layout] = *type;
    }
}
