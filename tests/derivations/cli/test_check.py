import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import derivations
from derivations.cli.app import app
from derivations.documents.checking import check_document

MODEL = "Take the regression model $Y_i = \\alpha + \\beta x_i + U_i$.\n\n"
TRUE = MODEL + r"$$\sum_i (x_i - \bar x) = 0$$"
FALSE = MODEL + r"$$\sum_i (x_i - \bar x)^2 = \sum_i x_i^2$$"
OPEN = MODEL + r"$$\int f \, d\mu = \oint g$$"
COMMAND = [sys.executable, "-c", "from derivations.cli import main; main()"]


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"true.md": TRUE, "false.md": FALSE, "open.md": OPEN}.items():
        Path(name).write_text(text)


def run(*arguments, **options):
    return CliRunner().invoke(app, ["check", *arguments], catch_exceptions=False, **options)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["true.md"], 0),
        (["open.md"], 0),
        (["open.md", "--strict"], 1),
        (["true.md", "false.md"], 1),
        (["."], 1),
        (["false.md", "--assume", r"\bar x = 0"], 0),
        (["absent.md"], 2),
        (["true.md", "--format", "pdf"], 2),
    ],
)
def test_exit_status(notes, arguments, status):
    assert run(*arguments).exit_code == status


def test_a_refutation_gives_the_place_the_step_and_both_values(notes):
    report = run("false.md").stdout
    assert report.startswith(r"false.md:3: refuted: \sum_i (x_i - \bar x)^2 = \sum_i x_i^2")
    assert "counterexample: x = (" in report
    assert "the right side is" in report


def test_an_unreadable_file_does_not_lose_the_others(notes):
    result = run("absent.md", "false.md", "--format", "json")
    report = json.loads(result.stdout)
    assert result.exit_code == 2
    assert result.stderr == "error: absent.md: No such file or directory\n"
    assert (report["claims"][-1]["line"], report["claims"][-1]["verdict"]) == (3, "refuted")


def test_a_crash_on_one_file_does_not_lose_the_others(notes, monkeypatch):
    def crashing(document, **options):
        return 1 / 0 if document.path == "true.md" else check_document(document, **options)

    monkeypatch.setattr("derivations.cli.check.check_document", crashing)
    result = run("true.md", "false.md")
    assert result.exit_code == 2
    assert result.stderr.startswith("error: true.md: not checked")
    assert "false.md:3: refuted" in result.stdout


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        (FALSE, None),
        (r"\section{One}\def\be{\[}" + FALSE.replace("$$", r"\be", 1).replace("$$", r"\]"), None),
        (json.dumps({"cells": [{"cell_type": "markdown", "source": FALSE}]}), 1),
    ],
)
def test_standard_input_may_be_in_any_format(text, cell):
    last = json.loads(run("-", "--format", "json", input=text).stdout)["claims"][-1]
    assert (last["path"], last.get("cell"), last["line"]) == ("<stdin>", cell, 3)
    assert last["verdict"] == "refuted"


def test_github_and_html(notes):
    assert run("false.md", "--format", "github").stdout.startswith("::error file=false.md,line=3,")
    page = run("false.md", "--format", "html").stdout
    assert '<article class="refuted"' in page
    assert "<math" in page


def test_check_from_python(notes):
    assert derivations.check(Path("false.md"))[-1].verdict is derivations.Verdict.REFUTED
    assert derivations.check("false.md", assume=[r"\bar x = 0"])[-1].verdict == "proved"
    with pytest.raises(ValueError, match=r"absent\.md"):
        derivations.check("absent.md")


def test_help_imports_neither_sympy_nor_numba():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "typer" in result.stderr
    assert "sympy" not in result.stderr
    assert "numba" not in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_closed_pipe_ends_the_command_quietly(notes):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "check", "true.md"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (-signal.SIGPIPE, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_an_interrupt_ends_the_command_with_a_message(notes):
    os.mkfifo("slow.md")
    with (
        subprocess.Popen(
            [*COMMAND, "check", "slow.md"],
            stderr=subprocess.PIPE,
            # A shell starts its background jobs with this signal ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        open("slow.md", "w"),
    ):
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"interrupted\n")
