# shellcheck shell=bash
# How ./run talks, and how it runs a list of parts.

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$(nproc)}

say() {
    echo "run: $*" >&2
}

fail() {
    say "$@"
    exit 2
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1); then
        grep -v '^\[[0-9]*/[0-9]*\] ' <<<"$output" >&2 # all but the build's progress
        say "failed: $*"
        return 1
    fi
}

# run_parts KNOWN [PART...] runs the function part_PART for each part, or for all known ones.
# A part ends at its first error, and the other parts still run.
run_parts() {
    local known=$1 parts=("${@:2}") part began status outcomes=() failures=0
    [[ ${#parts[@]} -gt 0 ]] || read -ra parts <<<"$known"
    for part in "${parts[@]}"; do
        [[ " $known " == *" $part "* ]] || fail "there is no part '$part'; the parts are: $known"
    done
    install_for "${parts[@]}"

    for part in "${parts[@]}"; do
        say "==== $part"
        began=$SECONDS
        set +e # bash would ignore -e in a subshell whose status is tested
        (
            set -e
            "part_$part"
        )
        status=$?
        set -e
        local outcome=passed
        if [[ $status -ne 0 ]]; then
            outcome=FAILED
            failures=$((failures + 1))
        fi
        outcomes+=("$(printf '%-8s %s %4d s' "$part" "$outcome" $((SECONDS - began)))")
    done

    echo
    printf '%s\n' "${outcomes[@]}"
    [[ $failures -eq 0 ]]
}
