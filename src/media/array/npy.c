#include "media/array/npy.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, HEADER_LIMIT = 1 << 20, HEADER_ALIGNMENT = 64, WORD = 32 };

typedef struct parser {
    const char *path, *at;
    ls_error *error;
} parser;

static const char host_byte_order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>';

static bool fail_expecting(parser *p, const char *what) {
    return LS_FAIL_IN(p->error, p->path, "the .npy header is damaged: expected %s", what);
}

// Consumes the token if it comes next, and any space before it.
static bool take(parser *p, const char *token) {
    p->at += strspn(p->at, " \t\r\n");
    bool found = strncmp(p->at, token, strlen(token)) == 0;
    p->at += found ? strlen(token) : 0;
    return found;
}

static bool take_string(parser *p, char word[WORD]) {
    if (!take(p, "'") && !take(p, "\""))
        return false;
    char quote = p->at[-1];
    size_t length = 0;
    while (length < WORD - 1 && *p->at != quote && isprint((unsigned char)*p->at))
        word[length++] = *p->at++;
    word[length] = '\0';
    return take(p, (char[]){quote, '\0'});
}

static bool refuse_type(parser *p, const char *descr, char kind) {
    static const struct {
        char kind;
        const char *name;
    } names[] = {{'c', "complex numbers"}, {'f', "long doubles"}, {'U', "strings"},
                 {'S', "strings"},         {'M', "dates"},        {'m', "time spans"},
                 {'O', "Python objects"},  {'V', "records"}};
    const char *name = "elements of an unknown type";
    for (size_t i = 0; i < LS_COUNT(names); i++)
        if (names[i].kind == kind)
            name = names[i].name;
    (void)LS_FAIL_IN(p->error, p->path, "this array holds %s (dtype %s)", name, descr);
    return LS_HINT(p->error, "save floats, integers or booleans: numpy.save(f, a.astype(float))");
}

static bool parse_type(parser *p, media_npy_header *header) {
    char descr[WORD] = "";
    if (take(p, "["))
        return refuse_type(p, "with named fields", 'V');
    if (!take_string(p, descr) || !descr[0])
        return fail_expecting(p, "a dtype such as '<f8'");
    const char *code = descr + (strchr("<>|=", descr[0]) != NULL);
    if (strlen(code) != 2 || !strstr("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8", code) ||
        strchr(code, ' '))
        return refuse_type(p, descr, code[0]);
    header->layout.element = (media_element){(media_kind)code[0], (size_t)(code[1] - '0')};
    header->swapped = strchr("<>", descr[0]) && descr[0] != host_byte_order;
    return true;
}

static bool parse_order(parser *p, media_npy_header *header) {
    header->fortran_order = take(p, "True");
    return header->fortran_order || take(p, "False") || fail_expecting(p, "True or False");
}

static bool parse_shape(parser *p, media_npy_header *header) {
    media_layout *layout = &header->layout;
    size_t room = PTRDIFF_MAX / 8; // what the remaining lengths may multiply to
    layout->count = 1;
    if (!take(p, "("))
        return fail_expecting(p, "a shape such as (2, 3)");
    for (bool more = true; !take(p, ")"); more = take(p, ",")) {
        if (!more || !isdigit((unsigned char)*p->at))
            return fail_expecting(p, "a shape such as (2, 3)");
        if (layout->rank == MEDIA_MAX_RANK)
            return LS_FAIL_IN(p->error, p->path, "this array has more than %d dimensions",
                              MEDIA_MAX_RANK);
        char *end;
        unsigned long long length = strtoull(p->at, &end, 10);
        if (length > room)
            return LS_FAIL_IN(p->error, p->path, "the header's shape is too large for any file");
        room /= LS_MAX(length, 1);
        layout->shape[layout->rank++] = length;
        layout->count *= length;
        p->at = end + (*end == 'L'); // Python 2 marked its long integers
    }
    return true;
}

static bool parse_dictionary(parser *p, media_npy_header *header) {
    struct {
        const char *name;
        bool (*parse)(parser *p, media_npy_header *header);
        bool seen;
    } keys[] = {{"descr", parse_type}, {"fortran_order", parse_order}, {"shape", parse_shape}};
    if (!take(p, "{"))
        return fail_expecting(p, "'{'");
    for (size_t entry = 0; entry < LS_COUNT(keys); entry++) {
        char name[WORD];
        size_t key = take_string(p, name) && take(p, ":") ? 0 : LS_COUNT(keys);
        while (key < LS_COUNT(keys) && strcmp(name, keys[key].name) != 0)
            key++;
        if (key == LS_COUNT(keys) || keys[key].seen)
            return fail_expecting(p, "'descr', 'fortran_order' and 'shape', once each");
        keys[key].seen = true;
        if (!keys[key].parse(p, header))
            return false;
        take(p, ",");
    }
    return take(p, "}") || fail_expecting(p, "'}'");
}

static bool read_part(FILE *file, parser *p, size_t size, void *to, size_t *position) {
    size_t found = fread(to, 1, size, file);
    *position += found;
    return found == size ||
           LS_FAIL_IN(p->error, p->path,
                      "this file is truncated: its header needs %zu bytes, and %zu were found",
                      *position - found + size, *position);
}

bool media_npy_read_header(FILE *file, const char *path, media_npy_header *header,
                           ls_error *error) {
    parser p = {.path = path, .error = error};
    unsigned char start[MAGIC_SIZE + 2] = {0}, length_bytes[4] = {0};
    *header = (media_npy_header){0};
    bool whole = read_part(file, &p, sizeof start, start, &header->size);
    if (memcmp(start, magic, LS_MIN(header->size, MAGIC_SIZE)) != 0) {
        (void)LS_FAIL_IN(error, path, "this is not a .npy file: it lacks NumPy's signature");
        return LS_HINT(error, "write it with numpy.save; or, if it is text, name it .txt or .csv");
    }
    if (!whole)
        return false;
    int version = start[MAGIC_SIZE];
    if (version < 1 || version > 3)
        return LS_FAIL_IN(error, path, "this is .npy version %d; 1 to 3 can be read", version);
    if (!read_part(file, &p, version == 1 ? 2 : 4, length_bytes, &header->size))
        return false;
    size_t length = 0;
    for (size_t i = 0; i < sizeof length_bytes; i++)
        length |= (size_t)length_bytes[i] << 8 * i;
    if (length > HEADER_LIMIT)
        return LS_FAIL_IN(
            error, path,
            "the .npy header is damaged: it claims %zu bytes, past the limit of %zu MiB", length,
            HEADER_LIMIT / LS_MIB);

    char *text = calloc(length + 1, 1);
    if (!text)
        return LS_FAIL_MEMORY(error);
    p.at = text;
    bool ok = read_part(file, &p, length, text, &header->size) && parse_dictionary(&p, header);
    free(text);
    return ok;
}

void media_npy_write_header(FILE *file, const media_layout *layout) {
    enum { PREFIX_SIZE = MAGIC_SIZE + 4 }; // with the version and the length
    char text[sizeof(media_shape_text) + 80];
    int used =
        snprintf(text, sizeof text, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': %s, }",
                 layout->element.size == 1 ? '|' : host_byte_order, (char)layout->element.kind,
                 layout->element.size, media_layout_shape(layout).text);
    int length = (int)ls_round_up((size_t)used + PREFIX_SIZE + 1, HEADER_ALIGNMENT) - PREFIX_SIZE;
    fprintf(file, "%s%c%c%c%c%-*s\n", magic, 1, 0, length % 256, length / 256, length - 1, text);
}
