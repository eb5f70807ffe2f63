r"""What `\newcommand` and its relatives say."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from derivations.documents.formats.tokens import (
    ENVIRONMENTS,
    Malformed,
    Stream,
    Token,
    spell,
    tokenize,
)

# Takes one argument of a call from the stream.
Parameter = Callable[[Stream], Sequence[Token]]


@dataclass(frozen=True, slots=True, eq=False)
class Macro:
    parameters: Sequence[Parameter]
    body: Sequence[Token]
    # What must stand between the name and the first argument, as in \def\f(#1){...}.
    prefix: Sequence[str] = ()


# None marks a command whose definition we do not follow, so that it stays as written.
Macros = dict[str, Macro | None]

_KEPT = re.compile(rf"\\(?:begin|end)\{{(?:{ENVIRONMENTS}|frame|document)\*?\}}")
# A body with these draws a symbol or runs a program. The macro's name says more than that would.
_PROGRAMMING = re.compile(
    r"\\(?:\w*@.*|if(?!f$).*|If\w+|csname|expandafter|futurelet|mathpalette|mathchoice|ooalign"
    r"|[lr]lap|setbox|sbox|raisebox|scalebox|rotatebox|vbox|tikz)"
)


def define(command: Token, stream: Stream, macros: Macros) -> None:
    """Read the definition that `command`, one of `DEFINERS`, starts."""
    stream.take("*")
    name = spell(stream.argument())
    found = DEFINERS[command.text](name, command, stream, macros)
    if name in macros and command.text.lower().startswith(r"\provide"):
        return
    for key, macro in found.items():
        # Only the look of these is ever redefined, and we must still know them.
        if key.startswith("\\") and key not in DEFINERS and not _KEPT.fullmatch(key):
            opaque = macro is None or any(_PROGRAMMING.fullmatch(t.text) for t in macro.body)
            macros[key] = None if opaque else macro


def _optional(default: Sequence[Token], stream: Stream) -> Sequence[Token]:
    given = stream.optional()
    if given is None:
        # The default was written with the definition, but counts as written at the call.
        return [replace(token, place=stream.place) for token in default]
    return given


def _star(stream: Stream) -> Sequence[Token]:
    stream.take("*")
    return ()


def _signature(stream: Stream) -> list[Parameter]:
    count = spell(stream.optional() or ()) or "0"
    if not re.fullmatch("[0-9]", count):
        raise Malformed("a macro takes from 0 to 9 arguments")
    parameters: list[Parameter] = [Stream.argument] * int(count)
    if (default := stream.optional()) is not None:
        parameters[:1] = [partial(_optional, default)]
    return parameters


def _command(name: str, _: Token, stream: Stream, __: Macros) -> Macros:
    return {name: Macro(_signature(stream), stream.argument())}


def _environment(name: str, _: Token, stream: Stream, __: Macros) -> Macros:
    return {
        rf"\begin{{{name}}}": Macro(_signature(stream), stream.argument()),
        rf"\end{{{name}}}": Macro((), stream.argument()),
    }


def _document_command(name: str, _: Token, stream: Stream, __: Macros) -> Macros:
    letters, body = spell(stream.argument()).replace(" ", ""), stream.argument()
    if set(letters) - {"m"}:
        return {name: None}
    return {name: Macro([Stream.argument] * len(letters), body)}


def _def(name: str, _: Token, stream: Stream, __: Macros) -> Macros:
    stream.skip_spaces()
    delimiters: list[list[str]] = [[]]
    for token in stream.until("{"):
        if token.text.startswith("#"):
            delimiters.append([])
        elif token.text != " ":
            delimiters[-1].append(token.text)
    body = stream.until("}")
    prefix, *ends = delimiters
    if any(len(end) > 1 for end in ends):
        return {name: None}
    parameters: list[Parameter] = [
        partial(Stream.until, closer=end[0]) if end else Stream.argument for end in ends
    ]
    return {name: Macro(parameters, body, prefix)}


def _let(name: str, _: Token, stream: Stream, macros: Macros) -> Macros:
    stream.take("=")
    target = stream.argument()
    if spell(target) in (r"\relax", r"\undefined"):
        return {name: None}
    # The copy keeps today's meaning, even if its original is redefined later.
    frozen = Macro((), [replace(token, expandable=False) for token in target])
    return {name: macros.get(spell(target)) or frozen}


def _operator(name: str, command: Token, stream: Stream, _: Macros) -> Macros:
    opener, brace, closer = tokenize(r"\operatorname{}", command.place)
    return {name: Macro((), [opener, brace, *stream.argument(), closer])}


def _paired(name: str, command: Token, stream: Stream, _: Macros) -> Macros:
    left, content, right = tokenize(r"\left#3\right", command.place)
    body = [left, *stream.argument(), content, right, *stream.argument()]
    return {name: Macro([_star, partial(_optional, ()), Stream.argument], body)}


DEFINERS: Mapping[str, Callable[[str, Token, Stream, Macros], Macros]] = {
    r"\newcommand": _command,
    r"\renewcommand": _command,
    r"\providecommand": _command,
    r"\DeclareRobustCommand": _command,
    r"\newenvironment": _environment,
    r"\renewenvironment": _environment,
    r"\NewDocumentCommand": _document_command,
    r"\RenewDocumentCommand": _document_command,
    r"\ProvideDocumentCommand": _document_command,
    r"\DeclareDocumentCommand": _document_command,
    r"\def": _def,
    r"\gdef": _def,
    r"\edef": _def,
    r"\let": _let,
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _paired,
}
