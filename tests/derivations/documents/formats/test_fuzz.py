import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derivations.documents.formats import parse_document
from derivations.documents.source import Maths

WORDS = r"""
    $ $$ \[ \] \( \) { } [ ] < > \ \\ % # #1 ##1 = & | ` ``` ~~~ ::: {math} {note} {$$} {/$$}
    <!-- --> <pre> --- title: math: - * 1 x word \a \b \def \let \newcommand \newenvironment \frac
    \DeclareMathOperator \DeclarePairedDelimiter \ensuremath \text \only \kern \iffalse \fi \verb
    \input \usepackage \section \title \frametitle \item \begin{frame} \begin{align} \end{align}
    \begin{alignat} \begin{document} \begin{verbatim} olsproof: ![ ]( ) &#xfdd0;"""
PIECES = [
    *WORDS.split(),
    *("\n", "\n", "\n\n", " ", " ", "    ", "\t", "\r", "\ufdd0", "\x0c"),
]


@pytest.mark.parametrize("path", ["notes.md", "notes.tex"])
@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_read_and_every_character_has_a_line_of_the_source(path, text):
    last_line = text.count("\n") + text.count("\r") + 1
    for block in parse_document(text, path).blocks:
        assert 1 <= block.place.line <= last_line
        if isinstance(block, Maths):
            assert len(block.lines) == len(block.text)
            assert all(1 <= line <= last_line for line in block.lines)
