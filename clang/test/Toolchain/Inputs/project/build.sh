# Builds a copy of this project with $CC and $CFLAGS, and runs it.
# Usage: build.sh cmake|meson|autoconf <new folder>
set -e
cp -r "$(dirname "$0")" "$2"
cd "$2"
case $1 in
cmake) cmake -G Ninja -B out && ninja -C out -v && out/program ;;
meson) meson setup out && ninja -C out -v && out/program ;;
autoconf) autoconf && ./configure && make && ./program ;;
esac
