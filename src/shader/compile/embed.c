#include "shader/compile/embed.h"

#include "base/text.h"

enum { LONGEST_STRING = 60000 };

static const ls_source *source_named(const ls_sources *sources, const uint32_t *instruction) {
    if (ls_spirv_opcode(instruction) != SpvOpString)
        return NULL;
    const char *label = (const char *)(instruction + 2);
    return ls_sources_labelled(sources, label,
                               strnlen(label, 4 * (ls_spirv_length(instruction) - 2UL)));
}

// A long text goes on in further instructions, each cut between two characters.
void ls_embed_source(const ls_source *source, uint32_t id, ls_spirv_writer *out) {
    const uint32_t head[] = {SpvSourceLanguageGLSL, 450, id};
    ls_spirv_emit_named(out, SpvOpString, id, source->path);
    for (const char *at = source->text; *at;) {
        bool is_first = at == source->text;
        size_t length = strnlen(at, LONGEST_STRING);
        while (length > LONGEST_STRING - 4 && ls_is_utf8_continuation(at[length]))
            length--;
        ls_spirv_emit_text(out, is_first ? SpvOpSource : SpvOpSourceContinued, head,
                           is_first ? LS_COUNT(head) : 0, at, length);
        at += length;
    }
}

bool ls_embed_sources(const ls_sources *sources, const ls_shader *compiled, ls_spirv_writer *out) {
    ls_spirv_begin(out, compiled);
    LS_FOR_EACH_INSTRUCTION (instruction, compiled) {
        SpvOp op = ls_spirv_opcode(instruction);
        const ls_source *source = source_named(sources, instruction);
        if (source)
            ls_embed_source(source, instruction[1], out);
        else if (op != SpvOpSource && op != SpvOpSourceContinued)
            ls_spirv_put(out, instruction, ls_spirv_length(instruction));
    }
    return ls_spirv_end(out);
}
