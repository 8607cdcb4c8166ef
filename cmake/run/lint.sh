# shellcheck shell=bash
# The linters. Compiler warnings, Fortran's included, are errors in every build of ./run test.

# Prints the project's files with any of these endings, each followed by a zero byte.
sources() {
    local ending
    for ending; do
        find . \( -path "./build*" -o -name node_modules -o -name .git \) -prune -o -name "*.$ending" -print0
    done
}

lint_format() {
    sources c h cpp | xargs -0 clang-format --dry-run --Werror
}

# For a file that this build leaves out, such as a null probe, clang-tidy borrows a neighbour's flags.
lint_c() {
    configure_for_tests || return
    sources c | quietly xargs -0 -n 8 -P "$CMAKE_BUILD_PARALLEL_LEVEL" clang-tidy --quiet -p build \
        --extra-arg=-I"$PWD"/{include,lib} --extra-arg={-Wno-unknown-warning-option,-fno-caret-diagnostics}
}

lint_shell() {
    sources sh | xargs -0 shellcheck --external-sources run .ci/run
}

lint_python() {
    sources py | xargs -0 /usr/bin/python3 -m flake8
}

lint_javascript() {
    local page=lib/report/page
    if [[ ! -d $page/node_modules ]]; then
        say "installing eslint in $page/node_modules"
        quietly npm --prefix "$page" ci --no-audit --no-fund || return
    fi
    npm --prefix "$page" run --silent lint -- --max-warnings 0
}

part_lint() {
    local language status=0
    for language in format c shell python javascript; do
        say "linting: $language"
        "lint_$language" || status=1
    done
    return "$status"
}
