// Which line of which file each instruction comes from.
#include "sim/decode/decoder.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

// A long file's text goes on in further instructions.
const char *ls_sim_read_source(sim_decoder *d, const uint32_t *source) {
    const uint32_t *end = source + ls_spirv_length(source);
    while (ls_spirv_opcode(end) == SpvOpSourceContinued)
        end += ls_spirv_length(end);
    char *text = ls_sim_keep(d, (size_t)(end - source), sizeof *source), *tail = text;
    for (const uint32_t *words = source; words < end; words += ls_spirv_length(words))
        tail = stpcpy(tail, (const char *)(words + (words == source ? 4 : 1)));
    return text;
}

// No line is named in less than four words, so a table as long as the module is mostly empty.
static void move_to(sim_decoder *d, ls_place place) {
    size_t size = d->shader->word_count;
    size_t at = ls_random_bits((uintptr_t)place.file, (uint64_t)place.line) % size;
    for (; d->line_table[at]; at = (at + 1) % size) {
        const ls_place *known = &d->program->lines.items[d->line_table[at]];
        if (known->file == place.file && known->line == place.line)
            break;
    }
    if (!d->line_table[at]) {
        d->line_table[at] = (uint32_t)d->program->lines.count;
        SIM_PUSH(d, &d->program->lines, place);
    }
    d->line = d->line_table[at];
}

void ls_sim_follow_line(sim_decoder *d, const uint32_t *words) {
    const sim_id *file = &d->ids[words[1]];
    move_to(d, (ls_place){file->name, (int)words[2], 0, file->source});
}

void ls_sim_follow_listing(sim_decoder *d, const uint32_t *words) {
    if (d->listed_lines)
        move_to(d, (ls_place){d->listing.file, d->listed_lines[words - d->shader->words], 0,
                              d->listing.text});
}

static const char *skip(const char *at, const char *word) {
    if (at)
        at += strspn(at, " \t\r\n");
    return at && strncmp(at, word, strlen(word)) == 0 ? at + strlen(word) : NULL;
}

static bool tests_only(const char *at, const char *name) {
    const char *rest = *at == 'i' ? skip(at, "if") : *at == 's' ? skip(at, "switch") : NULL;
    return skip(skip(skip(rest, "("), name), ")");
}

// glslang gives no line to a test that is a bare variable, as in `if (found)`, so it would be put
// down to the statement before. The source shows where it is, between that line and the next.
void ls_sim_recover_line(sim_decoder *d, const uint32_t *load) {
    const uint32_t *merge = load + ls_spirv_length(load), *words = merge;
    const char *name = d->ids[load[3]].name;
    uint32_t loop = ls_spirv_opcode(merge) == SpvOpBranchConditional
                        ? d->program->blocks.items[d->ids[merge[2]].block].begins_loop
                        : 0;
    if (loop) // `do ... while (again)`, whose loop has the line of the test
        d->line = d->program->loops.items[loop - 1].line;
    if (ls_spirv_opcode(merge) != SpvOpSelectionMerge || !name)
        return;
    while (ls_spirv_opcode(words) != SpvOpLine && ls_spirv_opcode(words) != SpvOpFunctionEnd)
        words += ls_spirv_length(words);
    ls_place place = d->program->lines.items[d->line];
    if (ls_spirv_opcode(words) != SpvOpLine || d->ids[words[1]].name != place.file)
        return;
    int line = place.line;
    for (const char *at = ls_text_line(place.text, line); at && *at && line <= (int)words[2];
         line += *at++ == '\n')
        place.line = tests_only(at, name) ? line : place.line;
    move_to(d, place);
}
