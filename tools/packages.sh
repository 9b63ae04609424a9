#!/usr/bin/env bash
# Shared by tools/start, tools/test and tools/lint: the packages that they need, and the build.
# shellcheck disable=SC2034  # the lists are for the scripts that source this one

# A Vulkan SDK brings its own copy of these two lists.
shader_packages=(glslc libshaderc-dev glslang-dev spirv-tools spirv-headers libspirv-cross-c-shared-dev)
vulkan_packages=(libvulkan-dev vulkan-validationlayers)

common_packages=(gcc g++ libc6-dev cmake ninja-build pkg-config libcglm-dev libdraco-dev libstb-dev
    libyaml-dev libjansson-dev libcsv-dev libutf8proc-dev libmeshoptimizer-dev libzip-dev
    libexif-dev libpng-dev)
simulator_packages=("${common_packages[@]}" "${shader_packages[@]}")
build_packages=("${common_packages[@]}" libvulkan1 mesa-vulkan-drivers libglfw3-dev libimgui-dev)
if [[ ! -d ${VULKAN_SDK:-} ]]; then
    build_packages+=("${shader_packages[@]}" "${vulkan_packages[@]}")
fi
test_packages=(xvfb xdotool weston procps dpkg-dev file mandoc zsh fish
    libassimp-dev libcmocka-dev libopenblas-dev python3-pytest python3-numpy python3-pil python3-yaml)
lint_packages=(clang-format clang-tidy shellcheck python3-flake8 python3-mypy eslint node-typescript)

# Debian's Chromium tests the pages, and carries SwiftShader, a second driver to test on.
# Ubuntu has no such package.
if grep -qs '^ID=debian' /etc/os-release; then
    test_packages+=(chromium)
fi

cores() {
    getconf _NPROCESSORS_ONLN
}

least_cmake=3.21
releases="Debian 12, Ubuntu 24.04 with its universe packages, and later releases have what it needs."

# Ends the script if apt lacks one of these packages, or has too old a version.
require_offered() {
    [[ -n $(apt-cache madison dpkg) ]] || return 0 # with no lists at all, age is not the trouble
    local package version least lacking=() offers
    offers=$(LC_ALL=C apt-cache policy "$@")
    for package in "$@"; do
        version=$(grep -Fx -A 2 "$package:" <<<"$offers" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p') || true
        case $package in
        cmake) least=$least_cmake ;;
        libvulkan-dev) least=1.3 ;;
        *) least=0 ;;
        esac
        if [[ -z $version ]]; then
            lacking+=("$package")
        elif dpkg --compare-versions "$version" lt "$least"; then
            lacking+=("$package $least (it has $version)")
        fi
    done
    ((${#lacking[@]})) || return 0
    {
        echo "This system is too old for Lockstep, so nothing was installed. It lacks:"
        printf '    %s\n' "${lacking[@]}"
        echo "$releases"
    } >&2
    exit 1
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install your system's names for:"
        echo "$*" | fold -s -w 96 | sed 's/^/    /'
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if ! dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    # One unreachable source fails the update, yet the others may hold all that we need.
    "${apt[@]}" update || true
    require_offered "$@"
    echo "Installing: ${missing[*]}"
    if ! "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}

# Debian 12's GLFW is for X11 or for Wayland, and the two cannot be installed together, so the test
# of Wayland gets its own copy. Without one, that test is skipped.
unpack_wayland_glfw() {
    local folder=build/glfw-wayland
    if [[ ! -d $folder/usr ]] && command -v apt-get >/dev/null; then
        mkdir -p $folder
        (cd $folder && apt-get -qq download libglfw3-wayland && dpkg -x ./*.deb .) 2>/dev/null || true
    fi
}

# Configures build/ with any further options, and builds it.
build() {
    local version
    version=$(cmake --version | sed -n '1s/.* //p')
    if ! printf '%s\n' $least_cmake "$version" | sort -CV; then # it could not even read the presets
        echo "Lockstep needs CMake $least_cmake, and this is $version. $releases" >&2
        exit 1
    fi
    cmake --preset release --log-level=WARNING "$@" >/dev/null
    cmake --build --preset release
}
