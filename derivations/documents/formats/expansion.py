"""Expands a document's own macros, within a limit."""

import re
from collections import Counter
from collections.abc import Sequence

from derivations.documents.formats.definitions import DEFINERS, Macro, Macros, define
from derivations.documents.formats.tokens import Allowance, Malformed, Stream, Token

MAX_EXPANSION = 10_000

# The commands of etoolbox and ifthen take arguments and have no \fi.
_CONDITIONAL = re.compile(r"\\if(?!f$|thenelse|toggle|bool|str|def$|defempty|blank).*")


class Expander:
    """The macros that one document has defined so far."""

    def __init__(self) -> None:
        self.macros: Macros = {}
        self._allowance = Allowance()
        self._growth: Counter[Token] = Counter()
        self._runaways: set[Macro] = set()

    def stream(self, tokens: Sequence[Token]) -> Stream:
        return Stream(tokens, self._allowance)

    def carry_out(self, token: Token, stream: Stream) -> bool:
        """Expand or obey a token just taken from the stream. False if it stands for itself."""
        if token.call and self._growth[token.call] > MAX_EXPANSION:
            return True  # The rest of a runaway expansion, which has been reported.
        if not token.text.startswith("\\"):
            return False
        try:
            if token.expandable and (macro := self.macros.get(token.text)):
                self._expand(token, macro, stream)
            elif token.text in DEFINERS:
                define(token, stream, self.macros)
            elif token.text == r"\iffalse" or (token.text == r"\if" and stream.take("0")):
                _skip_branch(stream)
            else:
                return False
        except Malformed as error:
            raise Malformed(f"cannot follow {(token.call or token).text}: {error}") from None
        return True

    def _expand(self, token: Token, macro: Macro, stream: Stream) -> None:
        if not all(map(stream.take, macro.prefix)):
            raise Malformed("its use does not match its definition")
        arguments = {f"#{k}": read(stream) for k, read in enumerate(macro.parameters, 1)}
        call = token.call or token
        size = sum(len(arguments.get(part.text, "1")) for part in macro.body)
        self._growth[call] += max(1, size - sum(map(len, arguments.values())))
        if self._growth[call] > MAX_EXPANSION or macro in self._runaways:
            self._runaways.add(self.macros.get(call.text) or macro)
            raise Malformed(f"it calls itself or expands to more than {MAX_EXPANSION:,} tokens")
        result: list[Token] = []
        for part in macro.body:
            if part.text in arguments:
                result += arguments[part.text]
            elif not part.text.startswith("%"):
                text = part.text[1:] if part.text.startswith("##") else part.text
                result.append(Token(text, token.place, call, part.expandable))
        stream.push(result)


def _skip_branch(stream: Stream) -> None:
    skipped = []
    depth = 0
    while stream:
        skipped.append(token := stream.pop())
        if depth == 0 and token.text in (r"\fi", r"\else"):
            return
        depth += bool(_CONDITIONAL.fullmatch(token.text)) - (token.text == r"\fi")
    stream.push(skipped)
    raise Malformed(r"its \fi is missing")
