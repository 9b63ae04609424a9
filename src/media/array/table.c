// libcsv splits the text into cells and rows; this file decides what they mean. Lines of words
// above the numbers are headings. Whatever could be read in two ways is an error, since a wrong
// guess would give a wrong answer without a word.
#include "media/array/table.h"

#include "base/text.h"
#include "media/array/table_syntax.h"

#include <csv.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct table_row {
    const char *at;        // its first filled cell
    const char *gap;       // the first empty cell after that
    size_t indent, filled; // empty cells before the first filled one; filled cells
    bool is_heading, is_mistyped;
    size_t integer_count;
    size_t value_count; // of a heading: the cells that look like numbers
} table_row;

typedef union table_value {
    int64_t integer;
    double real;
} table_value;

typedef struct table {
    const char *path, *text;
    char separator;
    ls_error *error;
    bool has_comments, failed;

    const char *cell, *fed; // where the cell being read starts; how far libcsv has been fed
    table_row row, first_row;
    size_t row_count;
    const char *quoted_gap; // a line of "", which is how pandas writes a gap in a single column
    const char *remark;     // a line such as #DATA or #####, which in a single column is a cell

    table_row heading;  // the last one
    table_row doubtful; // the first heading with a value in it, unless plain words follow
    const char *first_heading;
    size_t heading_count;

    const char *first_mark; // the first cell with a decimal mark
    char mark;
    bool mark_is_usual;                    // with this separator
    bool has_fraction;                     // some number's mark cannot be one between thousands
    uint64_t marked_columns, bare_columns; // a bit for each of the first 64

    LS_VECTOR(table_value) values;
    size_t integer_count;
    const char *long_integer; // the first that a double would round
    bool has_reals;
} table;

static ls_place place_of(const table *t, const char *at) {
    return ls_text_place(t->path, t->text, at + strspn(at, " "));
}

// The text of the cell at `at`, cut to fit a message.
static ls_digits quote_cell(const table *t, const char *at) {
    ls_digits cell;
    at += strspn(at, " ");
    bool quoted = *at == '"';
    const char stops[] = {(char)(quoted ? '"' : t->separator), '\n', '\0'};
    ls_text_copy(cell.text, LS_MIN(strcspn(at + quoted, stops) + 1, sizeof cell.text), at + quoted);
    return cell;
}

static bool fail_cell(const table *t, const char *at, const char *problem, const char *fix) {
    (void)LS_FAIL_AT(t->error, place_of(t, at), "'%s' %s", quote_cell(t, at).text, problem);
    return LS_HINT(t->error, "%s", fix);
}

static bool fail_empty(const table *t, const char *at) {
    (void)LS_FAIL_AT(t->error, place_of(t, at), "this cell is empty");
    return LS_HINT(t->error, "fill it in, or write nan for a missing value");
}

// A file has one decimal mark. Commas go with semicolons and points with the rest; the other
// pairing needs one number that cannot be a group of thousands.
static bool note_mark(table *t, const media_cell *cell) {
    if (!t->mark) {
        t->mark = cell->mark;
        t->first_mark = t->cell;
        t->mark_is_usual = cell->mark == (t->separator == ';' ? ',' : '.');
    }
    t->has_fraction |= !cell->maybe_grouped;
    if (cell->mark == t->mark)
        return true;
    (void)LS_FAIL_AT(t->error, place_of(t, t->cell),
                     "'%s' and '%s' on line %d mix decimal points and commas",
                     quote_cell(t, t->cell).text, quote_cell(t, t->first_mark).text,
                     place_of(t, t->first_mark).line);
    return LS_HINT(t->error, "use one decimal mark throughout, and no thousands separators");
}

static bool add_value(table *t, const char *text) {
    media_cell cell;
    const char *advice = media_cell_parse(text, &cell);
    if (advice)
        return fail_cell(t, t->cell, "cannot be read as a number", advice);
    if (cell.mark && !note_mark(t, &cell))
        return false;
    uint64_t column = t->row.filled <= 64 ? (uint64_t)1 << (t->row.filled - 1) : 0;
    t->marked_columns |= cell.mark ? column : 0;
    t->bare_columns |= cell.number.is_integer ? column : 0;
    t->integer_count += cell.number.is_integer;
    t->row.integer_count += cell.number.is_integer;
    if (!t->long_integer && !ls_number_is_double(cell.number))
        t->long_integer = t->cell;
    if (!cell.number.is_integer && !t->has_reals) {
        for (size_t i = 0; i < t->values.count; i++)
            t->values.items[i].real = (double)t->values.items[i].integer;
        t->has_reals = true;
    }
    table_value value = t->has_reals ? (table_value){.real = ls_number_real(cell.number)}
                                     : (table_value){.integer = cell.number.integer};
    return LS_PUSH(&t->values, value) || LS_FAIL_MEMORY(t->error);
}

static bool is_remark(const table *t, const char *text) {
    const char *at = t->cell + strspn(t->cell, " ");
    if (*at != '#' || t->row.filled || t->row.indent || strpbrk(text, "!?/"))
        return false;
    at += strlen(text);
    return strchr("\n", at[strspn(at, " ")]);
}

static bool add_cell(table *t, const char *text) {
    table_row *row = &t->row;
    if (!*text) {
        if (!t->quoted_gap && !row->filled && strncmp(t->cell, "\"\"\n", 3) == 0)
            t->quoted_gap = t->cell;
        if (t->separator != ' ' && !row->filled)
            row->indent++;
        else if (t->separator != ' ' && !row->gap)
            row->gap = t->cell;
        return true;
    }
    if (is_remark(t, text)) {
        bool is_banner = t->has_comments && !t->row_count && !text[strspn(text, "#")];
        t->remark = t->remark || is_banner ? t->remark : t->cell;
        return true;
    }
    if (!row->filled++) {
        row->at = t->cell;
        row->is_heading = !t->row_count && !media_cell_is_value(text);
    }
    if (row->is_heading) {
        row->value_count += media_cell_is_value(text);
        row->is_mistyped = row->filled == 1 && media_cell_has_mistyped_digit(text);
        return true;
    }
    return row->gap ? fail_empty(t, row->gap) : add_value(t, text);
}

static void add_heading(table *t) {
    t->heading = t->row;
    if (!t->heading_count++)
        t->first_heading = t->row.at;
    t->quoted_gap = NULL;
    if (!t->row.value_count)
        t->doubtful = (table_row){0};
    else if (t->row.filled != t->doubtful.filled)
        t->doubtful = t->row;
}

static bool add_row(table *t) {
    const table_row *row = &t->row, *first = &t->first_row;
    if (!t->row_count++)
        t->first_row = *row;
    if (row->indent != first->indent) {
        const char *line = (row->indent > first->indent ? row : first)->at;
        while (line > t->text && line[-1] != '\n')
            line--;
        return fail_empty(t, line);
    }
    if (row->filled == first->filled)
        return true;
    if (row->filled < first->filled && row->gap)
        return fail_empty(t, row->gap);
    (void)LS_FAIL_AT(t->error, place_of(t, row->at),
                     "this row has %zu number%s, but the row on line %d has %zu", row->filled,
                     row->filled == 1 ? "" : "s", place_of(t, first->at).line, first->filled);
    return LS_HINT(t->error, "give all rows one length, with nan for a missing value; write no "
                             "thousands separators, and ; after a number with a decimal comma");
}

static void on_cell(void *text, size_t size, void *user) {
    table *t = user;
    t->failed = t->failed || !add_cell(t, size ? media_cell_trim(text) : "");
    t->cell = t->fed;
}

static void on_row(int terminator, void *user) {
    (void)terminator;
    table *t = user;
    if (t->row.is_heading)
        add_heading(t);
    else if (t->row.filled)
        t->failed = t->failed || !add_row(t);
    else if (!t->row_count)
        t->doubtful.value_count = 0; // set apart by an empty line, "Run 7" is a title
    t->row = (table_row){0};
    t->cell = t->fed;
}

// libcsv tells no positions, so it is fed up to one separator at a time.
static bool split(table *t) {
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)t->separator);
    csv_set_blk_size(&parser, LS_MIB);
    const char stops[] = {t->separator, '\n', '\0'};
    for (t->cell = t->fed = t->text; *t->fed && !t->failed;) {
        const char *piece = t->fed;
        size_t size = strcspn(piece, stops);
        size += piece[size] != '\0';
        t->fed += size;
        if (csv_parse(&parser, piece, size, on_cell, on_row, t) != size)
            t->failed = !LS_FAIL_MEMORY(t->error);
    }
    csv_fini(&parser, on_cell, on_row, t);
    csv_free(&parser);
    return !t->failed;
}

static bool check_headings(const table *t) {
    const table_row *first = &t->first_row;
    bool fits = t->doubtful.filled == first->filled || t->doubtful.value_count == first->filled;
    if (t->doubtful.at && (fits || !t->row_count))
        return fail_cell(t, t->doubtful.at, "is not a number, but its row holds numbers",
                         "correct it, remove a column of labels, or start a heading with #");
    if (t->heading.is_mistyped && first->filled == 1)
        return fail_cell(t, t->heading.at, "could be a heading or a mistyped number",
                         "correct it, or start a heading with # and a space");
    if (t->heading_count && !t->row_count)
        return fail_cell(t, t->heading.at, "is not a number, and no row of numbers follows",
                         "start each row with a number: remove any column of labels");
    if (t->heading.indent == first->indent + 1 && t->heading.filled + 1 == first->filled)
        return fail_cell(t, first->at, "is in a column with no name, as row labels are",
                         "name the column, or remove it: in pandas, to_csv(index=False)");
    return true;
}

// A single column of 1,5 or 1,000 looks like two columns of integers. A single name above them
// gives it away, and so does a zero after the comma that padding does not explain.
static bool check_split_column(const table *t) {
    if (t->separator != ',' || !t->first_row.at || t->first_row.filled != 2 || t->has_reals)
        return true;
    bool suspect = t->heading.filled == 1 && !t->heading.gap;
    for (const char *at = t->first_row.at; at; at = strchr(at + 1, '\n')) {
        const char *start = at + strspn(at, " \n"), *comma = start + strcspn(start, ",\n");
        if (*comma == ',' && (!isdigit((unsigned char)comma[1]) ||
                              (start[0] == '0' && isdigit((unsigned char)start[1]))))
            return true;
        suspect |= *comma == ',' && comma[1] == '0' && isdigit((unsigned char)comma[2]);
        at = LS_MAX(at, comma - 1);
    }
    if (!suspect)
        return true;
    const char *at = t->first_row.at;
    (void)LS_FAIL_AT(t->error, place_of(t, at), "'%.*s' could be one number or two",
                     (int)LS_MIN(strcspn(at, "\n"), 60), at);
    return LS_HINT(t->error, "for decimal commas, end this line with ; and for two columns, put a "
                             "space after its comma; write no thousands separators");
}

static bool check_quoted_gap(const table *t) {
    return !t->quoted_gap || t->first_row.filled > 1 || fail_empty(t, t->quoted_gap);
}

static bool check_remark(const table *t) {
    return !t->remark || t->first_row.filled > 1 ||
           fail_cell(t, t->remark, "could be a comment or a spreadsheet's error",
                     "mend the cell, or start a comment with # and a space");
}

// pandas names columns 0, 1, 2 and so on, and writes every float with a point or an exponent.
static bool check_numbered_columns(const table *t) {
    size_t columns = t->first_row.filled;
    bool are_names = columns > 1 && t->row_count > 2 && !t->heading_count &&
                     t->integer_count == columns && t->first_row.integer_count == columns;
    for (size_t i = 0; are_names && i < columns; i++)
        are_names = t->values.items[i].real == (double)i;
    return !are_names ||
           fail_cell(t, t->first_row.at, "starts a row that could be the names of the columns",
                     "remove it, as pandas's to_csv(header=False) does; or write 0.0 for a number");
}

static bool check_long_integer(const table *t) {
    return !t->long_integer || !t->has_reals ||
           fail_cell(t, t->long_integer, "would be rounded, since other cells make the table f64",
                     "keep long integers in a file of their own, or add .0 to have it rounded");
}

// Copied from a German spreadsheet, 950 and 3000 are 950 and 3.000, with tabs between columns.
// A program that prints three decimals gives them to the whole column.
static bool check_mark(const table *t) {
    bool is_beside_integers = t->separator != ',' && t->marked_columns & t->bare_columns;
    return !t->mark || t->has_fraction || (t->mark_is_usual && !is_beside_integers) ||
           fail_cell(t, t->first_mark, "could have a decimal mark or a thousands separator",
                     "remove thousands separators; or, if it is a fraction, add a 0 at its end");
}

bool media_table_read(ls_files *files, const char *path, media_layout *layout, char **elements,
                      ls_warnings warnings, ls_error *error) {
    char *text = ls_files_read_text(files, path, MEDIA_TABLE_LIMIT, error);
    if (!text)
        return false;
    bool has_comments = media_table_tidy(text);
    table t = {path, text, media_table_separator(text), error, has_comments};
    bool ok = (LS_RESERVE(&t.values, 1) || LS_FAIL_MEMORY(error)) && split(&t) &&
              check_headings(&t) && check_split_column(&t) && check_quoted_gap(&t) &&
              check_remark(&t) && check_mark(&t) && check_numbered_columns(&t) &&
              check_long_integer(&t);
    if (ok && !t.row_count)
        ls_warn(warnings, (ls_place){.file = path}, "this file holds no numbers");
    if (ok && t.heading_count)
        ls_warn(warnings, place_of(&t, t.first_heading),
                "skipped %zu line%s of text; the numbers start on line %d", t.heading_count,
                t.heading_count == 1 ? "" : "s", place_of(&t, t.first_row.at).line);
    *layout = (media_layout){.element = media_element_of(t.has_reals ? LS_F64 : LS_I64),
                             .rank = 2,
                             .shape = {t.row_count, t.first_row.filled},
                             .count = t.values.count};
    *elements = (char *)t.values.items;
    free(text);
    return ok;
}
