"""The examples in the manual run, and print what the manual says."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def fences(page, language):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [token.content for token in tokens if token.type == "fence" and token.info == language]


def pages_with(language):
    pages = [page for page in PAGES if f"```{language}\n" in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "80")


@pages_with("pycon")
def test_python_examples(page, scratch):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(fences(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


@pages_with("console")
def test_commands(page, scratch):
    for example in re.split(r"^\$ ", "".join(fences(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        run = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        assert doctest.OutputChecker().check_output(expected, run.stdout, FLAGS), run.stdout


def test_links_between_pages_lead_somewhere():
    links = [
        (page, target)
        for page in PAGES
        for target in re.findall(r"\]\(([\w./-]+\.\w+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    ]
    assert links
    assert [
        (page.name, target) for page, target in links if not (page.parent / target).exists()
    ] == []


def test_ci_runs_the_readme_test_command():
    (command,) = [c for c in fences(PAGES[0], "sh") if "pytest" in c]
    assert command.strip() in (ROOT / ".ci" / "run").read_text("utf-8")
