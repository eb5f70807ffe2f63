import json

import pytest

from derivations.documents.formats import parse_document
from derivations.documents.source import Directive, Maths, Prose, Section
from derivations.errors import DocumentError


def blocks(text, kind, path="notes.md"):
    return [block for block in parse_document(text, path).blocks if isinstance(block, kind)]


def formulas(text):
    """Each formula with the line of its last equals sign, or with its problem."""
    return [
        (m.text, m.problem or m.place_of(max(0, m.text.rfind("="))).line)
        for m in blocks(text, Maths)
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("So $a = b$.", 1),
        ("So $ a = b $ here.", 1),
        ("So $a\n= b$.", 2),
        ("So $`a = b`$.", 1),
        ("So `a = b`$.", 1),
        ("So {math}`a = b`.", 1),
        ("So {$$}a = b{/$$}.", 1),
        (r"So \(a = b\).", 1),
        (r"So \\(a = b\\).", 1),
        ("\\[\na = b\n\\]", 2),
        ("$$\na\n=\nb\n$$", 3),
        ("$$\n\na\n\n= b\n\n$$", 5),
        ("Text\n$$a = b$$ {#eq-one}\nmore", 2),
        ("$$ {1|2}\na = b\n$$", 2),
        ("```math\na = b\n```", 2),
        ("```$\na = b\n```", 2),
        ("```{math}\n:label: one\n\na = b\n```", 4),
        ("```{math} a = b\n```", 1),
        (":::{math}\n:label: one\na = b\n:::", 3),
        ("````{note}\n```python\n'$c = d$'\n```\n```{math}\na = b\n```\n````", 6),
        ("```{admonition} Title\n:class: tip\n$a = b$\n```\n\n```\n$c = d$\n```", 3),
        ('```{theorem, name="One"}\n$$a = b$$\n```', 2),
        ("```{=latex}\n\\begin{equation}\na = b\n\\end{equation}\n```", 3),
        ("::: {.callout-note}\n$$a = b$$\n:::", 2),
        ("\\begin{align*}\na = b\n\\end{align*}", 2),
        ("\\begin{alignat}{2}\na = b\n\\end{alignat}", 2),
        ("> $$\n> a\n> = b\n> $$", 3),
        ("> ```math\n> a = b\n> ```", 2),
        ("A> {$$}\nA> a = b\nA> {/$$}", 2),
        ("1. One\n\n    $$\n    a = b\n    $$", 4),
        ("(a) One\n\n    $$a = b$$", 3),
        ("??? tip\n    Text\n\n    $$a = b$$", 4),
        ("\\begin{equation}a = b (\\#eq:one)\\end{equation}", 1),
        ("!!! note\n\n    $$a = b$$", 3),
        ("| one |\n|---|\n| x | $a = b$ |", 3),
        ("<div>\n$$a = b$$\n</div>", 2),
        ("Text[^1]\n\n[^1]: $a = b$", 3),
        ("![The line $a = b$](plot.png)", 1),
        ("It costs $5, or $10 if $a = b$.", 1),
        ("From $5-$10 and \\$4: $a = b$", 1),
        ("Use `d$x` and `d$y`, so $a = b$", 1),
        ("$$a = b % c = d\n$$", 1),
        ("---\ntitle: $c = d$\n---\n$a = b$", 4),
        ("One\r\n\r\n$$\r\na = b\r\n$$\r\n", 4),
        ("One\x0c\u2028two\n$a = b$", 2),
    ],
)
def test_a_formula_is_found_on_its_line(text, line):
    assert formulas(text) == [("a = b", line)]


@pytest.mark.parametrize(
    "text",
    [
        "`$a = b$`",
        "``one ` $a = b$``",
        "```latex\n$$a = b$$\n```",
        "~~~\n$$a = b$$\n~~~",
        "- ```{r}\n  $$a = b$$\n  ```",
        "````md\n```\n$$a = b$$\n```\n````",
        ":::{code-cell} python\n'$a = b$'\n:::",
        "Code:\n\n    $$a = b$$",
        "<!--\n\n$$a = b$$\n\n-->",
        "% $a = b$",
        "<pre>\n$a = b$\n</pre>",
        "{% highlight r %}\n$a = b$\n{% endhighlight %}",
        "[link](http://example.org/$a=b$)",
        "Between $5 and $20, or $30.",
    ],
)
def test_code_comments_and_prices_are_not_maths(text):
    assert formulas(text) == []


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("$$\na\n+ b\n- c\n> d\n$$", "a + b - c > d"),
        ("$$\na\n~~~ + b\n$$", "a ~~~ + b"),
        ("| h |\n|---|\n| $|a| = b$ |", "|a| = b"),
        (r"$a \text{ if $b$ holds}$", r"a \text{ if $b$ holds}"),
        ("$b = `r fit$slope`$", r"b = \computedvalue"),
        (r"\begin{align}a\\\end{align}", r"a\\"),
        ("$r = 65%$", r"r = 65\%"),
        (r"$x\_i &lt; 1$", "x_i < 1"),
        ("```{math}\na = b\n\nc = d\n```", r"a = b \\ c = d"),
        ("$\\newcommand{\\m}{\\bar x}$ and $\\m$", r"\bar x"),
        ("\\newcommand{\\m}[1]{\n\\bar #1}\n\n$\\m x$", r"\bar x"),
        ("---\nheader-includes:\n  - \\def\\m{\\bar x}\n---\n$\\m$", r"\bar x"),
        ("---\nmath:\n  '\\m': '\\bar #1'\n---\n$\\m{x}$", r"\bar x"),
    ],
)
def test_the_text_of_a_formula(text, latex):
    assert [found for found, _ in formulas(text)] == [latex]


@pytest.mark.parametrize(
    "opener", ["$", "$$", "$$\n", r"\[", r"\begin{align}", "<!-- ", "```\n", "{$$}"]
)
@pytest.mark.parametrize("between", ["\n\nThen\n\n", "\n\n## Next\n\n", "\n\n"])
def test_an_unclosed_delimiter_is_reported_and_the_rest_is_read(opener, between):
    first, *rest = formulas(f"{opener}a = b{between}$$c = d$$\n\nand $$e = f$$")
    assert "never closed" in first[1]
    assert [text for text, _ in rest] == ["c = d", "e = f"]


def test_double_dollars_among_words_are_inline():
    found = blocks("The mean $$m$$ is\n\n$$m = 1$$ (label)", Maths)
    assert [maths.display for maths in found] == [False, True]


def test_prose_loses_its_markup_and_keeps_its_paragraphs():
    text = "**Let** the [mean](/D/mean) be\n$m$, <b>say</b>.\n\n- One\n- Two"
    assert [prose.text for prose in blocks(text, Prose)] == [
        "Let the mean be ",
        ", say.\n\nOne\n\nTwo\n\n",
    ]


def test_titles_and_slides():
    text = "---\ntheme: plain\ntitle: Lines\n---\n## On $b$ {#b}\n\n---\nlayout: two\n---\nEnd"
    assert [(s.place.line, s.title, s.slide) for s in blocks(text, Section)] == [
        (1, "Lines", False),
        (5, "On $b$", False),
        (7, "", True),
    ]


def test_directives_come_from_comments_only():
    text = "olsproof: no\n\n<!-- note\nolsproof: ignore -->\n$$a % olsproof: assume b\n$$"
    assert [(d.place.line, d.text) for d in blocks(text, Directive)] == [
        (4, "ignore"),
        (5, "assume b"),
    ]


def test_a_notebook_counts_lines_within_cells_and_shares_its_macros():
    cells = [
        {"cell_type": "markdown", "source": "$\\def\\m{b}$"},
        {"cell_type": "code", "source": ["'$c = d$'"]},
        {"cell_type": "markdown", "source": ["Text\n", "$a = \\m$"]},
    ]
    [maths] = blocks(json.dumps({"cells": cells}), Maths, "notes.ipynb")
    assert (maths.text, str(maths.place)) == ("a = b", "notes.ipynb:cell 3:2")


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "[" * 100_000,
        '{"cells": [1]}',
        '{"cells": [{"cell_type": "markdown", "source": 1}]}',
    ],
    ids=range(5),
)
def test_a_damaged_notebook_is_refused(text):
    with pytest.raises(DocumentError, match=r"notes\.ipynb: "):
        parse_document(text, "notes.ipynb")
