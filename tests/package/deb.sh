#!/usr/bin/env bash
# The .deb names what it needs and has its licence, and its program works where it is unpacked.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -G DEB -B "$work" -D CPACK_DEBIAN_COMPRESSION_TYPE=none
dpkg-deb --extract esker_*.deb unpacked

depends=$(dpkg-deb --field esker_*.deb Depends)
needed=(libc6 libhwy-dev libsqlite3-0 libzstd1)
if [[ -n $(find unpacked -name libesker_render.a) ]]; then needed+=(libepoxy0 libegl1 libgl1-mesa-dri); fi
for package in "${needed[@]}"; do
    [[ ", $depends," =~ ,\ ${package}[\ ,] ]] || fail "$package is not in Depends: $depends"
done

cmp "$root/LICENSE" unpacked/usr/share/doc/esker/copyright
if [[ -f $root/build/wasm/web/index.html ]]; then diff -r "$root/build/wasm/web" unpacked/usr/share/esker/web; fi
if grep -rF -e "$root" -e "$build" --include='*.cmake' --include='*.pc' unpacked; then
    fail "The package points into the checkout."
fi

unpacked/usr/bin/esker bake "$root/tests/everywhere/world.toml" --area 0,0,32,32 -o baked
[[ -s baked/preview.png ]] || fail "The bake has no preview."
