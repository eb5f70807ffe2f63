import re
import shutil
import subprocess
from pathlib import Path

import pytest
from rich.cells import cell_len

from derivations.documents.checking import check_document
from derivations.documents.formats import parse_document
from derivations.proofs.formats import Format, written
from derivations.proofs.pages.blocks import Heading, Page
from derivations.proofs.pages.book import book
from derivations.proofs.school.surface import same
from derivations.proofs.steps import DEFINITION, Chain
from derivations.theory.catalogue import theorems

COMMITTED = Path(__file__).parents[3] / "docs" / "proofs.md"


@pytest.fixture(scope="module")
def whole():
    return book()


@pytest.fixture(scope="module")
def chains(whole):
    found = {}
    for block in whole.blocks:
        if isinstance(block, Heading):
            own = found.setdefault(block.name, [])
        elif isinstance(block, Chain):
            own.append(block)
    return {name: found[name] for name, theorem in theorems.items() if not theorem.slip}


def test_the_committed_book_is_current(whole):
    refresh = "run: olsproof prove --all -o docs/proofs.md"
    assert written(whole, Format.MARKDOWN) == COMMITTED.read_text(encoding="utf-8"), refresh


def test_every_claim_has_a_short_proof_with_no_leap(chains):
    for name, own in chains.items():
        assert len(own) >= len(theorems[name].claims), name
        for chain in own:
            assert chain.is_explained, name
            assert 1 <= len(chain.steps) <= 12, name


def test_a_proof_cites_only_earlier_theorems(chains):
    order = list(theorems)
    cited = [(name, each.name) for name, own in chains.items() for c in own for each in c.citations]
    assert len(cited) > 100
    assert [pair for pair in cited if order.index(pair[1]) >= order.index(pair[0])] == []


def test_a_step_that_cites_something_needs_it(chains):
    steps = [
        (name, link, step)
        for name, own in chains.items()
        for chain in own
        for link, step in zip(chain.links, chain.steps, strict=True)
        if step.sign == "=" and any(r.theorem or r.words == DEFINITION for r in step.reasons)
    ]
    assert [name for name, link, _ in steps if same(*link.sides)] == []


def test_text_fits_a_terminal(whole):
    assert max(map(cell_len, written(whole, Format.TEXT).splitlines())) <= 80


def test_html_stands_alone_and_its_links_lead_somewhere(whole):
    page = written(whole, Format.HTML)
    links = set(re.findall(r'href="([^"]*)"', page))
    assert links and links <= {f"#{name}" for name in re.findall(r'id="([^"]*)"', page)}
    assert not any(part in page for part in ("src=", "<script", "@import", "\\"))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_with_nothing_off_the_page(whole, tmp_path):
    (tmp_path / "book.tex").write_text(written(whole, Format.LATEX))
    command = ["pdflatex", "-halt-on-error", "-draftmode", "book.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert b"Overfull" not in log


@pytest.mark.parametrize(("format", "path"), [(Format.MARKDOWN, "a.md"), (Format.LATEX, "a.tex")])
def test_the_checker_bears_out_the_opening_chapters(whole, format, path):
    starts = [n for n, b in enumerate(whole.blocks) if isinstance(b, Heading) and b.level == 1]
    opening = Page(whole.blocks[: starts[3]], whole.title, whole.numbers)
    verdicts = [c.verdict for c in check_document(parse_document(written(opening, format), path))]
    assert "refuted" not in verdicts
    assert verdicts.count("proved") >= 0.95 * len(verdicts) > 100
