// The SPIR-V of shaders/kernels/, which tools/cmake/embed.cmake compiles.
#pragma once

#include "base/number.h"
#include "gpu/unstable.h"

extern const ls_embedded_shader ls_copy_shader, ls_daxpy_shader;
enum { LS_REDUCE_TYPE_COUNT = LS_I64 + 1 };
extern const ls_embedded_shader ls_reduce_shaders[LS_REDUCE_TYPE_COUNT];
extern const ls_embedded_shader ls_transpose_shaders[2][2]; // [8-byte elements][packed]
