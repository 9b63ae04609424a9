#include "kernels/shaders.h"

static const uint32_t copy[] =
#include "spirv/copy.inc"
    ;
static const uint32_t daxpy[] =
#include "spirv/daxpy.inc"
    ;
static const uint32_t reduce_f32[] =
#include "spirv/reduce_f32.inc"
    ;
static const uint32_t reduce_f64[] =
#include "spirv/reduce_f64.inc"
    ;
static const uint32_t reduce_i32[] =
#include "spirv/reduce_i32.inc"
    ;
static const uint32_t reduce_u32[] =
#include "spirv/reduce_u32.inc"
    ;
static const uint32_t reduce_i64[] =
#include "spirv/reduce_i64.inc"
    ;
static const uint32_t transpose_4[] =
#include "spirv/transpose_4.inc"
    ;
static const uint32_t transpose_4_packed[] =
#include "spirv/transpose_4_packed.inc"
    ;
static const uint32_t transpose_8[] =
#include "spirv/transpose_8.inc"
    ;
static const uint32_t transpose_8_packed[] =
#include "spirv/transpose_8_packed.inc"
    ;

#define EMBED(file, words)                                                                         \
    { "shaders/kernels/" file, words, LS_COUNT(words) }

const ls_embedded_shader ls_copy_shader = EMBED("copy.comp", copy);
const ls_embedded_shader ls_daxpy_shader = EMBED("daxpy.comp", daxpy);

const ls_embedded_shader ls_reduce_shaders[LS_REDUCE_TYPE_COUNT] = {
    [LS_F32] = EMBED("reduce.comp", reduce_f32), [LS_F64] = EMBED("reduce.comp", reduce_f64),
    [LS_I32] = EMBED("reduce.comp", reduce_i32), [LS_U32] = EMBED("reduce.comp", reduce_u32),
    [LS_I64] = EMBED("reduce.comp", reduce_i64),
};

const ls_embedded_shader ls_transpose_shaders[2][2] = {
    {EMBED("transpose.comp", transpose_4), EMBED("transpose.comp", transpose_4_packed)},
    {EMBED("transpose.comp", transpose_8), EMBED("transpose.comp", transpose_8_packed)},
};
