# shellcheck shell=bash
# Installs packages and builds, for ./run, tests/run and CI. Source it with `root` set.
: "${root:?}"

# packages COLUMN TASK...: the tasks' packages, by the names in that column of packages.tsv.
packages() {
    awk -F '\t' -v column="$1" -v tasks=" ${*:2} " \
        'index(tasks, " " $1 " ") && $column != "-" { print $column }' "$root/.ci/packages.tsv"
}

name_packages() {
    {
        echo "Sprat needs these packages:"
        echo "  Debian, Ubuntu: sudo apt-get install $(packages 2 "$@" | xargs)"
        echo "  Fedora:         sudo dnf install $(packages 3 "$@" | xargs)"
        echo "  Homebrew:       brew install $(packages 4 "$@" | xargs)"
    } >&2
}

missing_debian_packages() {
    # shellcheck disable=SC2016,SC2046 # dpkg's own variables, and one argument for each package
    comm -23 <(packages 2 "$@" | sort -u) \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' $(packages 2 "$@") 2>/dev/null |
            sed -n 's/^installed //p' | sort -u)
}

# install_packages TASK...: where that cannot be done, the build finds out whether it matters.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local missing as_root=(env DEBIAN_FRONTEND=noninteractive)
    missing=$(missing_debian_packages "$@" | xargs)
    [[ -n $missing ]] || return 0
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    echo "Installing $missing" >&2
    # One unreachable source fails the update, and the install may work all the same.
    "${as_root[@]}" apt-get -qq update >&2 || true
    # shellcheck disable=SC2086 # one argument for each package
    "${as_root[@]}" apt-get -qq install -y --no-install-recommends -o DPkg::Lock::Timeout=300 \
        $missing >&2 && return 0
    echo "Could not install $missing" >&2
    name_packages "$@"
    packages_were_named=yes
}

# configure FOLDER "TASK..." [CMAKE OPTION...]
configure() {
    local log
    # Homebrew keeps a Lua that is not its newest out of the default paths.
    if command -v brew >/dev/null; then
        PKG_CONFIG_PATH="$(brew --prefix)/opt/lua@5.4/lib/pkgconfig:${PKG_CONFIG_PATH:-}"
        export PKG_CONFIG_PATH
    fi
    log=$(cmake -S "$root" -B "$1" -G Ninja "${@:3}" 2>&1) && return 0
    echo "$log" >&2
    [[ -n ${packages_were_named:-} ]] || name_packages "$2"
    return 1
}

# build_player NAME: brings build/players/NAME up to date. Its packages are those of the task NAME,
# its toolchain is in console/ports/toolchains, and the target `player` puts its files in place.
build_player() {
    local folder=$root/build-$1 log
    [[ -d $root/build/players/$1 ]] ||
        echo "Building the $1 player first. This happens once, and takes a few minutes." >&2
    install_packages build "$1"
    [[ -f $folder/build.ninja ]] ||
        configure "$folder" "build $1" -DSPRAT_PLAYER_FOLDER="$root/build/players/$1" \
            -DCMAKE_TOOLCHAIN_FILE="$root/console/ports/toolchains/$1.cmake" || return 1
    log=$(cmake --build "$folder" --target player 2>&1) || { echo "$log" >&2 && return 1; }
}
