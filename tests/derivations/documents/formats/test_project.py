from pathlib import Path

import pytest

from derivations.documents.formats import read_document
from derivations.documents.formats.folders import read_path
from derivations.documents.formats.project import MAX_BYTES, MAX_CHARACTERS
from derivations.documents.source import Maths
from derivations.errors import DocumentError


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def formulas(path):
    blocks = read_document(path).blocks
    return [m.problem or f"{m.place} {m.text}" for m in blocks if isinstance(m, Maths)]


def test_included_files_share_macros_and_keep_their_own_lines():
    write(
        {
            "main.tex": r"\usepackage{amsmath,mine}\def\dir{parts}\input{\dir/one} $\b$",
            "mine.sty": r"\def\a{x}",
            "parts/one.tex": "\\def\\b{y}\n$\\a$",
        }
    )
    assert formulas("main.tex") == ["parts/one.tex:2 x", "main.tex:1 y"]


def test_markdown_includes_files_and_headers():
    write(
        {
            "main.qmd": "---\ninclude-in-header: head.tex\n---\n{{< include _one.qmd >}}",
            "head.tex": r"\def\a{x}",
            "_one.qmd": r"$\a$",
        }
    )
    assert formulas("main.qmd") == ["_one.qmd:1 x"]


@pytest.mark.parametrize("name", ["../private", "link", "{folder}/private.tex"])
def test_nothing_outside_the_project_is_read(name, tmp_path):
    write({"private.tex": "$p$", "book/main.tex": rf"\input{{{name.format(folder=tmp_path)}}}$a$"})
    Path("book/link.tex").symlink_to(tmp_path / "private.tex")
    refusal, rest = formulas("book/main.tex")
    assert "outside the document's project" in refusal
    assert rest == "book/main.tex:1 a"


def test_the_project_is_the_whole_repository():
    write({".git/HEAD": "", "macros.tex": r"\def\a{x}", "one/main.tex": r"\input ../macros $\a$"})
    assert formulas("one/main.tex") == ["one/main.tex:1 x"]


def test_a_cycle_ends_with_a_message():
    write({"a.tex": r"\input{b}$a$", "b.tex": r"\input{a}"})
    assert formulas("a.tex") == ["a.tex includes itself: the inclusions form a cycle", "a.tex:1 a"]


def test_inclusions_that_multiply_are_cut_short():
    write({f"{k}.tex": rf"\input{{{k + 1}}}" * 2 for k in range(18)} | {"18.tex": ""})
    assert "limit of 1,000 inclusions" in formulas("0.tex")[0]


def test_a_folder_gives_each_document_once_and_survives_a_bad_one():
    write(
        {
            "notes/a.tex": "$a$",
            "notes/main.tex": r"\input{a}",
            "notes/bad.ipynb": "{",
            "notes/more/b.Rmd": "$b$",
            "notes/.ipynb_checkpoints/c.md": "$c$",
            "notes/data.csv": "x,y",
        }
    )
    error, *documents = read_path("notes")
    assert isinstance(error, DocumentError)
    assert [document.path for document in documents] == ["notes/main.tex", "notes/more/b.Rmd"]


@pytest.mark.parametrize("suffix", ["md", "tex"])
def test_a_byte_order_mark_line_ends_and_a_stray_byte_change_no_formula(suffix):
    Path(f"a.{suffix}").write_bytes(b"\xef\xbb\xbfCaf\xe9\r\n\r\n$$\r\na = b$$\r\n")
    assert formulas(f"a.{suffix}") == [f"a.{suffix}:3 a = b"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_file_saved_as_utf_16_is_read(encoding):
    Path("a.md").write_bytes("\ufeffCafé\r\n\r\n$σ = b$".encode(encoding))
    assert formulas("a.md") == ["a.md:3 σ = b"]


@pytest.mark.parametrize(
    ("byte", "size", "reason"),
    [
        (b"\0", 9, "binary"),
        (b"a", MAX_BYTES + 1, "bytes"),
        (b"a", MAX_CHARACTERS + 1, "characters"),
    ],
)
def test_a_file_that_is_no_document_is_refused(byte, size, reason):
    Path("a.md").write_bytes(byte * size)
    with pytest.raises(DocumentError, match=f"a.md: .*{reason}"):
        read_document("a.md")
