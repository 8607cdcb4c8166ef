"""`ticktree run` without MPI: what the program keeps, and what counts as the program."""

import os
import platform
import shutil
import signal
import sys
import unittest

from harness import BUILD, COMMAND, Case, main, program, regions_by_path, wait_until

PLAIN = program("launch_plain")
OPENMP = program("launch_openmp")
STATIC = program("launch_static")
CAN_MAKE_ROOM = int(platform.libc_ver()[1].split(".")[1]) >= 32
TITLE = "ticktree summary of "
NOTHING = "there are no results"


def needs(path):
    return unittest.skipUnless(path.exists(), f"this build has no {path.name}")


class Launch(Case):
    def launch(self, *arguments, **options):
        shutil.rmtree(self.folder / "timing", ignore_errors=True)
        return self.ticktree("run", *arguments, **options)

    def script(self, text, name="job"):
        (self.folder / name).write_text(text + "\n")
        (self.folder / name).chmod(0o755)
        return f"./{name}"

    def assert_only_measured(self, result, name):
        self.assertEqual(self.summary()["run"]["program"], name)
        self.assertEqual(result.stderr.count(TITLE), 1, result.stderr)
        self.assertNotIn("ticktree:", result.stderr)
        self.assertEqual([path for path in (self.folder / "timing").iterdir() if path.is_dir()], [])

    def assert_unmeasured(self, result, reason):
        self.assertEqual(result.stderr.count("\n"), 1, result.stderr)
        self.assertIn(reason, result.stderr)
        self.assertFalse((self.folder / "timing").exists())


class TheProgramsOwn(Launch):
    def assert_shows_the_same(self, *command, **options):
        launched = self.launch(*command, **options)
        self.assertEqual(launched.stdout, self.execute(*command, **options).stdout)
        self.assertIn(TITLE, launched.stderr)
        return launched.stdout

    def test_arguments_name_and_descriptors(self):
        (self.folder / "alias").symlink_to(PLAIN)
        shown = self.assert_shows_the_same("./alias", "show", "--help", "-q", "", "two words", "--", "-o")
        self.assertIn("name alias\n", shown)
        self.assertIn("argument <alias>", self.assert_shows_the_same("alias", "show", env={"PATH": str(self.folder)}))

    def test_a_program_whose_name_looks_like_an_option(self):
        (self.folder / "-q").symlink_to(PLAIN)
        self.assert_only_measured(self.launch("--", "-q", env={"PATH": str(self.folder)}), "-q")

    def test_ignored_and_blocked_signals(self):
        def prepare():
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            signal.signal(signal.SIGRTMAX - 4, signal.SIG_IGN)
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1, signal.SIGRTMAX - 5])

        self.assertIn("ignored 1\n", self.assert_shows_the_same(PLAIN, "show", preexec_fn=prepare))

    def test_a_library_that_the_user_preloads_starts_once(self):
        shown = self.launch(PLAIN, "show", env={"LD_PRELOAD": str(program("liblaunch_greeter.so"))}).stdout
        self.assertEqual(shown.count("greetings"), 2, "once in the command, and once in the program")
        self.assertIn(f"LD_PRELOAD {program('liblaunch_greeter.so')}\n", shown)

    @needs(OPENMP)
    def test_bound_threads_have_all_their_places(self):
        self.assert_shows_the_same(OPENMP, "show", env={"OMP_PROC_BIND": "true", "OMP_PLACES": "threads"})

    @unittest.skipUnless(CAN_MAKE_ROOM, "this glibc has no setting for it")
    def test_a_library_with_much_thread_local_storage(self):
        subject = program("launch_thread_locals")
        self.assert_shows_the_same(subject, "show")
        self.assert_shows_the_same(subject, "show", env={"GLIBC_TUNABLES": "glibc.malloc.arena_max=2"})
        as_tool = self.launch("sh", "-c", f"{subject.name} show; exit", env={"PATH": f"{subject.parent}:/bin"})
        self.assertIn("name launch_thread_l\n", as_tool.stdout)

    def test_streams(self):
        result = self.execute("sh", "-c", f"echo text | '{COMMAND}' run '{PLAIN}' copy")
        self.assertEqual(result.stdout, "text\n")
        self.assertTrue(result.stderr.startswith("text\n" + TITLE), result.stderr)

    def test_closed_streams_stay_closed(self):
        result = self.execute("sh", "-c", f"'{COMMAND}' run '{PLAIN}' show <&- 2>&-")
        self.assertEqual([line for line in result.stdout.splitlines() if "descriptor" in line], ["descriptor 1"])
        self.assertEqual(self.summary()["run"]["program"], PLAIN.name)

    def test_exit_status_and_death_by_signal(self):
        self.assert_only_measured(self.launch(PLAIN, "exit", 42, status=42), PLAIN.name)
        for number in (signal.SIGTERM, signal.SIGKILL, signal.SIGUSR1):
            self.launch(PLAIN, "raise", int(number), status=-number)

    def test_python_gets_its_keyboard_interrupt(self):
        code = "import time\ntry: open('ready', 'w'); time.sleep(100)\nexcept KeyboardInterrupt: print('caught')"
        process = self.start(
            COMMAND, "run", sys.executable, "-c", code, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )

        def has_our_handlers():
            with open(f"/proc/{process.pid}/status") as status:
                caught = next(int(line.split()[1], 16) for line in status if line.startswith("SigCgt"))
            return caught >> (signal.SIGTERM - 1) & 1

        wait_until(lambda: (self.folder / "ready").exists() and has_our_handlers(), "the handlers")
        process.send_signal(signal.SIGINT)
        self.assertEqual(self.finish(process).stdout, "caught\n")
        self.assertEqual(self.json("timing/rank-000000.json")["ending"], "exit")


class WhatCounts(Launch):
    def test_a_script_that_ends_in_the_program(self):
        for text in (
            f"mkdir -p a; ls | wc -l; exec '{PLAIN}'",
            f"date; '{sys.executable}' -c pass; '{PLAIN}'; /bin/ls; cat /dev/null",
            f"env A=1 nice timeout 100 '{PLAIN}'",
        ):
            for shell in ("/bin/sh", "/bin/bash"):
                with self.subTest(text=text, shell=shell):
                    self.assert_only_measured(self.launch(self.script(f"#!{shell}\n{text}")), PLAIN.name)

    def test_a_tool_counts_if_it_is_asked_for(self):
        self.assert_only_measured(self.launch("cat", "/dev/null"), "cat")
        self.assert_only_measured(self.launch("sh", "-c", "date; exec cat /dev/null"), "cat")
        self.assert_only_measured(self.launch("bash", "-c", f"'{PLAIN}'; exec cat /dev/null"), PLAIN.name)

    def test_the_programs_children_do_not(self):
        (self.folder / "child").symlink_to(PLAIN)
        result = self.launch(PLAIN, "system", "./child; cat /proc/self/maps")
        self.assert_only_measured(result, PLAIN.name)
        self.assertNotIn("libticktree.so", result.stdout)

    def test_a_program_that_becomes_another(self):
        (self.folder / "second").symlink_to(PLAIN)
        self.assert_only_measured(self.launch(PLAIN, "exec", "./second"), "second")

    def test_a_python_script_keeps_its_name(self):
        result = self.launch(self.script(f"#!{sys.executable}\nprint(open('/proc/self/comm').read(), end='')"))
        self.assertEqual(result.stdout, "job\n")
        self.assert_only_measured(result, os.path.basename(sys.executable))

    def test_a_script_without_a_program_says_so(self):
        for shell in ("sh", "bash"):
            self.assert_unmeasured(self.launch(shell, "-c", "(ls); cat /dev/null; exit 3", status=3), NOTHING)

    def test_programs_with_timers_of_their_own(self):
        for name in ("launch_linked", "launch_gptl"):
            self.assert_only_measured(self.launch(program(name)), name)
            self.assertEqual(regions_by_path(self.summary())["own"]["calls"], 1)
            self.assertIn("sampled_ns", self.summary()["whole"])
        self.assertIn("own", self.text("timing.000000"))

    def test_a_program_with_its_own_copy_keeps_its_results(self):
        result = self.launch("sh", "-c", f"'{program('launch_own_copy')}'; true")
        self.assertIn("has ticktree linked statically", result.stderr)
        self.assertNotIn(NOTHING, result.stderr)
        self.assertEqual(list(regions_by_path(self.summary())), ["own"])


class WhatCannotBeMeasured(Launch):
    @needs(STATIC)
    def test_a_static_program(self):
        self.assert_unmeasured(self.launch(STATIC, status=7), "linked statically")
        self.assert_unmeasured(self.launch("sh", "-c", f"'{STATIC}'; exit", status=7), NOTHING)

    @needs(program("launch_on_other_mpi"))
    def test_another_mpi(self):
        result = self.launch(program("launch_on_other_mpi"), "exit", 5, status=5)
        self.assert_unmeasured(result, "libmpi_ibm.so.3, and this ticktree was built for libmpi")
        self.assertEqual(result.stdout, "greetings\n")

    def test_the_loader_as_a_command(self):
        loaded = self.execute(PLAIN, env={"LD_TRACE_LOADED_OBJECTS": "1"}).stdout.split()
        loader = next(word for word in loaded if "/ld-" in word)
        result = self.launch("sh", "-c", f"exec {loader} '{PLAIN}' exit 5", status=5)
        self.assert_unmeasured(result, "ld.so")

    def test_no_such_program(self):
        self.assert_unmeasured(self.launch("./absent", status=127), "cannot run ./absent: No such file")
        self.script("")
        self.assert_unmeasured(self.launch("job", status=127), "put ./ before")
        (self.folder / "job").chmod(0o644)
        self.assert_unmeasured(self.launch("./job", status=126), "Permission denied")
        self.assert_unmeasured(self.launch(status=2), "needs a program")


class Results(Launch):
    def test_the_closing_lines_name_the_folder_which_the_command_reads(self):
        result = self.launch("--dir", "out", "sh", "-c", f"cd /; exec '{PLAIN}' close")
        self.assertIn(f"The rest is in {self.folder.resolve()}/out:", result.stderr.splitlines()[-1])
        for kind, name in (("text", "txt"), ("html", "html"), ("json", "json")):
            self.assertEqual(self.ticktree("report", "out", "--format", kind).stdout, self.text(f"out/summary.{name}"))

    def test_quiet_leaves_no_page_of_an_earlier_run(self):
        self.launch(PLAIN)
        self.assertEqual(self.ticktree("run", "-q", PLAIN).stderr, "")
        names = [path.name for path in (self.folder / "timing").glob("summary.*")]
        self.assertEqual(sorted(names), ["summary.json", "summary.txt"])

    def test_a_flag_overrules_a_variable_and_that_the_default(self):
        for flags, variable, is_on in (([], None, True), ([], "off", False), (["--no-sample"], "on", False)):
            self.launch(*flags, PLAIN, env={"TICKTREE_SAMPLE": variable} if variable else {})
            self.assertEqual("sampled_ns" in self.summary()["whole"], is_on)

    def test_flags_leave_out_the_wrappers(self):
        for flag, name in (("--no-mpi", "pmpi"), ("--no-openmp", "openmp"), ("--no-io", "io")):
            library = f"libticktree-{name}.so"
            is_built = (BUILD / "lib" / library).exists()
            self.assertEqual(library in self.launch("cat", "/proc/self/maps").stdout, is_built)
            self.assertNotIn(library, self.launch(flag, "cat", "/proc/self/maps").stdout)

    @needs(OPENMP)
    def test_parallel_regions_are_measured(self):
        self.launch(OPENMP, "show", env={"OMP_NUM_THREADS": "2"})
        self.assertIn("openmp", self.summary()["whole"]["efficiency"])

    @needs(OPENMP)
    def test_threads_that_spin_while_they_idle_are_no_hot_spot(self):
        self.launch(program("sampling_cases"), "team", env={"OMP_WAIT_POLICY": "active"})
        spots = self.summary()["whole"]["hot_spots"]
        self.assertEqual([spot["function"] for spot in spots[:2]], ["large", "small"])
        self.assertLess(sum(spot["ns"] for spot in spots[2:]), 40e6, spots)

    def test_a_prefix_that_has_moved(self):
        self.execute(os.environ["TT_CMAKE"], "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "my tools")
        (self.folder / "link").symlink_to(prefix / "bin/ticktree")
        result = self.execute("./link", "run", "sh", "-c", "exec cat /proc/self/maps")
        self.assert_only_measured(result, "cat")
        self.assertIn("/my tools/", result.stdout)
        self.assertNotIn(str(BUILD), result.stdout)


main()
