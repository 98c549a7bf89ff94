# shellcheck shell=bash
# Shared by the scripts: moves to the repository's root, and installs what is missing.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$(nproc)}
export CMAKE_BUILD_PARALLEL_LEVEL CTEST_PARALLEL_LEVEL

# Installs those of the given Debian packages that are not there.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here, so these are taken to be installed: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing missing packages with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Debian keeps Dear ImGui's back ends under /usr/share/doc, which slim systems tell dpkg to leave out.
need_imgui_backends() {
    local folder=/usr/share/doc/libimgui-dev as_root=()
    [[ ! -f $folder/examples/backends/imgui_impl_glfw.cpp ]] && command -v apt-get >/dev/null || return 0
    echo "Reinstalling libimgui-dev with $folder, which holds sources that the editor needs" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --reinstall -o "Dpkg::Options::=--path-include=$folder/*" \
        libimgui-dev >/dev/null
}

# What the libraries and the program are built with, and any further packages.
need_build_packages() {
    need_packages g++ cmake ninja-build ccache \
        libhwy-dev libtomlplusplus-dev libfmt-dev libxxhash-dev libmd-dev \
        libcli11-dev nlohmann-json3-dev libfast-float-dev \
        zlib1g-dev libpng-dev libjpeg-dev libtiff-dev libopenexr-dev libstb-dev libassimp-dev libembree-dev \
        pkg-config libsqlite3-dev libpq-dev libzstd-dev libprotozero-dev libbullet-dev librecast-dev liblua5.4-dev \
        libboost1.81-dev libssl-dev \
        libepoxy-dev libegl1 libgles2 libgl1 libgl1-mesa-dri libglm-dev libtinygltf-dev libglfw3-dev libimgui-dev "$@"
    need_imgui_backends
}

# What the windows preset is built with, and any further packages.
need_windows_packages() {
    need_packages cmake ninja-build ccache g++-mingw-w64-x86-64-posix \
        libhwy-dev libtomlplusplus-dev libfmt-dev libxxhash-dev "$@"
}

# Installs what package-lock.json names into build/node, and links it to where node and tsc look for it.
need_node_packages() {
    command -v npm >/dev/null || need_packages npm
    if ! cmp -s package-lock.json build/node/installed.json; then
        mkdir -p build/node
        cp package.json package-lock.json build/node
        npm ci --loglevel=error --prefix build/node --ignore-scripts >/dev/null || return
        cp package-lock.json build/node/installed.json
    fi
    [[ -d node_modules ]] || ln -sfn build/node/node_modules node_modules
}
