#include "report/grades.h"

#include "base/xalloc.h"
#include "report/escape.h"
#include "report/page.h"

#include <csv.h>
#include <string.h>

#define DIGITS JSON_REAL_PRECISION(12)
#define FOR_EACH_TEST(grade, index, test)                                                          \
    for (size_t index = 0; (index) < json_array_size(json_object_get(grade, "tests")); (index)++)  \
        for (json_t *test = json_array_get(json_object_get(grade, "tests"), index); test;          \
             (test) = NULL)

static const char *text_of(json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static double number_of(json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

// Right results earn their points even with a hazard, which caps the whole mark instead. Such a
// test has not passed, and has not failed either.
typedef struct verdict {
    const char *word, *sign, *note, *for_gradescope;
} verdict;

static verdict verdict_of(json_t *grade, json_t *test) {
    double score = number_of(test, "score");
    bool is_capped = text_of(grade, "output")[0] && score < number_of(test, "max_score") - 0.01;
    if (json_is_true(json_object_get(test, "passed")))
        return (verdict){"passed", "\u2713",
                         is_capped ? " (under the limit on the whole mark)" : "", "passed"};
    if (score > 0)
        return (verdict){"HAZARD", "\u26A0", " (right results, but with a hazard)"};
    return (verdict){"FAILED", "\u2717", "", "failed"};
}

// A student's text must not steer the instructor's terminal. Returns the columns that it took.
static int print_plainly(const char *text, const char *indent, FILE *to) {
    int columns = 0;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        bool breaks = *c == '\n' && indent;
        fputc(breaks || *c >= ' ' ? *c : ' ', to);
        fputs(breaks && c[1] ? indent : "", to);
        columns += (*c & 0xC0) != 0x80;
    }
    return columns;
}

void report_grade_row(json_t *grade, int name_width, FILE *to) {
    int columns = print_plainly(text_of(grade, "name"), NULL, to);
    const char *output = text_of(grade, "output");
    fprintf(to, "%*s %6g / %g%s", LS_MAX(name_width - columns, 0), "", number_of(grade, "score"),
            number_of(grade, "max_score"), output[0] ? "  " : "");
    print_plainly(output, NULL, to);
    fputc('\n', to);
}

// What stops every test, such as a mistake that the compiler finds, is told once.
static const char *news_of(json_t *grade, json_t *test, const char **last) {
    const char *output = text_of(test, "output");
    bool is_new = strcmp(output, *last) != 0 && strcmp(output, text_of(grade, "output")) != 0;
    *last = output[0] ? output : *last;
    return is_new ? output : "";
}

void report_grade_feedback(json_t *grade, FILE *to) {
    const char *last = "";
    FOR_EACH_TEST (grade, index, test) {
        const char *news = news_of(grade, test, &last);
        fprintf(to, "%-7s %5g / %-4g ", verdict_of(grade, test).word, number_of(test, "score"),
                number_of(test, "max_score"));
        print_plainly(text_of(test, "name"), NULL, to);
        fputs(verdict_of(grade, test).note, to);
        fputs(news[0] ? "\n    " : "", to);
        print_plainly(news, "    ", to);
        fputc('\n', to);
    }
    fputc('\n', to);
}

// A spreadsheet takes a cell that begins so for a formula, unless an apostrophe comes first.
static void write_cell(const char *text, const char *after, FILE *to) {
    ls_arena arena = {0};
    const char *start = text + strspn(text, " \t\r\n");
    const char *safe =
        ls_xasprintf(&arena, "%s%s", start[0] && strchr("=+-@", start[0]) ? "'" : "", text);
    csv_fwrite(to, safe, strlen(safe));
    fputs(after, to);
    ls_arena_finish(&arena);
}

void report_grade_csv(json_t *grade, bool with_headings, FILE *to) {
    if (with_headings) {
        fputs("name,score,max_score,", to);
        FOR_EACH_TEST (grade, index, test)
            write_cell(text_of(test, "name"), ",", to);
        fputs("note\r\n", to);
    }
    write_cell(text_of(grade, "name"), ",", to);
    fprintf(to, "%.12g,%.12g,", number_of(grade, "score"), number_of(grade, "max_score"));
    FOR_EACH_TEST (grade, index, test)
        fprintf(to, "%.12g,", number_of(test, "score"));
    write_cell(text_of(grade, "output"), "\r\n", to);
}

void report_grade_json(json_t *grade, FILE *to) {
    json_t *shown = json_copy(grade);
    json_object_del(shown, "private");
    json_dumpf(shown, to, DIGITS);
    json_decref(shown);
}

void report_grade_gradescope(json_t *grade, FILE *to) {
    json_t *tests = json_array();
    FOR_EACH_TEST (grade, index, test)
        json_array_append_new(
            tests,
            json_pack("{s:s, s:f, s:f, s:s*, s:s, s:s}", "name", text_of(test, "name"), "score",
                      number_of(test, "score"), "max_score", number_of(test, "max_score"), "status",
                      verdict_of(grade, test).for_gradescope, "output", text_of(test, "output"),
                      "visibility",
                      json_is_true(json_object_get(test, "hidden")) ? "after_published"
                                                                    : "visible"));
    json_t *results = json_pack("{s:f, s:s, s:o}", "score", number_of(grade, "score"), "output",
                                text_of(grade, "output"), "tests", tests);
    json_dumpf(results, to, JSON_INDENT(2) | DIGITS);
    fputc('\n', to);
    json_decref(results);
}

static json_t *pictures_of(json_t *grade, size_t test) {
    json_t *urls =
        json_array_get(json_object_get(json_object_get(grade, "private"), "pictures"), test);
    return json_is_array(urls) ? urls : NULL;
}

bool report_grade_has_pictures(json_t *grade) {
    FOR_EACH_TEST (grade, index, test)
        if (pictures_of(grade, index))
            return true;
    return false;
}

static void write_pictures(json_t *urls, FILE *to) {
    static const char *const captions[] = {"Got", "Wanted",
                                           "The difference: black where it is right"};
    fputs("<div class=\"pictures\">\n", to);
    for (size_t i = 0; i < LS_COUNT(captions); i++)
        fprintf(to, "<p><img alt=\"\" src=\"%s\"><br>%s</p>\n",
                json_string_value(json_array_get(urls, i)), captions[i]);
    fputs("</div>\n", to);
}

bool report_grade_page(json_t *grade, const char *title, FILE *to, ls_error *error) {
    if (!page_begin(title, to, error))
        return false;
    page_element(to, "p class=\"note\"", "%s: %g of %g. %s", text_of(grade, "name"),
                 number_of(grade, "score"), number_of(grade, "max_score"),
                 text_of(grade, "output"));
    const char *last = "";
    FOR_EACH_TEST (grade, index, test) {
        const char *news = news_of(grade, test, &last);
        page_element(to, "h3", "%s %s: %g of %g%s", verdict_of(grade, test).sign,
                     text_of(test, "name"), number_of(test, "score"), number_of(test, "max_score"),
                     verdict_of(grade, test).note);
        fputs(news[0] ? "<pre>" : "", to);
        report_write_xml_text(news, to);
        fputs(news[0] ? "</pre>\n" : "", to);
        if (pictures_of(grade, index))
            write_pictures(pictures_of(grade, index), to);
    }
    fputs("</main>\n", to);
    return true;
}
