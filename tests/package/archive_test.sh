#!/usr/bin/env bash
# Unpacks the archive given outside the checkout and, with an empty environment, animates a picture.
# Then it builds the C example through pkg-config, and the SDL ones through find_package.
set -euo pipefail
archive=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
mkdir "$scratch/moved"
cd "$scratch"
tar -xzf "$archive" --strip-components 1 -C moved
examples=moved/share/rigwright/examples

fail() {
  echo "archive test: $1" >&2
  exit 1
}

for file in web/index.html web/learn/index.html ../doc/rigwright/licences/libhwy; do
  [ -e "moved/share/rigwright/$file" ] || fail "it lacks $file"
done
strays=$(env -i ldd moved/bin/rigwright moved/lib/librigwright.so | grep '=>' |
  grep -v -e "$scratch/moved" -E -e '^\s*lib(c|m|dl|rt|pthread)\.so' || true)
[ -z "$strays" ] || fail "it needs libraries that it does not hold: $strays"
for file in bin/rigwright lib/librigwright.so; do
  searched=$("$(gcc -print-prog-name=readelf)" -d "moved/$file" | sed -n 's/.*PATH).*\[\(.*\)\]/\1/p')
  [[ $searched == '$ORIGIN/'* && $searched != *:* ]] || fail "$file looks for libraries in $searched"
done

env -i moved/bin/rigwright animate "$examples/art/fox.png" --size 96 -o out >/dev/null
for file in fox.gif fox.rig fox.glb; do [ -s "out/$file" ] || fail "animate wrote no $file"; done

read -ra flags < <(PKG_CONFIG_PATH=$scratch/moved/lib/pkgconfig pkg-config --cflags --libs rigwright)
gcc -std=c99 -Wall -Wextra -pedantic -Werror "$examples/c/play.c" "${flags[@]}" -o play
env -i ./play out/fox.rig attack | grep ': strike$' >/dev/null || fail "the C example saw no strike"

CXX=g++ cmake -S "$examples/sdl" -B sdl -G Ninja -DCMAKE_PREFIX_PATH="$scratch/moved;$2" >/dev/null
cmake --build sdl >/dev/null
# SDL turns the signal into a request to quit, so a program that is still running ends with 0.
env -i SDL_VIDEO_DRIVER=dummy timeout --preserve-status 2 sdl/follow out/fox.rig ||
  fail "the SDL example did not run"

CXX=g++ cmake -S "$examples/crowd" -B crowd -G Ninja -DCMAKE_PREFIX_PATH="$scratch/moved;$2" >/dev/null
cmake --build crowd >/dev/null
for skinner in gpu cpu; do
  env -i SDL_VIDEO_DRIVER=offscreen VK_DRIVER_FILES="$3" MESA_SHADER_CACHE_DISABLE=true \
    crowd/crowd out/fox.rig 20 $skinner $skinner.bmp || fail "the crowd example did not run on the $skinner"
done
# A picture's rows run upwards, so its first 600 are the field, without the times above it.
field() { tail -c $((1280 * 720 * 4)) "$1" | od -An -v -tu1 -w4 -N $((1280 * 600 * 4)); }
paste <(field gpu.bmp) <(field cpu.bmp) | awk '
  { foxes += $2 < 150; for (i = 1; i <= 4; i++) apart += ($i - $(i + 4)) ^ 2 > 16 ^ 2 }
  END { exit !(foxes > 50000 && apart < foxes / 200) }' ||
  fail "the crowd example draws no foxes, or draws them otherwise when the GPU skins them"

source moved/share/bash-completion/completions/rigwright
COMP_WORDS=(rigwright render --backg) COMP_CWORD=2
_rigwright
[ "${COMPREPLY[*]}" = --background ] || fail "bash completes --backg as ${COMPREPLY[*]}"
echo "The archive works from another folder."
