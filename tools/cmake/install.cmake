# What `cmake --install` gives. No file names the prefix, so an installation can be moved.
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# Sets `result` to the way between two folders, each absolute or within the prefix.
function(lockstep_way result from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH way ${from} ${to})
    set(${result} ${way} PARENT_SCOPE)
endfunction()

function(lockstep_install_library)
    install(TARGETS lockstep_library EXPORT lockstep-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY include/lockstep TYPE INCLUDE)

    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/lockstep)
    install(EXPORT lockstep-targets NAMESPACE lockstep:: DESTINATION ${package})
    install(FILES ${PROJECT_BINARY_DIR}/lockstep-config.cmake
                  ${PROJECT_BINARY_DIR}/lockstep-config-version.cmake DESTINATION ${package})

    lockstep_way(to_headers ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_INCLUDEDIR})
    set(unusual_folders ${LOCKSTEP_SHADER_TOOLS_LIBRARY_DIRS})
    list(REMOVE_ITEM unusual_folders ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
    list(TRANSFORM unusual_folders PREPEND -Wl,-rpath,)
    string(JOIN " " shader_libraries ${unusual_folders} ${LOCKSTEP_SHADER_TOOLS_LDFLAGS})
    configure_file(tools/cmake/lockstep.pc.in install/lockstep.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/install/lockstep.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Installs a link in the manual's folder to another folder of the installation.
function(lockstep_install_link name target)
    set(link ${PROJECT_BINARY_DIR}/install/${name})
    cmake_path(GET link PARENT_PATH scratch)
    cmake_path(APPEND CMAKE_INSTALL_DOCDIR ${name} OUTPUT_VARIABLE installed)
    cmake_path(GET installed PARENT_PATH folder)
    lockstep_way(way ${folder} ${target})
    file(MAKE_DIRECTORY ${scratch})
    file(CREATE_LINK ${way} ${link} SYMBOLIC)
    install(FILES ${link} DESTINATION ${folder})
endfunction()

function(lockstep_install_program)
    # Libraries from outside the system's folders, such as a Vulkan SDK's, must still be found.
    set_target_properties(lockstep PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS lockstep)

    # The program looks here, whatever CMAKE_INSTALL_DATADIR says.
    cmake_path(SET data NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/lockstep)
    install(DIRECTORY assets shaders DESTINATION ${data}
            REGEX "/(\\.[^/]*|tsconfig\\.json|[^/]*\\.d\\.ts)$" EXCLUDE) # the linters' files

    # The links keep the manual's own links as good as they are in a checkout.
    install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
    install(DIRECTORY docs TYPE DOC)
    lockstep_install_link(assets ${data}/assets)
    lockstep_install_link(shaders ${data}/shaders)
    lockstep_install_link(include/lockstep ${CMAKE_INSTALL_INCLUDEDIR}/lockstep)
endfunction()

# Fills in a template of tools/describe from the program's tables, and installs it as `path`.
function(lockstep_install_described template path)
    set(source ${PROJECT_SOURCE_DIR}/tools/describe/${template}.in)
    set(output ${PROJECT_BINARY_DIR}/install/${template})
    file(GLOB_RECURSE built_in CONFIGURE_DEPENDS assets/*.yaml assets/handout.md)
    add_custom_command(OUTPUT ${output} COMMAND lockstep_describe ${source} ${output}
                       DEPENDS lockstep_describe ${source} ${built_in} VERBATIM)
    add_custom_target(describe_${template} ALL DEPENDS ${output})
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path FILENAME name)
    install(FILES ${output} DESTINATION ${folder} RENAME ${name})
endfunction()

function(lockstep_install_descriptions)
    file(GLOB sources CONFIGURE_DEPENDS tools/describe/*.c)
    add_executable(lockstep_describe ${sources})
    target_link_libraries(lockstep_describe PRIVATE lockstep_commands)
    lockstep_warn(lockstep_describe)

    set(share ${CMAKE_INSTALL_DATADIR})
    lockstep_install_described(lockstep.1 ${CMAKE_INSTALL_MANDIR}/man1/lockstep.1)
    lockstep_install_described(lockstep.bash ${share}/bash-completion/completions/lockstep)
    lockstep_install_described(lockstep.zsh ${share}/zsh/site-functions/_lockstep)
    lockstep_install_described(lockstep.fish ${share}/fish/vendor_completions.d/lockstep.fish)
endfunction()

lockstep_install_library()
if(LOCKSTEP_PROGRAM)
    lockstep_install_program()
    lockstep_install_descriptions()
endif()
