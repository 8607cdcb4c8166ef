# shellcheck shell=bash disable=SC2034,SC2154 # it shares variables with builds.sh
# The parts of ./run matrix that stand for a cluster: other MPIs, an older glibc, several hosts, and Slurm.

# What a build with conda-forge's compilers needs beside them. The first has them search their own prefix.
conda_libraries=(conda-gcc-specs cmocka jansson libhwloc elfutils papi)

# conda_environment NAME PACKAGE... keeps conda-forge's packages in build/other/conda/NAME, and sets `prefix` to that.
conda_environment() {
    prefix=$PWD/build/other/conda/$1
    local packages="${*:2}" record=$prefix/packages-asked-for
    if [[ -f $record && $(<"$record") == "$packages" ]]; then
        return
    fi
    command -v micromamba >/dev/null ||
        fail "the part '$1' takes its packages from conda-forge, and needs micromamba on the PATH"
    say "installing conda-forge's packages in $prefix: $packages"
    rm -rf "$prefix"
    quietly micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}"
    echo "$packages" >"$record"
}

# Launchers listen on ports, so their tests get a network with nothing else on it.
confine_tests() {
    unshare --net true 2>/dev/null || fail "this part makes network namespaces, which takes root"
    confined=(unshare --net sh -c 'ip link set lo up && exec "$@"' sh)
}

# configure_stack NAME [OPTION...]
configure_stack() {
    mpi=other configure_other "$@" -DTICKTREE_CLUSTER_TESTS=ON "-DMPIEXEC_EXECUTABLE=$prefix/bin/mpiexec"
}

configure_with_wrappers() {
    configure_stack "$@" "-DMPI_C_COMPILER=$prefix/bin/mpicc" "-DMPI_Fortran_COMPILER=$prefix/bin/mpif90"
}

# configure_with_conda_compilers NAME [OPTION...] takes nothing of Debian's: no compiler, header or library.
configure_with_conda_compilers() {
    local triplet=x86_64-conda-linux-gnu
    local gcc=$prefix/bin/$triplet-gcc gfortran=$prefix/bin/$triplet-gfortran
    export OMPI_CC=$gcc OMPI_FC=$gfortran MPICH_CC=$gcc MPICH_FC=$gfortran
    CC=$gcc CXX=$prefix/bin/$triplet-g++ FC=$gfortran configure_with_wrappers "$@" \
        "-DCMAKE_FIND_ROOT_PATH=$prefix;$prefix/$triplet/sysroot" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY}=ONLY
}

part_openmpi5() {
    confine_tests
    conda_environment openmpi5 openmpi=5
    export OMPI_CC=gcc OMPI_FC=gfortran
    configure_with_wrappers openmpi5 "${unoptimised[@]}"
    test_mpi
}

# Its Fortran modules need the gfortran that made them.
configure_mpich5() {
    conda_environment mpich5 mpich=5 {gcc,gxx,gfortran}_impl_linux-64 "${conda_libraries[@]}"
    configure_with_conda_compilers mpich5 "${unoptimised[@]}" "$@"
}

part_mpich5() {
    confine_tests
    configure_mpich5 -DTICKTREE_SLURM_ROOT=
    test_mpi
}

# conda-forge has Intel MPI's runtime but not its headers. MPICH's serve, as the two share their binary interface.
# That does not cover mpi_f08, whose calls take the array descriptors of Intel's compiler.
part_impi() {
    confine_tests
    conda_environment impi impi_rt
    export I_MPI_ROOT=$prefix FI_PROVIDER_PATH=$prefix/lib
    local headers=$prefix/include/mpich
    mkdir -p "$headers"
    cp --preserve "$(pkg-config --variable=includedir mpich)"/{*.h,mpi{,_base,_constants,_sizeofs}.mod} "$headers"
    configure_stack impi "${unoptimised[@]}" -DMPI_SKIP_COMPILER_WRAPPER=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
        -DMPI_{C_HEADER,Fortran_F77_HEADER,Fortran_MODULE}_DIR="$headers" \
        -DMPI_C_LIB_NAMES=mpi "-DMPI_mpi_LIBRARY=$prefix/lib/libmpi.so" \
        "-DMPI_Fortran_LIB_NAMES=mpifort;mpi" "-DMPI_mpifort_LIBRARY=$prefix/lib/libmpifort.so"
    test_mpi
}

# RHEL 8's C library. The programs do not only link against it: they name its loader, and so run on it.
part_glibc228() {
    confine_tests
    CONDA_OVERRIDE_GLIBC=2.28 conda_environment glibc228 sysroot_linux-64=2.28 openmpi=4 \
        {gcc,gxx,gfortran}_impl_linux-64=12 "${conda_libraries[@]}"
    local glibc=$prefix/x86_64-conda-linux-gnu/sysroot/lib64
    configure_with_conda_compilers glibc228 \
        "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--dynamic-linker=$glibc/ld-2.28.so,--disable-new-dtags,-rpath,$glibc"
    build "$other" ticktree-cli
    [[ $(LD_TRACE_LOADED_OBJECTS=1 "$other/bin/ticktree") == *"$glibc/libc.so.6"* ]] ||
        fail "the programs do not load $glibc/libc.so.6"
    test_everything --exclude-regex '^(manual|page|package_source|simulated_ranks)$'
}

# Not Debian's MPICH 4.0: over TCP its MPI_Finalize often hangs when a rank comes late, also without ticktree.
configure_cluster() {
    configure_other cluster "${unoptimised[@]}" -DTICKTREE_CLUSTER_TESTS=ON "$@"
}

test_cluster() {
    build "$other" cluster_model cluster_model_wrapped ticktree-cli
    run_tests "$other" --tests-regex "^cluster_$1\$"
}

part_hosts() {
    confine_tests
    configure_cluster
    test_cluster hosts
}

part_slurm() {
    confine_tests
    local root=$PWD/build/other/slurm-packages
    unpack_packages "$root" "$(dpkg --print-architecture)" slurmctld slurmd slurm-client slurm-wlm-basic-plugins
    configure_cluster "-DTICKTREE_SLURM_ROOT=$root"
    test_cluster slurm
    configure_mpich5 "-DTICKTREE_SLURM_ROOT=$root"
    test_cluster slurm
}
