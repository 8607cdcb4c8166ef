# shellcheck shell=bash
# The Debian packages that each command or part needs. PACKAGE=PROGRAM is also met by that program on the PATH.

packages_for() {
    local compiler=(gcc libc6-dev cmake=cmake ninja-build=ninja)
    local model=("${compiler[@]}" gfortran libopenmpi-dev openmpi-bin libjansson-dev)
    local tests=(libcmocka-dev python3 g++ make pkgconf=pkg-config git=git)
    local suite=("${model[@]}" "${tests[@]}" libpapi-dev libhwloc-dev libdw-dev libsimdjson-dev libsimgrid-dev
        python3-jsonschema strace locales man-db groff-base chromium=chromium chromium-sandbox=chromium)
    local clang=(clang libclang-rt-dev libomp-dev llvm)
    local hosts=("${suite[@]}" iproute2 util-linux mount procps)
    case $1 in
    demo) echo "${model[@]}" ;;
    install)
        echo "${compiler[@]}" gfortran libopenmpi-dev=mpicc openmpi-bin=mpiexec pkgconf=pkg-config \
            libjansson-dev libpapi-dev libhwloc-dev libdw-dev g++ libsimdjson-dev
        ;;
    bench) echo "${model[@]}" "${tests[@]}" libsimdjson-dev libhwloc-dev valgrind ;;
    quick | asan | static) echo "${suite[@]}" ;;
    lint) echo "${suite[@]}" libomp-dev clang-format clang-tidy shellcheck flake8 nodejs=node npm=npm ;;
    tsan | fuzz | clang) echo "${suite[@]}" "${clang[@]}" ;;
    bare) echo "${compiler[@]}" "${tests[@]}" ;;
    mpich) echo "${suite[@]}" libmpich-dev mpich ;;
    openmpi5 | mpich5 | glibc228 | hosts) echo "${hosts[@]}" ;;
    impi) echo "${hosts[@]}" libmpich-dev ;;
    slurm) echo "${hosts[@]}" libpmix-dev liblz4-1 libnuma1 libpam0g libreadline8 ;;
    firefox) echo "${compiler[@]}" "${tests[@]}" libjansson-dev firefox-esr=firefox-esr ;;
    kokkos) echo "${model[@]}" "${tests[@]}" libtrilinos-kokkos-dev ;;
    flang) echo "${suite[@]}" flang-19 ;;
    aarch64) echo "${compiler[@]}" "${tests[@]}" g++-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    esac
}

is_installed() {
    if [[ $1 == *=* ]] && command -v "${1#*=}" >/dev/null; then
        return 0
    fi
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "${1%=*}" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Installs what the named commands or parts lack.
install_for() {
    local name package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        say "this is not Debian, so nothing is installed; docs/installing.md lists what is needed"
        return
    fi
    for package in $(for name; do packages_for "$name"; done | tr ' ' '\n' | sort -u); do
        is_installed "$package" || missing+=("${package%=*}")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0

    if [[ $(id -u) -ne 0 ]]; then
        as_root=(sudo)
        if ! command -v sudo >/dev/null || ! sudo true; then
            fail "packages are missing, and installing them needs root or sudo. As root, run:
    apt-get update && apt-get install --no-install-recommends ${missing[*]}"
        fi
    fi
    say "installing Debian packages: ${missing[*]}"
    # One unreachable source fails the update, though the packages may well be had.
    quietly "${as_root[@]}" apt-get update || true
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# unpack_packages FOLDER ARCHITECTURE PACKAGE... unpacks Debian's packages there. The system gains no architecture,
# user or service by it.
unpack_packages() (
    [[ ! -d $1/usr ]] || return 0
    mkdir -p "$1/lists/partial"
    cd "$1" || exit
    say "unpacking Debian's $2 packages in $1: ${*:3}"
    local apt=(apt-get -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "Dir::State::lists=$PWD/lists"
        -o Dir::State::status=/dev/null -o "Dir::Cache=$PWD")
    quietly "${apt[@]}" update || true
    quietly "${apt[@]}" download "${@:3}"
    for archive in ./*.deb; do
        dpkg-deb --extract "$archive" .
    done
)
