// libcsv splits the text into cells, and three rules say what they mean:
// - The numbers start at the first row that starts with a value. From there on every cell must be a
//   number, so a spreadsheet's error is refused whatever its language.
// - A line above them is skipped, unless it could be one of their rows with a fault in it.
// - A table that could be read in two ways is refused, since a wrong guess would go unnoticed.
#include "media/array/table.h"

#include "base/text.h"
#include "media/array/cell.h"

#include <csv.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define NO_BREAK_SPACE "\u00A0"

typedef struct table_cell {
    const char *at; // in the file; NULL if there is no such cell
    char text[MEDIA_CELL_SIZE];
} table_cell;

typedef struct table_row {
    const char *start, *gap;        // the gap is the first empty cell after a filled one
    table_cell lead;                // the first filled cell
    size_t indent, width;           // empty cells before that; filled cells
    size_t value_count, hash_count; // of a heading's cells: those like numbers, those like #N/A
    bool is_data;
} table_row;

typedef union table_value {
    uint64_t integer; // in two's complement
    double real;
} table_value;

typedef struct table {
    const char *path, *text, *next;
    char separator;
    ls_error *error;
    struct csv_parser parser;
    table_cell cell; // the latest
    bool cell_ended, row_ended;

    table_row first, header; // of the numbers; the last line of words above them
    const char *title;       // the first such line
    size_t heading_count, row_count;
    LS_VECTOR(table_value) values;
    size_t integer_count;
    bool has_reals, has_negative, has_huge; // the last two are of integers

    // What tells one reading from another.
    table_cell first_marked, first_too_long;
    char mark;
    bool has_fraction;                        // some mark cannot be one between thousands
    uint64_t marked_columns, integer_columns; // a bit for each, modulo 64
    bool has_zero_after_comma, comma_separates;
} table;

// Makes every line end in LF, and drops comments: from a lone # to the end of its line.
static void tidy(char *text) {
    char *to = text;
    bool in_quotes = false, in_comment = false;
    for (const char *from = text; *from; from++) {
        in_quotes ^= *from == '"';
        in_comment |= *from == '#' && !in_quotes && strchr(" \t\r\n", from[1]) &&
                      (to == text || to[-1] != '#');
        if (*from == '\r' || *from == '\n')
            in_quotes = in_comment = false;
        if (!in_comment && !(from[0] == '\r' && from[1] == '\n'))
            *to++ = (char)(*from == '\r' ? '\n' : *from);
    }
    *to = '\0';
}

// Only lines that start with a value count, since a title may hold any punctuation. Beside a
// semicolon, or a tab that is more than padding, a comma is a decimal comma.
static char find_separator(const char *text) {
    char separator = ' ';
    for (const char *at = text; *(at += strspn(at, " \t\n")); at += strcspn(at, "\n")) {
        if (!media_cell_is_value(at + strspn(at, " \t,;\"")))
            continue;
        for (bool quoted = false; *(at += strcspn(at, "\";\t,\n")) && *at != '\n';
             at += 1 + strspn(at + 1, " \t")) {
            quoted ^= *at == '"';
            if (quoted)
                continue;
            if (*at == ';')
                return ';';
            if (*at == '\t' && !strchr(",\n", at[strspn(at, " \t")]))
                separator = '\t';
            else if (*at == ',' && separator == ' ')
                separator = ',';
        }
    }
    return separator;
}

static ls_place place_of(const table *t, const char *at) {
    return ls_text_place(t->path, t->text, at);
}

static bool fail(const table *t, const table_cell *cell, const char *problem, const char *fix) {
    return LS_FAIL_AT(t->error, place_of(t, cell->at), "'%.60s' %s", cell->text, problem) ||
           LS_HINT(t->error, "%s", fix);
}

static bool fail_empty(const table *t, const char *at) {
    return LS_FAIL_AT(t->error, place_of(t, at), "this cell is empty") ||
           LS_HINT(t->error, "fill it in, or write nan for a missing value");
}

// Keeps the cell without the space around it.
static void on_cell(void *cell, size_t size, void *user) {
    table *t = user;
    const char *text = size ? cell : "", *start = NULL, *end = NULL;
    for (; *text; text++) {
        if (strncmp(text, NO_BREAK_SPACE, 2) == 0) {
            text++;
        } else if (!isspace((unsigned char)*text)) {
            start = start ? start : text;
            end = text + 1;
        }
    }
    if (start)
        ls_text_copy(t->cell.text, LS_MIN((size_t)(end - start) + 1, sizeof t->cell.text), start);
    t->cell_ended = true;
}

static void on_row(int terminator, void *user) {
    (void)terminator;
    ((table *)user)->row_ended = true;
}

// libcsv tells no positions, so it is fed up to one separator at a time.
static bool read_cell(table *t) {
    const char stops[] = {t->separator, '\n', '\0'};
    t->cell.at = t->next += strspn(t->next, t->separator == '\t' ? " " : " \t");
    t->cell.text[0] = '\0';
    for (t->cell_ended = t->row_ended = false; !t->cell_ended && !t->row_ended;) {
        size_t size = strcspn(t->next, stops);
        size += t->next[size] != '\0';
        if (size == 0)
            t->row_ended = csv_fini(&t->parser, on_cell, NULL, t) == 0;
        else if (csv_parse(&t->parser, t->next, size, on_cell, on_row, t) != size)
            return LS_FAIL_MEMORY(t->error);
        t->next += size;
    }
    return true;
}

static ls_type type_of(const table *t) {
    return t->has_reals ? LS_F64 : t->has_huge ? LS_U64 : LS_I64;
}

// They are kept as integers for as long as one type holds them all.
static bool keep(table *t, ls_number number) {
    ls_type before = type_of(t);
    t->has_negative |= number.is_integer && number.integer < 0;
    t->has_huge |= number.is_huge;
    t->integer_count += number.is_integer;
    t->has_reals |= !(number.is_integer || number.is_huge) || (t->has_negative && t->has_huge);
    for (size_t i = 0; t->has_reals && before != LS_F64 && i < t->values.count; i++)
        t->values.items[i].real = ls_number_real(ls_number_load(before, &t->values.items[i]));
    table_value value = {0};
    ls_number_store(type_of(t), number, &value);
    return LS_PUSH(&t->values, value) || LS_FAIL_MEMORY(t->error);
}

static bool add_number(table *t, size_t column) {
    const table_cell *cell = &t->cell;
    media_cell parsed;
    const char *advice = media_cell_parse(cell->text, &parsed);
    if (advice)
        return fail(t, cell, "cannot be read as a number", advice);
    if (parsed.mark && !t->mark) {
        t->mark = parsed.mark;
        t->first_marked = *cell;
    }
    if (parsed.mark && parsed.mark != t->mark)
        return fail(t, cell, "and the numbers before it mix decimal points and commas",
                    "use one decimal mark throughout, and no thousands separators");
    if (parsed.is_too_long && !t->first_too_long.at)
        t->first_too_long = *cell;
    ls_number number = parsed.number;
    t->has_fraction |= parsed.mark && !parsed.maybe_grouped;
    t->marked_columns |= (uint64_t)(parsed.mark != 0) << column % 64;
    t->integer_columns |= (uint64_t)(number.is_integer || number.is_huge) << column % 64;
    bool is_padded = cell->text[0] == '0' && cell->text[1];
    t->has_zero_after_comma |= column && is_padded;
    t->comma_separates |= column ? cell->at[-1] != ',' || !isdigit((uint8_t)*cell->at) : is_padded;
    return keep(t, number);
}

// Adds its numbers, if it must be data or starts with a value.
static bool read_row(table *t, table_row *row, bool must_be_data) {
    *row = (table_row){.start = t->next};
    do {
        if (!read_cell(t))
            return false;
        const char *text = t->cell.text;
        if (!*text) {
            row->indent += !row->width;
            row->gap = row->gap || !row->width ? row->gap : t->cell.at;
            continue;
        }
        if (!row->width++) {
            row->lead = t->cell;
            row->is_data = must_be_data || media_cell_is_value(text);
        }
        if (row->is_data && !(row->gap ? fail_empty(t, row->gap) : add_number(t, row->width - 1)))
            return false;
        row->value_count += !row->is_data && media_cell_is_value(text);
        row->hash_count += *text == '#';
    } while (!t->row_ended);
    return true;
}

// pandas writes a missing value so, where a row has only the one.
static bool is_lone_gap(const table *t, const table_row *row) {
    return t->first.width == 1 && strncmp(row->start, "\"\"\n", 3) == 0;
}

// As `l,2,3` and `#N/A,2,3` could be, or in a single column `#N/A`, `about 3` and `l0`.
static bool could_be_data(const table *t, const table_row *row) {
    const char *text = row->lead.text;
    size_t width = t->first.width;
    return row->value_count + row->hash_count == width ||
           (row->value_count && (row->width == width || (*text == '#' && t->separator != ' '))) ||
           (width == 1 && row->width == 1 && strchr("lIOo", *text) && text[1] &&
            !text[1 + strspn(text + 1, "0123456789.")]);
}

// A line of plain words shows that all above it is a title. An empty line shows it only of one such
// as `Run 7`, with more cells than a row. A line that starts with # and is no suspect is a comment.
static bool read_headings(table *t) {
    table_row row, suspect = {0};
    for (t->next = t->text; t->next < t->first.start;) {
        if (!read_row(t, &row, false))
            return false;
        if (row.width && row.lead.text[0] != '#') {
            t->header = row;
            t->title = t->heading_count++ ? t->title : row.lead.at;
        }
        bool is_wordy = suspect.width > t->first.width && suspect.lead.text[0] != '#';
        if (is_lone_gap(t, &row) || could_be_data(t, &row))
            suspect = suspect.start ? suspect : row;
        else if (row.width ? !row.value_count && !row.hash_count : is_wordy)
            suspect = (table_row){0};
    }
    if (suspect.start && !suspect.width)
        return fail_empty(t, suspect.start);
    return !suspect.start ||
           fail(t, &suspect.lead, "is not a number, but its line could be a row of the numbers",
                "mend a typo or a spreadsheet error, remove a column of labels, or start a "
                "heading with # and a space");
}

static bool check_row(const table *t, const table_row *row) {
    const table_row *first = &t->first;
    if (row->indent != first->indent)
        return fail_empty(t, (row->indent > first->indent ? row : first)->start);
    if (row->width < first->width && row->gap)
        return fail_empty(t, row->gap);
    return row->width == first->width ||
           LS_FAIL_AT(t->error, place_of(t, row->lead.at),
                      "this row has %zu number%s, but the row on line %d has %zu", row->width,
                      row->width == 1 ? "" : "s", place_of(t, first->start).line, first->width) ||
           LS_HINT(t->error, "give all rows one length, with nan for a missing value; write no "
                             "thousands separators, and ; after a number with a decimal comma");
}

// The headings are read a second time, once the first row has told how wide the numbers are.
static bool read_rows(table *t) {
    table_row row;
    while (*t->next && !t->first.is_data) {
        if (!read_row(t, &row, false))
            return false;
        t->first = row.width ? row : t->first;
    }
    if (!t->first.is_data)
        return !t->first.width ||
               fail(t, &t->first.lead, "is not a number, and no row of numbers follows",
                    "start each row with a number: remove any column of labels");
    const char *second = t->next;
    if (!read_headings(t))
        return false;
    for (t->next = second, t->row_count = 1; *t->next; t->row_count += row.is_data) {
        if (!read_row(t, &row, true) || (row.is_data && !check_row(t, &row)))
            return false;
        if (is_lone_gap(t, &row))
            return fail_empty(t, row.start);
    }
    return true;
}

// pandas and R number the rows in a column with no name. pandas also names columns 0, 1, 2 and so
// on, while it writes every float with a point or an exponent.
static bool check_labels(const table *t) {
    const table_row *first = &t->first, *header = &t->header;
    if (header->width && header->width + 1 == first->width &&
        (header->indent == first->indent + 1 || (*header->start == '"' && *first->start == '"')))
        return fail(t, &first->lead, "is in a column with no name, as row labels are",
                    "name the column, or remove it: index=False in pandas, row.names=FALSE in R");
    bool are_names = first->width > 1 && t->row_count > 2 && !header->width &&
                     t->integer_count == first->width &&
                     strcspn(first->start, ".eE\n") == strcspn(first->start, "\n");
    for (size_t i = 0; are_names && i < first->width; i++)
        are_names = t->has_reals && t->values.items[i].real == (double)i;
    return !are_names ||
           fail(t, &first->lead, "starts a row that could be the names of the columns",
                "remove it, as pandas's to_csv(header=False) does; or write 0.0 for a number");
}

static bool check_numbers(const table *t) {
    // One column of 1,5 or 1,000 looks like two of integers. A single name above them gives it
    // away, and so does a zero after the comma that padding does not explain.
    if (t->first.width == 2 && !t->has_reals && !t->comma_separates &&
        (t->has_zero_after_comma || (t->header.width == 1 && !t->header.gap)))
        return LS_FAIL_AT(t->error, place_of(t, t->first.lead.at),
                          "'%.*s' could be one number or two",
                          (int)LS_MIN(strcspn(t->first.lead.at, "\n"), 60), t->first.lead.at) ||
               LS_HINT(t->error, "for decimal commas, end this line with ; and for two columns, "
                                 "put a space after its comma; write no thousands separators");
    // Decimal commas go with semicolons, and points with the rest. But copied from a German sheet,
    // 950 and 3000 are 950 and 3.000, while a program gives three decimals to a whole column.
    bool is_usual = t->mark == (t->separator == ';' ? ',' : '.') &&
                    (t->separator == ',' || !(t->marked_columns & t->integer_columns));
    if (t->mark && !t->has_fraction && !is_usual)
        return fail(t, &t->first_marked, "could have a decimal mark or a thousands separator",
                    "remove thousands separators; or, if it is a fraction, add a 0 at its end");
    return !t->first_too_long.at || !t->has_reals ||
           fail(t, &t->first_too_long,
                "would be rounded, since no type of integer holds every number here",
                "keep long integers in a .npy file of their own, or add .0 to have it rounded");
}

bool media_table_read(ls_files *files, const char *path, media_layout *layout, char **elements,
                      ls_warnings warnings, ls_error *error) {
    char *text = ls_files_read_text(files, path, MEDIA_TABLE_LIMIT, error);
    if (!text)
        return false;
    tidy(text);
    table t = {path, text, text, find_separator(text), error};
    csv_init(&t.parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&t.parser, (unsigned char)t.separator);
    csv_set_blk_size(&t.parser, LS_MIB);
    bool ok = (LS_RESERVE(&t.values, 1) || LS_FAIL_MEMORY(error)) && read_rows(&t) &&
              check_labels(&t) && check_numbers(&t);
    if (ok && !t.row_count)
        ls_warn(warnings, (ls_place){.file = path}, "this file holds no numbers");
    if (ok && t.heading_count)
        ls_warn(warnings, place_of(&t, t.title),
                "skipped %zu line%s of text; the numbers start on line %d", t.heading_count,
                t.heading_count == 1 ? "" : "s", place_of(&t, t.first.start).line);
    *layout = (media_layout){.element = media_element_of(type_of(&t)),
                             .rank = 2,
                             .shape = {t.row_count, t.first.width},
                             .count = t.values.count};
    *elements = (char *)t.values.items;
    csv_free(&t.parser);
    free(text);
    return ok;
}
