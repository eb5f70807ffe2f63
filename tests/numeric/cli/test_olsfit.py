import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from numeric import fit, fit_many
from numeric.cli.app import app

CARS = Path(__file__).parents[2] / "data" / "cars.csv"
COMMAND = [sys.executable, "-c", "from numeric.cli import main; main()"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


def olsfit(*arguments, text=None, status=0):
    run = CliRunner().invoke(app, [*map(str, arguments)], input=text, catch_exceptions=False)
    assert run.exit_code == status, run.output
    return run.output


def as_json(*arguments, text=None):
    return json.loads(olsfit(*arguments, "--format", "json", text=text), parse_constant=pytest.fail)


def test_two_columns_need_no_options():
    output = olsfit(CARS, "--predict", 21)
    assert output.startswith(
        "dist = -17.5791 + 3.93241 × speed\n\nTook 'speed' as x and 'dist' as y."
    )
    assert output.split()[-6:] == ["21", "65.0015", "58.5974", "71.4056", "33.4226", "96.5804"]


def test_the_quartet_is_judged_without_being_asked():
    groups = as_json("--example", "anscombe", "--by", "set")["groups"]
    found = {g["group"]: [(f["kind"], f["rows"]) for f in g["findings"]] for g in groups}
    assert found == {
        "1": [],
        "2": [("curve", [])],
        "3": [("outlier", [26])],
        "4": [("leverage", [42])],
    }


@pytest.mark.parametrize("options", [[], ["--no-intercept"], ["--by", "g"]])
def test_a_streamed_file_gives_the_results_of_fit(monkeypatch, options):
    monkeypatch.setattr("numeric.tables.text.BLOCK_BYTES", 1 << 15)
    random = np.random.default_rng(0)
    x, w, g = random.normal(size=3000), random.uniform(1, 2, 3000), random.integers(9, 11, 3000)
    y = x + random.normal(size=3000) / w**0.5 + 50 * (np.arange(3000) == 2500)
    text = "x,y,w,g\n" + "".join(
        f"{a},{b},{c},{d}\n" for a, b, c, d in zip(x, y, w, g, strict=True)
    )
    result = as_json("-", "--x", "x", "--y", "y", "--weights", "w", *options, text=text)
    if "--by" in options:
        assert [group["group"] for group in result["groups"]] == ["9", "10"]
        result, line = result["groups"][g[2500] - 9], fit_many(x, y, by=g, weights=w)[g[2500]]
    else:
        line = fit(x, y, weights=w, intercept=not options)
    assert (result["n"], result["slope"], result["sse"]) == (line.n, line.slope, line.sse)
    assert result["aic"] == pytest.approx(line.aic, rel=1e-13)
    assert result["findings"][0]["rows"] == [2502]
    assert result["findings"][0]["robust_slope"] == pytest.approx(line.findings[0].robust_slope)


def test_columns_of_one_name_are_not_confused():
    assert as_json(text="a,a\n1,2\n2,4\n3,7\n")["slope"] == 2.5


def test_json_has_null_and_a_reason_for_what_is_undefined():
    result = as_json("--no-findings", text="x,y\n1,2\n3,8\n4,NA\n")
    assert (result["slope"], result["sigma"], result["findings"], result["dropped"]) == (
        3,
        None,
        None,
        1,
    )
    assert "2 points" in result["reasons"]["sigma"]


def test_names_stay_text_in_every_output(tmp_path):
    name = "<script>$\\bad{$[red]';--\x1b[2J"
    text = f"{name},y,g\n" + "".join(f"{k},{k * k},{name}\n" for k in range(9))
    options = "--by", "g", "--explain", "--predict", 3
    page = olsfit(*options, "--format", "html", "--plot", tmp_path / "fit.png", text=text)
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert (page.count("src="), page.count('src="data:image/png'), page.count("href=")) == (1, 1, 0)
    assert (tmp_path / "fit.png").read_bytes().startswith(b"\x89PNG")
    for output in olsfit(*options, text=text), olsfit("--x", "q", text=text, status=2):
        assert "\x1b" not in output
        assert "[red]';--\\x1b[2J" in output
    assert as_json(*options, text=text)["groups"][0]["explanation"][1]["latex"].endswith("= 4")


@pytest.mark.parametrize("name", ["*.csv", "http://localhost:1/t.csv", "\x1b[2J.csv"])
def test_a_name_is_one_local_file(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("x,y\n1,2\n2,4\n")
    message = olsfit(name, status=2)
    assert "it cannot be read" in message
    assert "\x1b" not in message


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--level", "95"], "level must lie between 0 and 1"),
        (["--predict", "far"], "--predict 'far' is not a number"),
        (["--plot", "fit.txt"], "ends in .png"),
        (["--plot", "no/such/folder/fit.png"], "no/such/folder"),
        (["--decimal", ";"], "--decimal is . or ,"),
        (["--sheet", "a"], "not a workbook"),
        (["--example", "galton"], "not both"),
    ],
)
def test_a_bad_call_names_its_cause(options, message):
    assert message in olsfit(CARS, *options, status=2)


def test_help_loads_nothing_heavy():
    run = subprocess.run([COMMAND[0], "-X", "importtime", *COMMAND[1:], "-h"], capture_output=True)
    loaded = {line.split(b"|")[-1].strip() for line in run.stderr.splitlines()}
    assert b"--weights" in run.stdout
    assert b"typer" in loaded
    assert not loaded & {b"numpy", b"polars", b"numba", b"sympy"}


@posix
def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([*COMMAND, CARS], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, b"")


@posix
def test_ctrl_c_ends_it_quietly_and_leaves_no_file(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        COMMAND,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as run:
        run.stdin.write(b"1,2\n" * 100_000)  # More than a pipe holds, so it is being read.
        run.stdin.flush()
        run.send_signal(signal.SIGINT)
        assert (run.communicate(timeout=20)[1], run.returncode) == (b"", 130)
    assert not list(tmp_path.iterdir())
