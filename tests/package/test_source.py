"""Makes the source archive, and builds what it holds through FetchContent, in a project that knows only C."""

import harness
import outside
from outside import CMAKE, CPACK, VERSION


class Source(outside.Case):
    def unpack_source_archive(self):
        self.execute(CPACK, "--config", harness.BUILD / "CPackSourceConfig.cmake", "-B", self.folder)
        self.execute(CMAKE, "-E", "tar", "xf", f"ticktree-{VERSION}.tar.gz")
        return self.folder / f"ticktree-{VERSION}"

    def commit_everything(self, folder):
        git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        isolated = {"GIT_CONFIG_GLOBAL": "/dev/null"}
        for command in (["init", "--initial-branch=main"], ["add", "."], ["commit", "--quiet", "--message=Release"]):
            self.execute(*git, *command, env=isolated)

    def test_fetch_content_builds_the_source_archive(self):
        source = self.unpack_source_archive()
        names = {path.name for path in source.rglob("*")}
        self.assertFalse(names & {".git", "CMakeCache.txt", "node_modules"})
        self.commit_everything(source)

        self.copy_project("consumer")
        build = self.cmake_build(self.copy_project("fetcher"), f"-DTICKTREE_URL={source.as_uri()}")
        self.assert_times(build / "from_c", "from C")

        cache = (build / "CMakeCache.txt").read_text()
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", cache, "the project's own build type must be left alone")
        for setting in ("CMAKE_Fortran_COMPILER", "BUILD_SHARED_LIBS", "BUILD_TESTING"):
            self.assertNotIn(f"\n{setting}:", cache)


if __name__ == "__main__":
    harness.main()
