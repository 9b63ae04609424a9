# Compiles shaders/kernels/ at build time, so that the library needs no data files.

# Makes spirv/NAME.inc, the words of one shader as a C initialiser, for `target` to include. Further
# arguments are macros. The path is relative, so that the debug information names no build folder.
function(lockstep_embed target name source)
    set(output ${PROJECT_BINARY_DIR}/embedded/spirv/${name}.inc)
    file(GLOB headers ${PROJECT_SOURCE_DIR}/shaders/kernels/*.glsl)
    list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE macros)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${GLSLC} --target-env=vulkan1.3 -g -Werror -mfmt=c ${macros}
                shaders/kernels/${source} -o ${output}
        DEPENDS ${PROJECT_SOURCE_DIR}/shaders/kernels/${source} ${headers}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMENT "Compiling the kernel ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

function(lockstep_embed_kernels target)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/embedded/spirv)
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
    lockstep_embed(${target} copy copy.comp)
    lockstep_embed(${target} daxpy daxpy.comp)
    foreach(type f32 f64 i32 u32 i64)
        string(TOUPPER ${type} macro)
        lockstep_embed(${target} reduce_${type} reduce.comp ${macro})
    endforeach()
    foreach(bytes 4 8)
        math(EXPR pack "16 / ${bytes}")
        lockstep_embed(${target} transpose_${bytes} transpose.comp ELEMENT_BYTES=${bytes} PACK_SIZE=1)
        lockstep_embed(${target} transpose_${bytes}_packed transpose.comp
                       ELEMENT_BYTES=${bytes} PACK_SIZE=${pack})
    endforeach()
endfunction()

# Makes spirv/opcodes.inc and its like: tables of the names in SPIR-V's own header, for refusals.
function(lockstep_list_spirv_names)
    lockstep_list_names(opcodes "" Op)
    lockstep_list_names(capabilities Capability "")
    lockstep_list_names(storage_classes StorageClass "")
    lockstep_list_names(execution_models ExecutionModel "")
endfunction()

# Each enumerator is Spv, the prefix that is dropped, the one that is kept, and the rest.
function(lockstep_list_names name dropped kept)
    file(STRINGS ${SPIRV_INCLUDE_DIR}/spirv/unified1/spirv.h rows
         REGEX "^ +Spv${dropped}${kept}[A-Z][A-Za-z0-9]* = [0-9]+,")
    list(TRANSFORM rows REPLACE " +Spv${dropped}([A-Za-z0-9]+) = ([0-9]+),.*" "{\\2, \"\\1\"},")
    list(JOIN rows "\n" table)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/spirv/${name}.inc CONTENT "${table}\n")
endfunction()
