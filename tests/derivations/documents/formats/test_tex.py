import pytest

from derivations.documents.formats import parse_document
from derivations.documents.source import Directive, Maths, Prose, Section


def blocks(text, kind=Maths):
    return [block for block in parse_document(text, "notes.tex").blocks if isinstance(block, kind)]


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        (r"\newcommand{\m}{\bar x}$\m$", r"\bar x"),
        (r"\newcommand*\m[1]{\bar#1}$\m xy$", r"\bar xy"),
        (r"\newcommand{\s}[2][i]{\sum_#1 #2}$\s{a}+\s[j]{b}$", r"\sum_i a+\sum_j b"),
        (r"\def\m{a}\renewcommand{\m}{b}\providecommand{\m}{c}$\m$", "b"),
        (r"\def\p(#1,#2){#2-#1}$\p(a,b)$", "b-a"),
        (r"\def\a{x}\let\b=\a\def\a{y}$\b\a$", "xy"),
        (r"\let\old\hat\renewcommand{\hat}[1]{\old{#1}}$\hat b$", r"\hat{b}"),
        (r"\DeclareMathOperator*{\V}{Var}$\V(y)$", r"\operatorname{Var}(y)"),
        (
            r"\DeclarePairedDelimiter\abs{|}{|}$\abs*{a}\abs[\big]b$",
            r"\left|a\right|\left|b\right|",
        ),
        (r"\NewDocumentCommand{\f}{m m}{#1/#2}$\f ab$", "a/b"),
        (r"\newcommand{\b}{\ensuremath{\beta}\xspace}So \b is", r"\beta"),
        (r"\newcommand{\b}{\ensuremath{\beta}\xspace}$\b+1$", r"\beta+1"),
        (r"\def\a{S_1}\def\b{S_2}$\frac\a\b \b$", r"\frac{S_1}{S_2} S_2"),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}\be a \ee", "a"),
        (r"\newenvironment{eq}{\[}{\]}\begin{eq}a\end{eq}", "a"),
        (r"\def\make#1{\def#1##1{##1^2}}\make\sq$\sq a$", "a^2"),
        (r"\def\E{\mathpalette\draw{E}}$\E[y]$", r"\E[y]"),
        (r"\def\ob#1{\mkern 1.5mu\overline{#1}}$\ob x$", r"\overline{x}"),
        (r"\renewenvironment{align}{\old}{\endold}\begin{align}a\end{align}", "a"),
        (r"$\Var(y)$", r"\Var(y)"),
        (r"$a \mbox{ if $b$}$", r"a \mbox{ if $b$}"),
        (r"\[a \uncover<2->{= b} \alert<3>{c}\]", r"a = b \alert{c}"),
        (r"$a = \Sexpr{d$b}$", r"a = \computedvalue"),
        ("\\[a % = b\n\n+ c\\]", "a + c"),
        (r"5\% of \$3 \\[2pt] \url{a%b} $a$", "a"),
        (r"\verb|$b$| \iffalse $c$ \ifx ab \else \fi $d \iff e$ \else $a$ \fi", "a"),
        ("\\begin{verbatim}$b$\\end{verbatim}\\begin{comment}\n$c$\\end{comment}$a$", "a"),
        ("<<fit>>=\nd$x = d$y\n@\n$a$", "a"),
        (r"\newcolumntype{C}{>{$}c<{$}}\begin{document}$a$\end{document}$b$", "a"),
        (r"\begin{tabular}{>{$}c<{$}}$a$\end{tabular}", "a"),
    ],
)
def test_the_text_of_a_formula(text, latex):
    assert [(maths.text, maths.problem) for maths in blocks(text)] == [(latex, None)]


def test_a_macro_stands_on_the_line_of_its_call_and_its_arguments_on_their_own():
    [maths] = blocks("\\newcommand{\\e}[2][=]{#1 = #2}\n\\begin{align*}\n\\e{a\n= b}\\end{align*}")
    assert [line for c, line in zip(maths.text, maths.lines, strict=True) if c == "="] == [3, 3, 4]
    assert (maths.environment, maths.display) == ("align", True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (r"\def\a{\a}$\a$", "calls itself"),
        (r"\def\a{\a\a}$\a$", "calls itself"),
        (r"\def\a{\b}\def\b{x\a}\a", "calls itself"),
        (r"\def\a#1{\a{#1#1}}$\a x$", "calls itself"),
        (r"\def\d#1{#1#1}$" + r"\d{" * 40 + "x" + "}" * 40 + "$", "10,000 tokens"),
        (r"\def\f#1{#1}$\f$", "argument is missing"),
        (r"\def\f#1{#1}$\f{a$", "closing } is missing"),
        (r"$\only<1>{a}\only<2>{b}$", "overlay"),
        ("$a = b", "never closed"),
        ("$$a = b", "never closed"),
        ("$$a = b$", "single"),
        (r"\begin{align}a = b", "never closed"),
        (r"\iffalse", r"\fi is missing"),
        (r"\input{absent}", "not found"),
    ],
)
def test_a_bad_formula_is_reported_and_the_rest_is_read(text, reason):
    bad, *rest = blocks(text + "\n\nThen $c$ and \\[d\\]")
    assert reason in bad.problem
    assert [(maths.text, maths.problem) for maths in rest] == [("c", None), ("d", None)]


def test_titles_and_frames():
    text = r"""\title[Short]{Lines}\usetheme{plain}\begin{document}\section*{On \emph{slopes}}
    \begin{frame}[fragile]{One}\end{frame}\begin{frame}\frametitle{If $a$}\end{frame}"""
    assert [(s.title, s.slide) for s in blocks(text, Section)] == [
        ("Lines", False),
        ("On slopes", False),
        ("One", True),
        ("If $a$", True),
    ]
    assert [maths.text for maths in blocks(text)] == ["a"]


def test_prose_loses_its_markup():
    text = r"\begin{definition}\label{d}Let \textbf{the}~mean\ldots $m$ \item<2-> 5\%"
    assert [prose.text for prose in blocks(text, Prose)] == [
        "\n\nDefinition. Let the mean… ",
        "\n\n5%",
    ]


def test_directives_come_from_comments():
    [directive] = blocks("\\% olsproof: no\n%% olsproof: ignore\n$a$", Directive)
    assert (directive.place.line, directive.text) == (2, "ignore")
