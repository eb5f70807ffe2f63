"""The shape of a formula, before any symbol has a meaning."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from derivations.errors import InputError


class Unreadable(InputError):
    """Maths that has no reading. The message says why."""


MATRIX_ALGEBRA = "matrix algebra is outside the method"
CLOSERS = {"(": ")", "[": "]", r"\{": r"\}", "|": "|", "||": "||", "<": ">", "{": "}"}


class Node(NamedTuple):
    """A piece of syntax.

    kind      text           parts
    number    its digits
    name      its letters
    accent    hat, bar, ...  the body
    sub, sup                 the base and the script
    mark      ', * or T      the base
    frac                     the numerator and the denominator
    root                     the radicand, and perhaps the degree
    bracket   the opener     what it holds
    sum                      the terms, of which a subtracted one is a `neg`
    product                  the factors, with a `times` or `slash` wherever one was written
    list                     the items
    given                    what stands before the bar, and after it
    relation  the sign       the two sides

    A product is flat. Whether a factor is a function or an operator, and how far it reaches,
    depends on what its symbol means.
    """

    kind: str
    text: str = ""
    parts: tuple[Node, ...] = ()

    def __str__(self) -> str:
        shown = [str(part) for part in self.parts]
        match self.kind:
            case "name" | "times" if self.text in _COMMANDS:
                return _COMMANDS[self.text]
            case "accent":
                return f"\\{self.text}{{{shown[0]}}}"
            case "bracket":
                return self.text + shown[0] + CLOSERS[self.text]
            case "mark":
                return shown[0] + ("'" if self.text == "'" else f"^{{{self.text}}}")
            case "sum":
                return " + ".join(shown).replace("+ -", "- ")
            case "product":
                return " ".join(shown).replace(" (", "(").replace(" [", "[")
            case "list" | "given" | "relation":
                return _JOINERS.get(self.kind, f" {self.text} ").join(shown)
        return _FORMS[self.kind].format(*shown) if self.parts else self.text


_COMMANDS = {word: "\\" + word for word in ("sum", "prod", "log", "exp")} | {"*": r"\cdot"}
_JOINERS = {"list": ", ", "given": " | "}
_FORMS = {
    "sub": "{}_{{{}}}",
    "sup": "{}^{{{}}}",
    "frac": r"\frac{{{}}}{{{}}}",
    "root": r"\sqrt{{{}}}",
    "neg": "-{}",
}

ZERO, ONE, TWO = (Node("number", digit) for digit in "012")
DOTS = Node("name", "...")


def name(text: str) -> Node:
    return Node("name", text)


def bracketed(node: Node) -> Node:
    return Node("bracket", "(", (node,))


def negated(node: Node) -> Node:
    return Node("neg", "", (node,))


def raised_to(base: Node, exponent: Node) -> Node:
    return Node("sup", "", (base, exponent))


def subscripted(base: Node, script: Node) -> Node:
    return Node("sub", "", (base, script))


def product(*factors: Node) -> Node:
    return Node("product", "", factors)


def joined(kind: str, parts: Sequence[Node]) -> Node:
    """A sum, product or list, or its only part."""
    return parts[0] if len(parts) == 1 else Node(kind, "", tuple(parts))


def parts_of(kind: str, node: Node) -> tuple[Node, ...]:
    """The inverse of `joined`."""
    return node.parts if node.kind == kind else (node,)


def is_round(node: Node) -> bool:
    """Whether a node is a bracket that only groups."""
    return node.kind == "bracket" and node.text in ("(", "[", r"\{", "{")


def unbracketed(node: Node) -> Node:
    while is_round(node):
        node = node.parts[0]
    return node


def scripts(node: Node) -> tuple[Node, Node | None, Node | None]:
    """A base, its subscript and its superscript."""
    lower = upper = None
    if node.kind == "sup":
        node, upper = node.parts
    if node.kind == "sub":
        node, lower = node.parts
    return node, lower, upper


def head(node: Node) -> str:
    """The name under any scripts, or nothing."""
    base = scripts(node)[0]
    return base.text if base.kind == "name" else ""


def is_repeated(node: Node) -> bool:
    """Whether it is the sign of a sum or a product, with its limits."""
    return head(node) in ("sum", "prod")


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.parts))


def rewrite(node: Node, rule: Callable[[Node], Node | None]) -> Node:
    """Replace each outermost part for which the rule gives a node."""
    return rule(node) or node._replace(parts=tuple(rewrite(part, rule) for part in node.parts))
