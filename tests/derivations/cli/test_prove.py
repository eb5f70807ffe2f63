import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from derivations import InputError, theorems
from derivations.cli.app import app


def run(*arguments):
    return CliRunner().invoke(app, list(arguments), catch_exceptions=False)


@pytest.mark.parametrize(
    ("statement", "status", "word"),
    [
        ("centre_of_gravity", 0, "Proved."),
        (r"-SXX \le 0", 0, "Proved."),
        ("SST = SSR", 1, "Counterexample."),
        (r"E[\hat\sigma] \le \sigma", 3, "Undecided."),
    ],
)
def test_the_exit_status_gives_the_verdict(statement, status, word):
    result = run("prove", statement)
    assert (result.exit_code, word in result.stdout) == (status, True)


def test_json_holds_each_step_and_its_reason():
    data = json.loads(run("prove", "ssr_from_slope", "--format", "json").stdout)
    [chain] = data["claims"][0]["proof"]
    assert (data["verdict"], data["conditions"]) == ("proved", ["the xᵢ are not all equal"])
    assert chain["steps"][0]["reason"] == "definition of SSR"
    assert chain["steps"][1]["theorems"] == ["fitted_centred"]


def test_assumptions_and_definitions_are_used():
    claim = ["prove", "Q = SXX", "--define", r"Q = \sum_i x_i^2"]
    assert [run(*claim).exit_code, run(*claim, "--assume", r"\bar x = 0").exit_code] == [1, 0]


@pytest.mark.parametrize(
    ("name", "mark"),
    [("a.md", "$$"), ("a.tex", r"\documentclass"), ("a.html", "<math"), ("a.lean", "theorem ")],
)
def test_a_files_suffix_picks_its_format(tmp_path, name, mark):
    assert run("prove", "centre_of_gravity", "-o", str(tmp_path / name)).stdout == ""
    assert mark in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "arguments", [[], ["gradient", "--all"], ["--all", "--format", "lean"], [r"\frac{1 = 2"]]
)
def test_a_bad_call_leaves_the_output_file_alone(tmp_path, arguments):
    output = tmp_path / "kept.txt"
    output.write_text("kept")
    with pytest.raises(InputError):
        run("prove", *arguments, "-o", str(output))
    assert output.read_text() == "kept"


def test_verify_proves_the_theorems_and_refutes_the_slips():
    result = run("verify", "--format", "json")
    verdicts = {row["name"]: row["verdict"] for row in json.loads(result.stdout)["theorems"]}
    assert result.exit_code == 0
    assert verdicts == {name: "refuted" if t.slip else "proved" for name, t in theorems.items()}


def test_verify_fails_on_a_false_theorem(monkeypatch):
    false = replace(theorems["slip_r_squared_unsquared"], slip=False)
    monkeypatch.setattr("derivations.cli.verify.theorems", {false.name: false})
    result = run("verify")
    assert (result.exit_code, f"Failed: {false.name}" in result.stdout) == (1, True)


def test_the_list_shows_every_name():
    assert set(theorems) <= set(run("verify", "--list").stdout.split())
