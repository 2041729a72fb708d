"""`run`, `merge` and `export` replace their own files, and nothing else."""

import json
import os
import shutil
from pathlib import Path

from harness import FIXTURES, REPORT_FILES, VerifierTest

EXPORTS = {"baseline.json": "--baseline", "chart.svg": "--chart=*"}
NOTE = "Reviewed on Monday; run math-engine-verify again before the release.\n"


class OwnFiles(VerifierTest):
    def setUp(self) -> None:
        super().setUp()
        self.run_toy(0, "ours", "--profile", "quick")
        for name, option in EXPORTS.items():
            self.call(0, "export", "ours/report.json", f"ours/{name}", option)
        shutil.copytree(FIXTURES / "written_by_1_0", self.directory / "old")
        shutil.copy(FIXTURES / "report_v1.json", self.directory / "old/report.json")
        self.names = [*REPORT_FILES, *EXPORTS]

    def write_over(self, status: int, name: str) -> str:
        if name in EXPORTS:
            return self.call(status, "export", "ours/report.json", f"out/{name}", EXPORTS[name])
        self.run_toy(status, "out", "--profile", "quick")
        return self.call(status, "merge", "ours/report.json", "--out", "out")

    def assert_kept(self, name: str, text: str) -> None:
        self.write(f"out/{name}", text)
        self.assertIn(f"cannot write out/{name}: something is there", self.write_over(2, name))
        self.assertEqual((os.listdir(self.directory / "out"), self.text(f"out/{name}")),
                         ([name], text))
        os.remove(self.directory / "out" / name)

    def test_its_own_files_are_replaced_and_so_are_those_of_release_1_0(self) -> None:
        for source in ("ours", "old"):
            for name in self.names:
                self.write(f"out/{name}", self.text(f"{source}/{name}"))
                self.write_over(0, name)
                self.assertEqual(self.text(f"out/{name}"), self.text(f"ours/{name}"))

    def test_a_file_that_mentions_quotes_or_extends_one_is_kept(self) -> None:
        for name in self.names:
            self.assert_kept(name, "")
            self.assert_kept(name, NOTE)
            for text in (self.text(f"ours/{name}"), self.text(f"old/{name}")):
                for mine in (NOTE + text, text + NOTE, text[:300] + NOTE, text + NOTE + text):
                    with self.subTest(name):
                        self.assert_kept(name, mine)

    def test_an_edited_file_is_kept(self) -> None:
        for name in self.names:
            text = self.text(f"ours/{name}")
            self.assert_kept(name, json.dumps(json.loads(text) | {"note": NOTE})
                             if name.endswith(".json") else text.replace("\n", "\n" + NOTE, 1))
        self.assert_kept("report.md", self.text("old/report.md").replace(".**\n", ".**\n" + NOTE))

    def test_a_file_of_another_kind_is_kept(self) -> None:
        for name in self.names:
            for other in set(self.names) - {name}:
                self.assert_kept(name, self.text(f"ours/{other}"))

    def test_a_link_a_directory_and_a_pipe_are_kept(self) -> None:
        (self.directory / "out").mkdir()
        for name in self.names:
            path = self.directory / "out" / name
            for target in (f"../ours/{name}", "nowhere"):
                path.symlink_to(target)
                self.assertIn("symbolic link", self.write_over(2, name))
                self.assertEqual(os.readlink(path), target)
                path.unlink()
            path.mkdir()
            self.write_over(2, name)
            path.rmdir()
            os.mkfifo(path)
            self.write_over(2, name)
            self.assertTrue(path.is_fifo())
            path.unlink()

    def test_a_file_with_the_name_of_a_draft_is_kept(self) -> None:
        program, self.program = self.program, Path("/bin/sh")
        self.call(0, "-c", 'mkdir out && echo mine > out/report.md.$$.part && exec "$0" "$@"',
                  str(program), "merge", "ours/report.json", "--out", "out")
        [draft] = (self.directory / "out").glob("*.part")
        self.assertEqual(draft.read_text(), "mine\n")
