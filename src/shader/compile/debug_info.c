#include "shader/compile/debug_info.h"

#include "base/text.h"
#include "shader/compile/embed.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <stdlib.h>

#define DEBUG(name) NonSemanticShaderDebugInfo100Debug##name

// OpExtInstWithForwardRefsKHR is newer than some of the headers that we are built with.
enum { OP_EXT_INST_WITH_FORWARD_REFS = 4433, NOT_DEBUG = -1, OLD_DEBUG = -2 };

typedef struct known_id {
    const uint32_t *words;       // that define it
    const uint32_t *text;        // of a file's name: the OpSource or DebugSource with its text
    const uint32_t *description; // of a function or a variable
    size_t source;               // of a file's name: its place among the sources, from 1
    bool is_file, is_named, has_member_names;
} known_id;

typedef struct lowering {
    const ls_shader *module;
    ls_spirv_writer *out;
    known_id *ids;
    uint32_t own_file;
} lowering;

static uint32_t operand(const uint32_t *words, uint32_t index) {
    return words && index < ls_spirv_length(words) ? words[index] : 0;
}

// Whatever is out of range is the id 0, which nothing defines.
static known_id *id_at(const lowering *state, const uint32_t *words, uint32_t index) {
    uint32_t id = operand(words, index);
    return &state->ids[id < state->module->words[LS_SPIRV_BOUND_WORD] ? id : 0];
}

static bool is(const uint32_t *words, SpvOp opcode) {
    return words && ls_spirv_opcode(words) == opcode;
}

typedef struct string {
    const char *text;
    size_t length;
} string;

static string string_at(const uint32_t *words, uint32_t index) {
    if (!words || index >= ls_spirv_length(words))
        return (string){""};
    const char *text = (const char *)(words + index);
    return (string){text, strnlen(text, sizeof *words * (ls_spirv_length(words) - index))};
}

static bool begins(const uint32_t *words, uint32_t index, const char *text) {
    string found = string_at(words, index);
    return found.length >= strlen(text) && memcmp(found.text, text, strlen(text)) == 0;
}

static string string_named(const lowering *state, const uint32_t *words, uint32_t index) {
    const uint32_t *found = id_at(state, words, index)->words;
    return string_at(is(found, SpvOpString) ? found : NULL, 2);
}

// Which instruction of the set this is. OpenCL's older set comes with OpLine, and is just dropped.
static int debug_kind(const lowering *state, const uint32_t *words) {
    bool is_call = is(words, SpvOpExtInst) || is(words, (SpvOp)OP_EXT_INST_WITH_FORWARD_REFS);
    const uint32_t *set = is_call ? id_at(state, words, 3)->words : words;
    if (!is(set, SpvOpExtInstImport))
        return NOT_DEBUG;
    if (begins(set, 2, "NonSemantic.Shader.DebugInfo.")) // versions after 100 only add to it
        return is_call ? (int)(operand(words, 4) & INT16_MAX) : DEBUG(InfoNone);
    return begins(set, 2, "OpenCL.DebugInfo.100") ? OLD_DEBUG : NOT_DEBUG;
}

static void note_definitions(lowering *state) {
    LS_FOR_EACH_INSTRUCTION (words, state->module) {
        SpvOp op = ls_spirv_opcode(words);
        if (op == SpvOpString || op == SpvOpExtInstImport ||
            (op >= SpvOpTypeArray && op <= SpvOpTypePointer))
            id_at(state, words, 1)->words = words;
        if (op == SpvOpConstant || op == SpvOpVariable || op == SpvOpFunction ||
            op == SpvOpFunctionParameter ||
            (op != SpvOpExtInstImport && debug_kind(state, words) != NOT_DEBUG))
            id_at(state, words, 2)->words = words;
        id_at(state, words, 1)->is_named |= op == SpvOpName;
        id_at(state, words, 1)->has_member_names |= op == SpvOpMemberName;
    }
    *state->ids = (known_id){0};
}

static void note_file(lowering *state, const uint32_t *words, uint32_t name, string text) {
    known_id *file = id_at(state, words, name);
    file->is_file = is(file->words, SpvOpString);
    file->text = text.length && !file->text ? words : file->text;
    state->own_file = state->own_file ? state->own_file : (uint32_t)(file - state->ids);
}

static void note_descriptions(lowering *state, bool *is_hlsl) {
    LS_FOR_EACH_INSTRUCTION (words, state->module) {
        *is_hlsl |= is(words, SpvOpSource) && operand(words, 1) == SpvSourceLanguageHLSL;
        if (is(words, SpvOpSource))
            note_file(state, words, 3, string_at(words, 4));
        if (is(words, SpvOpLine))
            note_file(state, words, 1, (string){""});
        switch (debug_kind(state, words)) {
        case DEBUG(Source): note_file(state, words, 5, string_named(state, words, 6)); break;
        case DEBUG(CompilationUnit):
            *is_hlsl |= operand(id_at(state, words, 8)->words, 3) == SpvSourceLanguageHLSL;
            break;
        case DEBUG(GlobalVariable): id_at(state, words, 12)->description = words; break;
        case DEBUG(Declare):
        case DEBUG(FunctionDefinition):
            id_at(state, words, 6)->description = id_at(state, words, 5)->words;
            break;
        default: break;
        }
    }
}

// For the caller to free. A long text goes on in the instructions that follow.
static char *held_text(const lowering *state, const uint32_t *first) {
    const uint32_t *end = state->module->words + state->module->word_count;
    LS_VECTOR(char) text = {0};
    for (const uint32_t *words = first; words < end && text.count <= LS_SHADER_FILE_LIMIT;
         words += ls_spirv_length(words)) {
        bool is_first = words == first, is_plain = is(first, SpvOpSource);
        if (!is_first && !is(words, SpvOpSourceContinued) &&
            debug_kind(state, words) != DEBUG(SourceContinued))
            break;
        string part = is_plain ? string_at(words, is_first ? 4 : 1)
                               : string_named(state, words, is_first ? 6 : 5);
        if (!LS_RESERVE(&text, text.count + part.length + 1)) {
            free(text.items);
            return NULL;
        }
        memcpy(text.items + text.count, part.text, part.length);
        text.items[text.count += part.length] = '\0';
    }
    return text.items;
}

// For SPIR-V 1.0, glslang puts notes of its own above the text.
static const char *without_preamble(const char *text) {
    static const char opening[] = "// OpModuleProcessed", closing[] = "\n#line 1\n";
    const char *end = strncmp(text, opening, strlen(opening)) == 0 ? strstr(text, closing) : NULL;
    return end ? end + strlen(closing) : text;
}

// A file that cannot be had is no error: its lines are then known only by their numbers.
static bool find_text(const lowering *state, known_id *file, ls_files *files, ls_sources *sources,
                      ls_error *error) {
    char name[LS_PATH_MAX], path[LS_PATH_MAX];
    string written = string_at(file->words, 2);
    snprintf(name, sizeof name, "%.*s", (int)written.length, written.text);
    char *text = file->text ? held_text(state, file->text) : NULL;
    ls_error failure = {0};
    bool ok = true;
    if (file->text && !text)
        return LS_FAIL_MEMORY(error);
    if (text && !strchr(text, '\xFF')) { // which glslang 12 writes over what follows UTF-8
        if (ls_sources_add(sources, name, without_preamble(text), files, &failure))
            file->source = sources->count;
    } else if (ls_sources_seek(sources, state->module->path, name, files, path)) {
        ok = (files && files->read_instead) || ls_files_note(files, path, error);
        if (ok && ls_sources_add(sources, path, NULL, files, &failure))
            file->source = sources->count;
    }
    free(text);
    return ok && (failure.status != LS_ERROR_OUT_OF_MEMORY || LS_FAIL_MEMORY(error));
}

static void emit_name(lowering *state, SpvOp op, const uint32_t *target, string name) {
    enum { LONGEST = 1024 };
    if (name.length)
        ls_spirv_emit_text(state->out, op, target, op == SpvOpName ? 1 : 2, name.text,
                           LS_MIN(name.length, LONGEST));
}

// Walks a type and its description side by side.
static void name_members(lowering *state, known_id *type, const uint32_t *described, int depth) {
    enum { DEEPEST = 64, FIRST_MEMBER = 14 };
    const uint32_t *words = type->words;
    if (!words || type->has_member_names || depth > DEEPEST)
        return;
    while (debug_kind(state, described) == DEBUG(TypeArray) && ++depth < DEEPEST)
        described = id_at(state, described, 5)->words;
    if (!is(words, SpvOpTypeStruct)) {
        name_members(state, id_at(state, words, is(words, SpvOpTypePointer) ? 3 : 2), described,
                     depth + 1);
        return;
    }
    if (debug_kind(state, described) != DEBUG(TypeComposite) ||
        ls_spirv_length(described) + 2 != ls_spirv_length(words) + FIRST_MEMBER)
        return;
    type->has_member_names = true;
    if (!type->is_named)
        emit_name(state, SpvOpName, &words[1], string_named(state, described, 5));
    for (uint32_t i = 0; 2 + i < ls_spirv_length(words); i++) {
        const uint32_t *member = id_at(state, described, FIRST_MEMBER + i)->words;
        emit_name(state, SpvOpMemberName, (uint32_t[]){words[1], i},
                  string_named(state, member, 5));
        name_members(state, id_at(state, words, 2 + i), id_at(state, member, 6)->words, depth + 1);
    }
}

static void emit_names(lowering *state) {
    for (uint32_t id = 1; id < state->module->words[LS_SPIRV_BOUND_WORD]; id++) {
        const known_id *known = &state->ids[id];
        if (!known->description || !known->words || debug_kind(state, known->words) != NOT_DEBUG)
            continue;
        if (!known->is_named)
            emit_name(state, SpvOpName, &id, string_named(state, known->description, 5));
        if (is(known->words, SpvOpVariable))
            name_members(state, id_at(state, known->words, 1),
                         id_at(state, known->description, 6)->words, 0);
    }
}

// The operand `at` is a DebugSource, and the next is a line.
static void emit_line(lowering *state, const uint32_t *words, uint32_t at) {
    const known_id *file = id_at(state, id_at(state, words, at)->words, 5);
    const uint32_t *line = id_at(state, words, at + 1)->words;
    if (file->is_file && is(line, SpvOpConstant) && operand(line, 3))
        LS_SPIRV_EMIT(state->out, SpvOpLine, (uint32_t)(file - state->ids), line[3], 0);
}

// A debug instruction may have a name or a decoration of its own, which must go with it.
static bool is_dropped(const lowering *state, const uint32_t *words) {
    bool is_about = is(words, SpvOpName) || is(words, SpvOpDecorate);
    return debug_kind(state, is_about ? id_at(state, words, 1)->words : words) != NOT_DEBUG ||
           is(words, SpvOpSource) || is(words, SpvOpSourceContinued) ||
           (is(words, SpvOpExtension) && begins(words, 1, "SPV_KHR_relaxed_extended_instruction"));
}

static void copy(lowering *state, const ls_sources *sources) {
    bool has_names = false;
    ls_spirv_begin(state->out, state->module);
    LS_FOR_EACH_INSTRUCTION (words, state->module) {
        int kind = debug_kind(state, words);
        if (!has_names && !ls_spirv_precedes_names(ls_spirv_opcode(words))) {
            emit_names(state);
            has_names = true;
        }
        if (is(words, SpvOpFunction))
            emit_line(state, id_at(state, words, 2)->description, 7);
        if (kind == DEBUG(Line))
            emit_line(state, words, 5);
        size_t source = is(words, SpvOpString) ? id_at(state, words, 1)->source : 0;
        if (source)
            ls_embed_source(&sources->items[source - 1], words[1], state->out);
        else if (!is_dropped(state, words))
            ls_spirv_put(state->out, words, ls_spirv_length(words));
    }
}

bool ls_lower_debug_info(const ls_shader *module, ls_files *files, ls_debug_info *info,
                         ls_spirv_writer *out, ls_error *error) {
    uint32_t bound = module->words[LS_SPIRV_BOUND_WORD];
    lowering state = {module, out, calloc(bound + 1, sizeof(known_id))};
    if (!state.ids)
        return LS_FAIL_MEMORY(error);
    note_definitions(&state);
    note_descriptions(&state, &info->is_hlsl);
    bool ok = true;
    for (uint32_t id = 1; ok && id < bound && info->sources.count < LS_INCLUDE_COUNT_LIMIT; id++)
        ok = !state.ids[id].is_file ||
             find_text(&state, &state.ids[id], files, &info->sources, error);
    size_t own = state.ids[state.own_file].source;
    info->own = own ? info->sources.items[own - 1].path : NULL;
    if (ok)
        copy(&state, &info->sources);
    free(state.ids);
    return ok && (ls_spirv_end(out) || LS_FAIL_MEMORY(error));
}
