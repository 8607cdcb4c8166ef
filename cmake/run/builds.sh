# shellcheck shell=bash
# The builds of ./run. The main one is in build/, and each other one in build/other/NAME.

# The other builds are there to be checked, not timed, so they are compiled as quickly as can be.
# Without its optimiser, gfortran takes the bounds of allocatable arrays for uninitialised.
unoptimised=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-g1 -DCMAKE_Fortran_FLAGS_DEBUG=-Wno-maybe-uninitialized)
fuzz_seconds=5
confined=() # a command for ctest to run under

# configure FOLDER MPI [OPTION...]
# Debian's plain mpicc belongs to whichever MPI was installed last, so the wrappers are named in full.
# With the MPI `other`, CMake takes the one on the PATH, unless the options choose.
configure() {
    local folder=$1 mpi=$2 options=("${@:3}")
    if command -v "mpicc.$mpi" >/dev/null; then
        options+=("-DMPI_EXECUTABLE_SUFFIX=.$mpi" "-DMPIEXEC_EXECUTABLE=$(command -v "mpiexec.$mpi")")
    fi
    if [[ -x /usr/bin/python3 ]]; then
        options+=(-DPython3_EXECUTABLE=/usr/bin/python3) # the one that sees Debian's Python packages
    fi
    say "configuring $folder"
    CMAKE_GENERATOR=Ninja quietly cmake -S . -B "$folder" "${options[@]}"
}

configure_main() {
    configure build openmpi "$@"
}

# build FOLDER [TARGET...]
build() {
    local folder=$1 targets=("${@:2}")
    say "building ${targets[*]:-everything}"
    quietly cmake --build "$folder" --target "${targets[@]:-all}"
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
    "${confined[@]}" ctest --test-dir "$1" --output-on-failure --no-tests=error --no-label-summary "${@:2}"
}

# launch RANKS PROGRAM... starts Open MPI on this machine alone: on any number of cores, and as any user.
launch() {
    local mpiexec
    mpiexec=$(command -v mpiexec.openmpi || echo mpiexec)
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 \
        OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 \
        OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo OMP_WAIT_POLICY=passive \
        "$mpiexec" -n "$@"
}

# Configures the other build NAME, with warnings as errors, and sets `other` to its folder.
configure_other() {
    other=build/other/$1
    configure "$other" "${mpi:-openmpi}" -DTICKTREE_WERROR=ON "${@:2}"
}

# Builds only what the tests with that label need, and runs them.
test_label() {
    build "$other" "tests-$1"
    run_tests "$other" --label-regex "^$1\$" "${@:2}"
}

test_mpi() {
    test_label mpi --exclude-regex '^simulated_ranks$' # SimGrid brings an MPI of its own
}

test_everything() {
    build "$other"
    run_tests "$other" --exclude-regex '^package_source$' "$@" # that test makes a build of its own
}

configure_for_tests() {
    configure_main -DBUILD_TESTING=ON -DTICKTREE_WERROR=ON
}

part_quick() {
    configure_for_tests
    build build
    run_tests build
}

part_asan() {
    configure_other asan "${unoptimised[@]}" -DTICKTREE_SANITIZE=address,undefined
    test_everything --label-exclude '^nosan$'
}

# With clang, since ThreadSanitizer cannot see how libgomp's threads synchronise, and can see libomp's.
part_tsan() {
    CC=clang CXX=clang++ configure_other tsan "${unoptimised[@]}" -DTICKTREE_SANITIZE=thread \
        -DTICKTREE_FORTRAN=OFF -DTICKTREE_MPI=OFF
    local archer # tells ThreadSanitizer of libomp's barriers
    archer=$(llvm-config --libdir)/libarcher.so
    OMP_TOOL_LIBRARIES=$archer test_label threads --label-exclude '^nosan$'
}

part_fuzz() {
    CC=clang CXX=clang++ configure_other fuzz -DCMAKE_BUILD_TYPE=Debug "-DCMAKE_C_FLAGS_DEBUG=-O1 -g1" \
        -DTICKTREE_SANITIZE=address,undefined -DTICKTREE_FUZZ=ON "-DTICKTREE_FUZZ_SECONDS=$fuzz_seconds" \
        -DTICKTREE_FORTRAN=OFF -DTICKTREE_MPI=OFF
    test_label fuzz
}

part_bare() {
    configure_other bare "${unoptimised[@]}" -DTICKTREE_{MPI,OPENMP,FORTRAN,PAPI,HWLOC,JANSSON,SIMDJSON,LIBDW}=OFF
    test_everything
}

part_mpich() {
    mpi=mpich configure_other mpich "${unoptimised[@]}"
    test_mpi
}

part_clang() {
    CC=clang CXX=clang++ configure_other clang -DTICKTREE_FORTRAN=OFF
    test_everything
}

# Without MPI, as Debian's MPI modules are gfortran's.
part_flang() {
    FC=flang-new-19 configure_other flang -DTICKTREE_MPI=OFF
    test_everything
}

part_static() {
    configure_other static "${unoptimised[@]}" -DBUILD_SHARED_LIBS=OFF
    test_everything
}

part_kokkos() {
    configure_other kokkos "${unoptimised[@]}" -DTICKTREE_KOKKOS_TESTS=ON -DTICKTREE_{MPI,FORTRAN}=OFF
    build "$other" ticktree-{cli,gate,kokkos} tests/kokkos/all
    run_tests "$other" --tests-regex '^kokkos'
}

part_firefox() {
    configure_other firefox "${unoptimised[@]}" -DTICKTREE_{MPI,FORTRAN}=OFF
    build "$other" ticktree-cli
    TT_BROWSER=firefox run_tests "$other" --label-regex '^browser$'
}

# Only the unit tests, which ctest itself starts under qemu-user.
part_aarch64() {
    local root=$PWD/build/other/arm64-packages
    unpack_packages "$root" arm64 libcmocka0 libcmocka-dev libjansson4 libjansson-dev
    configure_other aarch64 "-DCMAKE_TOOLCHAIN_FILE=$PWD/cmake/run/aarch64.cmake" "-DCMAKE_FIND_ROOT_PATH=$root" \
        -DTICKTREE_FORTRAN=OFF -DTICKTREE_MPI=OFF
    test_everything --label-regex '^(unit|seeds)$'
}
