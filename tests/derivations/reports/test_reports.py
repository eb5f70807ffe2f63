import json
from html.parser import HTMLParser

import pytest

from derivations.documents.claims import Claim
from derivations.documents.source import Document, Maths, Place
from derivations.reports.machine import github_report, json_report
from derivations.reports.page import html_report
from derivations.reports.results import Results
from derivations.reports.text import text_report
from derivations.verdicts import Verdict

MARKUP = (
    "</code><script>a</script>[red]b[/red]\x1b[2J\x9b\u202e\n::warning::c ##[error]d %0A{{ 7 }}"
)


def results_of(*claims, blocks=(), **options):
    results = Results(**options)
    results.add(Document(claims[0].path, blocks), claims)
    return results


def claim(verdict, line=1, **fields):
    return Claim("a.md", line, "a = b", verdict, **fields)


@pytest.fixture
def marked_up():
    fields = dict.fromkeys(("reason", "reading", "hint"), MARKUP)
    return results_of(
        Claim(MARKUP, 1, rf"\text{{{MARKUP}}}", Verdict.REFUTED, notes=(MARKUP,), **fields),
        errors=[MARKUP],
    )


@pytest.mark.parametrize(
    ("verdict", "options", "status"),
    [
        (Verdict.PROVED, {"strict": True}, 0),
        (Verdict.ASSUMED, {"strict": True}, 0),
        (Verdict.UNDECIDED, {}, 0),
        (Verdict.UNDECIDED, {"strict": True}, 1),
        (Verdict.REFUTED, {}, 1),
        (Verdict.REFUTED, {"errors": ["b.md: no such file"]}, 2),
    ],
)
def test_exit_status(verdict, options, status):
    assert results_of(claim(verdict), **options).status == status


def test_the_short_report_shows_errors_redefinitions_and_faults_in_the_source():
    results = results_of(
        claim(Verdict.PROVED, 1),
        claim(Verdict.REFUTED, 2),
        claim(Verdict.DEFINED, 3, notes=("a changes its meaning",)),
        claim(Verdict.UNDECIDED, 4, reason="unknown symbol"),
        claim(Verdict.UNDECIDED, 5, reason="$ is never closed"),
        blocks=(Maths(Place("a.md", 5), "", (), True, problem="$ is never closed"),),
    )
    for verbose, lines in ((False, [2, 3, 5]), (True, [1, 2, 3, 4, 5])):
        text = text_report(results, verbose=verbose).plain
        assert [line for line in range(9) if f"a.md:{line}:" in text] == lines
        assert "5 claims in 1 file: 1 proved, 1 refuted, 1 defined, 0 assumed, 2 undecided" in text


def test_an_annotation_of_a_notebook_names_the_cell_and_no_line_of_the_file():
    results = results_of(Claim("a,b.ipynb", 2, "5% = 1", Verdict.REFUTED, cell=3))
    assert next(github_report(results, verbose=False)) == (
        "::error file=a%2Cb.ipynb,title=refuted::a,b.ipynb:cell 3:2: 5%25 = 1"
    )


def test_markup_stays_text_in_a_terminal(marked_up):
    text = text_report(marked_up, verbose=True).plain
    assert "[red]b[/red]" in text
    assert all(line.isprintable() for line in text.split("\n"))
    assert "::warning" not in text
    assert "##[" not in text


def test_markup_stays_text_in_annotations(marked_up):
    lines = list(github_report(marked_up, verbose=True))
    assert all(line.isprintable() for line in lines)
    assert [line.count("::") for line in lines[2:]] == [0]
    assert all("::warning" not in line and "d %250A" in line for line in lines[:2])


def test_markup_stays_text_in_json(marked_up):
    report = json_report(marked_up)
    assert report.isascii()
    assert json.loads(report)["claims"][0]["path"] == MARKUP


def test_markup_stays_text_in_html(marked_up):
    tags, words = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.handle_data = words.append
    parser.feed(html_report(marked_up))
    assert "script" not in tags
    assert "<script>a</script>" in "".join(words)
    assert "{{ 7 }}" in "".join(words)
