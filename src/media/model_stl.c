// Prepares an STL. assimp takes a text file that is cut short for a smaller model, and a binary
// one for text if its header starts with "solid", as many do.
#include "media/model_text.h"

#include <stdlib.h>

enum { HEADER_SIZE = 84, FACET_SIZE = 50 };

static bool expect(model_text *text, const char *keyword) {
    model_word word = model_first_word(text);
    if (word.length == 0)
        return MODEL_FAIL(text, word.start, "the file is cut short in a facet");
    return model_word_is(word, keyword) ||
           MODEL_FAIL(text, word.start, "expected '%s', not '%.*s'", keyword, MODEL_QUOTE(word));
}

static bool copy_vector(model_text *text, const char *keyword, bool may_be_nan, model_copy *copy) {
    if (!expect(text, keyword))
        return false;
    model_write_text(copy, keyword);
    for (size_t i = 0; i < 3; i++)
        if (!model_copy_number(text, model_next_word(text), may_be_nan, copy))
            return false;
    model_write_text(copy, "\n");
    return true;
}

static bool copy_facet(model_text *text, model_copy *copy) {
    model_write_text(copy, "facet ");
    if (!copy_vector(text, "normal", true, copy) || !expect(text, "outer") || !expect(text, "loop"))
        return false;
    model_write_text(copy, "outer loop\n");
    for (size_t i = 0; i < 3; i++)
        if (!copy_vector(text, "vertex", false, copy))
            return false;
    model_write_text(copy, "endloop\nendfacet\n");
    return expect(text, "endloop") && expect(text, "endfacet");
}

// Several solids become one.
static bool copy_solids(model_text *text, model_copy *copy) {
    bool in_solid = false;
    model_write_text(copy, "solid model\n");
    for (model_word word; (word = model_first_word(text)).length;) {
        if (in_solid && model_word_is(word, "facet")) {
            if (!copy_facet(text, copy))
                return false;
        } else if (model_word_is(word, in_solid ? "endsolid" : "solid")) {
            in_solid = !in_solid;
            model_next_line(text);
        } else {
            return MODEL_FAIL(text, word.start, "expected %s, not '%.*s'",
                              in_solid ? "'facet' or 'endsolid'" : "'solid'", MODEL_QUOTE(word));
        }
    }
    model_write_text(copy, "endsolid model\n");
    return !in_solid || MODEL_FAIL(text, text->at, "the file is cut short before 'endsolid'");
}

static bool check_binary(model_job *job) {
    model_bytes *file = &job->prepared;
    if (file->size < HEADER_SIZE)
        return LS_FAIL_IN(job->error, job->path, "the file is cut short in its header");
    uint32_t declared = 0;
    memcpy(&declared, file->data + HEADER_SIZE - sizeof declared, sizeof declared);
    size_t held = (file->size - HEADER_SIZE) / FACET_SIZE;
    if (held != declared)
        return LS_FAIL_IN(job->error, job->path, "%s: it declares %u triangles, and holds %zu",
                          held < declared ? "the file is cut short" : "the file is damaged",
                          declared, held);
    file->size = HEADER_SIZE + held * FACET_SIZE;
    return true;
}

bool model_prepare_stl(model_job *job) {
    model_bytes *file = &job->prepared;
    file->data =
        ls_files_read(job->files, job->path, MEDIA_MAX_MODEL_MIB * LS_MIB, &file->size, job->error);
    if (!file->data)
        return false;
    if (strlen(file->data) < file->size) // a binary file's count of triangles has a zero byte
        return check_binary(job);
    char *original = file->data;
    model_text text = model_text_of(job, original);
    model_copy copy = {0};
    bool copied = copy_solids(&text, &copy);
    free(original);
    return model_copy_finish(&copy, file, job->error) && copied;
}
