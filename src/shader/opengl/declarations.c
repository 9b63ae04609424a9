// Vulkan wants every uniform in a block, every resource at a binding and every varying at a
// location. This prints a shader's declarations with those supplied.
#include "shader/opengl/translator.h"

uint32_t gl_binding(const gl_translator *t, uint32_t number) {
    return 100 * (uint32_t)(t->stage - LS_STAGE_VERTEX) + number;
}

static const char *binding_layout(gl_translator *t) {
    return gl_format(t, "layout(set = %d, binding = %u)", GL_SET,
                     gl_binding(t, GL_FIRST_BINDING + t->binding_count++));
}

static void count_name(gl_translator *t, size_t at) {
    if (++t->name_count > LS_NAME_LIMIT)
        gl_refuse(t, at, "use arrays", "more uniforms, inputs and outputs than the limit of %d",
                  LS_NAME_LIMIT);
}

static bool is_used(const gl_translator *t, size_t name) {
    return gl_find(t, (gl_span){name + 1, t->tokens.count}, gl_at(t, name)->is) < t->tokens.count;
}

static void print_initialiser(gl_translator *t, const gl_uniform *uniform) {
    gl_declarator declarator = uniform->declarator;
    gl_print(t, uniform->type);
    gl_print_text(t, declarator.name,
                  gl_format(t, GL_INITIAL "%s",
                            gl_spell(t, (gl_span){declarator.name, declarator.name + 1})));
    gl_print(t, (gl_span){declarator.name + 1, declarator.end});
    gl_print_text(t, declarator.end, ";");
}

void gl_print_waiting_uniforms(gl_translator *t) {
    if (!t->waiting.count)
        return;
    size_t first = t->waiting.items->declarator.name;
    if (t->block_count == GL_BLOCK_LIMIT)
        gl_refuse(t, first, "declare them together, above the functions",
                  "loose uniforms come in more groups than the limit of %d", GL_BLOCK_LIMIT);
    gl_print_text(t, first,
                  gl_format(t, "layout(std140, set = %d, binding = %u) uniform %s%u {", GL_SET,
                            gl_binding(t, t->block_count), GL_BLOCK_NAME, t->block_count));
    t->block_count++;
    const gl_uniform *end = t->waiting.items + t->waiting.count;
    for (const gl_uniform *uniform = t->waiting.items; uniform < end; uniform++) {
        gl_print(t, uniform->type);
        gl_print(t, (gl_span){uniform->declarator.name, uniform->declarator.equals});
        gl_print_text(t, uniform->declarator.equals, ";");
    }
    gl_print_text(t, end[-1].declarator.equals, "};");
    for (const gl_uniform *uniform = t->waiting.items; uniform < end; uniform++)
        if (uniform->declarator.equals < uniform->declarator.end)
            print_initialiser(t, uniform);
    t->waiting.count = 0;
}

// A block comes as late as it can, so that the structs and constants that it needs are above it.
static bool needs_waiting_uniform(const gl_translator *t, const gl_item *item) {
    for (size_t i = 0; !gl_is(t, item->type, "struct") && i < t->waiting.count; i++)
        if (gl_find(t, (gl_span){item->first, item->end},
                    gl_at(t, t->waiting.items[i].declarator.name)->is) < item->end)
            return true;
    return false;
}

static void refuse_nested_samplers(gl_translator *t, size_t type) {
    for (size_t i = 0; i < t->struct_samplers.count; i++)
        if (gl_same(t, t->struct_samplers.items[i].owner, type))
            gl_refuse(t, type, "declare its samplers as uniforms of their own",
                      "a struct that holds a sampler can only be a uniform by itself: not in an "
                      "array, a struct or a function");
}

// Vulkan's structs cannot hold samplers, so each becomes a uniform of its own.
static void print_struct(gl_translator *t, const gl_item *item) {
    size_t name = item->type + 1, end = gl_at(t, name + 1)->partner;
    bool is_empty = true;
    for (size_t first = name + 2, last; first < end; first = last + 1) {
        size_t type = first + gl_is(t, first, "lowp mediump highp");
        last = gl_find(t, (gl_span){first, end}, ls_first_token(";"));
        refuse_nested_samplers(t, type);
        if (!gl_is_opaque_type(t, type)) {
            is_empty = false;
            continue;
        }
        for (gl_declarator each = {0}; gl_next_declarator(t, type + 1, &each);) {
            count_name(t, each.name);
            GL_PUSH(t, &t->struct_samplers, (gl_member){name, type, each});
        }
        for (size_t at = first; at <= last && at < end; at++)
            gl_at(t, at)->is_left_out = true;
    }
    if (is_empty && name + 2 < end) {
        GL_PUSH(t, &t->emptied_structs, name);
        return;
    }
    gl_print(t, (gl_span){item->type, item->has_storage ? end + 1 : item->end});
    gl_print_text(t, end, item->has_storage ? ";" : "");
}

static void print_samplers_of(gl_translator *t, gl_span type, gl_declarator uniform) {
    if (type.end > type.first + 1 || uniform.end > uniform.name + 1)
        refuse_nested_samplers(t, type.first);
    for (size_t i = 0; i < t->struct_samplers.count; i++) {
        gl_member member = t->struct_samplers.items[i];
        if (!gl_same(t, member.owner, type.first))
            continue;
        count_name(t, uniform.name);
        gl_print_text(
            t, uniform.name,
            gl_format(t, "%s uniform %s %s" GL_MARK "%s;", binding_layout(t),
                      gl_spell(t, (gl_span){member.type, member.type + 1}),
                      gl_spell(t, (gl_span){uniform.name, uniform.name + 1}),
                      gl_spell(t, (gl_span){member.declarator.name, member.declarator.end})));
        member.owner = uniform.name;
        GL_PUSH(t, &t->uniform_samplers, member);
    }
}

static void gather_uniforms(gl_translator *t, const gl_item *item) {
    gl_span type = {item->type, item->names};
    if (gl_is(t, item->type, "struct")) {
        if (!gl_is(t, item->type + 2, "{"))
            gl_refuse(t, item->type, "write one after `struct`", "this struct needs a name");
        print_struct(t, item);
        type = (gl_span){item->type + 1, item->type + 2};
    }
    bool is_empty = false;
    for (size_t i = 0; i < t->emptied_structs.count; i++)
        is_empty |= gl_same(t, t->emptied_structs.items[i], type.first);
    for (gl_declarator each = {0}; gl_next_declarator(t, item->names, &each);) {
        count_name(t, each.name);
        print_samplers_of(t, type, each);
        if (!is_empty)
            GL_PUSH(t, &t->waiting, (gl_uniform){type, each});
    }
}

static const char *location_layout(gl_translator *t, const gl_item *item, size_t name) {
    bool is_output = gl_is_output(t, item);
    // OpenGL lets a stage declare an input that nothing writes, so long as it is not read.
    if (!is_output && t->stage != LS_STAGE_VERTEX && gl_at(t, name)->is.kind == LS_TOKEN_WORD &&
        gl_is(t, gl_is(t, name + 1, "[") ? gl_skip(t, name + 1) : name + 1, ", ;") &&
        !is_used(t, name))
        return NULL;
    gl_span whole = {item->first, item->end};
    if (gl_find(t, whole, ls_first_token("location")) < item->end)
        return "";
    uint32_t *count = is_output ? &t->output_count : &t->input_count;
    if (*count == GL_VARYING_LIMIT)
        gl_refuse(t, name, "pack them into vectors", "more inputs or outputs than the limit of %d",
                  GL_VARYING_LIMIT);
    uint32_t number = (*count)++;
    bool is_target = is_output && t->stage == LS_STAGE_FRAGMENT;
    return gl_format(t, "layout(location = %u)",
                     is_target ? number : GL_FIRST_LOCATION + GL_LOCATION_STEP * number);
}

// `in vec3 a, b;` becomes two declarations, since each needs a number of its own.
static void print_numbered(gl_translator *t, const gl_item *item, bool is_varying) {
    for (gl_declarator each = {0}; gl_next_declarator(t, item->names, &each);) {
        count_name(t, each.name);
        const char *layout = is_varying ? location_layout(t, item, each.name) : binding_layout(t);
        if (!layout)
            continue;
        gl_print_text(t, item->first, layout);
        gl_print(t, (gl_span){item->first, item->names});
        gl_print(t, (gl_span){each.name, each.end});
        gl_print_text(t, each.end, ";");
    }
}

void gl_print_item(gl_translator *t, const gl_item *item) {
    if (gl_is_loose_uniform(t, item)) {
        gather_uniforms(t, item);
        return;
    }
    if (needs_waiting_uniform(t, item))
        gl_print_waiting_uniforms(t);
    for (size_t at = item->first; item->body && at < item->end; at++)
        if (gl_at(t, at + 1)->is.kind == LS_TOKEN_WORD)
            refuse_nested_samplers(t, at);
    if (gl_is_varying(t, item) || gl_lacks_binding(t, item))
        print_numbered(t, item, gl_is_varying(t, item));
    else if (item->type == item->first && gl_is(t, item->type, "struct") &&
             gl_is(t, item->type + 2, "{"))
        print_struct(t, item);
    else
        gl_print(t, (gl_span){item->first, item->end});
}
