# Sourced by the other scripts: finds the checkout, and sees to the system packages they need.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*"; exit 1; }
has() { command -v "$1" >/dev/null; }
has_library() { [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) == *"$1"* ]]; }

# Whether this system has what a Debian package provides, from whatever source.
provided() {
    case $1 in
        gcc) has cc ;;
        libc6-dev) echo '#include <stdio.h>' | cc -E - >/dev/null 2>&1 ;;
        ca-certificates) [[ -e /etc/ssl/certs/ca-certificates.crt || ! -e /etc/debian_version ]] ;;
        libasound2-dev) pkg-config --exists alsa 2>/dev/null ;;
        libasound2-plugins) compgen -G '/usr/lib*/alsa-lib/*pulse*' >/dev/null ||
            compgen -G '/usr/lib/*/alsa-lib/*pulse*' >/dev/null ;;
        libgl1) has_library libGL.so.1 ;;
        libgl1-mesa-dri) has_library libGLX_mesa || has_library libGLX_nvidia ;;
        libx11-6) has_library libX11.so.6 ;;
        libxi6) has_library libXi.so.6 ;;
        libxkbcommon0) has_library libxkbcommon.so.0 ;;
        tzdata) [[ -e /usr/share/zoneinfo/Asia/Tokyo ]] ;;
        xvfb) has Xvfb ;;
        x11-xkb-utils) has setxkbmap ;;
        x11-xserver-utils) has xrandr ;;
        x11-utils) has xwininfo ;;
        jackd2) has jackd && has jack_rec ;;
        glslang-tools) has glslangValidator ;;
        liblo-tools) has oscsend ;;
        pulseaudio-utils) has parec ;;
        gcc-mingw-w64-x86-64-win32) has x86_64-w64-mingw32-gcc ;;
        xwayland) has Xwayland ;;
        wine64) has wine ;;
        nodejs) has node ;;
        python3-venv) python3 -c "import ensurepip" 2>/dev/null ;;
        debootstrap) PATH=$PATH:/sbin:/usr/sbin has debootstrap ;;
        *) has "$1" ;;
    esac
}

# Installs what is missing on Debian and Ubuntu, and names it elsewhere.
need() {
    local package missing=() as_root=()
    for package; do
        provided "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    has apt-get || fail "install this system's counterparts of these Debian packages: ${missing[*]}"
    if ((EUID != 0)); then
        has sudo || fail "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing missing system packages with apt-get: ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    # One dead source among several should not stop an install that the others can serve.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
        fail "apt-get could not install: ${missing[*]}"
}

# Leaves one in $HAUSGEIST: the caller's, or else a development build.
find_an_executable() {
    [[ -z $HAUSGEIST ]] || return 0
    need "${to_build[@]}"
    cargo build --locked
    export HAUSGEIST=$target/debug/hausgeist
}

# cargo_for TRIPLE PANIC_RUNTIME COMMAND [ARGUMENTS]: runs cargo for another target, which it fetches.
cargo_for() {
    local triple=$1 panic=$2 source=${RUST_SOURCE:-$target/rust-src/lib/rustlib/src/rust/library}
    local cargo=(cargo "$3" --locked --target "$triple")
    if [[ -d $(rustc --print sysroot)/lib/rustlib/$triple ]] ||
        { [[ ! -d $source ]] && rustup target add "$triple" 2>/dev/null; }; then
        "${cargo[@]}" "${@:4}"
        return
    fi
    # With no ready-made standard library, one is built from source. This leans on cargo internals.
    if [[ ! -d $source ]]; then
        has micromamba || fail "rustup cannot add $triple. Set RUST_SOURCE to rust-src's library folder."
        say "rustup cannot add $triple; fetching the standard library's source from conda-forge."
        micromamba create -q -y --no-deps -p "$target/rust-src" -c conda-forge \
            "rust-src=$(rustc --version | cut -d' ' -f2)" >&2
    fi
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source "${cargo[@]}" "-Zbuild-std=std,$panic" "${@:4}"
}

WEB=wasm32-unknown-unknown
# cargo_for_web COMMAND [ARGUMENTS]
cargo_for_web() {
    # Panic messages name source files, and should not name the builder's folders.
    local flags=(-Ctarget-feature=+simd128 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
        "--remap-path-prefix=$target=target")
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        cargo_for $WEB panic_abort "$1" --target-dir "$target/web" "${@:2}"
}

has cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
has cargo || fail "there is no Rust toolchain. Install one from https://rustup.rs"

# macOS and Windows bring their own sound, OpenGL and linker.
to_build=() to_show=()
if [[ $OSTYPE == linux* ]]; then
    to_build=(gcc libc6-dev ca-certificates pkg-config libasound2-dev)
    to_show=(libgl1 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0)
fi
