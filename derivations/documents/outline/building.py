"""Cutting a document into sentences, and joining the chains that run over several formulas."""

import re
from dataclasses import replace

from derivations.documents.outline.leads import Role, role_after
from derivations.documents.outline.sentences import Part, Sentence, Statement, Unread
from derivations.documents.source import Document, Maths, Prose, Section
from derivations.latex.layout import Chain, lay_out
from derivations.latex.syntax import Unreadable

_END = re.compile(
    r"(?<!\b[a-z])(?<!\bvs)(?<!\b[Ee]q)[.!?]+(?:\s+|$)(?![a-z])|(?<![:,;])\n\n(?![a-z(])"
)
_OPERATOR_WORD = re.compile(r"\b(?:E|Var|Cov|var|cov|SE|se|SD|sd|Corr|log|exp)\s?$")
_OVER_N = re.compile(r"_\s*\{\s*n\s*=\s*1\s*\}\s*\^\s*\{?\s*N")
_UP_TO_N = re.compile(r"=\s*1\s*\}\s*\^\s*\{?\s*n\b")
_COUNT = re.compile(r"\b(?:one|two|three|four|five)\s*(?:$|:)", re.IGNORECASE)  # As in "Part One".
_SHORT = 40
# These keep the work on an endless sentence linear in its length.
_LONGEST_SENTENCE = 100
_LONGEST_LEAD = 200


def outline(document: Document) -> list[Part]:
    builder = _Builder(_counts_rows_with_n(document))
    for block, following in zip(document.blocks, [*document.blocks[1:], None], strict=False):
        match block:
            case Prose(text=text):
                displayed = isinstance(following, Maths) and following.display
                builder.words(text.rstrip() + " " if displayed else text)
            case Maths():
                builder.formula(block)
            case _:
                builder.close(paragraph=isinstance(block, Section))
                builder.parts.append(block)
                if isinstance(block, Section):
                    builder.previous, builder.sentence.heading = None, _COUNT.sub("", block.title)
    builder.close()
    return builder.parts


def _counts_rows_with_n(document: Document) -> bool:
    """Whether sums run over n, from 1 to N, and none runs up to n."""
    maths = " ".join(block.text for block in document.blocks if isinstance(block, Maths))
    return bool(_OVER_N.search(maths)) and not _UP_TO_N.search(maths)


class _Builder:
    def __init__(self, n_is_index: bool) -> None:
        self.renamed = {"n": "i"} if n_is_index else {}
        self.parts: list[Part] = []
        self.sentence = Sentence(opens_paragraph=True)
        self.lead = ""
        self.previous: Sentence | None = None
        self.last: Statement | None = None
        self.last_displayed: Statement | None = None
        self.count = 0

    def close(self, paragraph: bool = False) -> None:
        sentence = self.sentence
        if sentence.statements or sentence.text.strip():
            brief = len(sentence.text) < _SHORT or not sentence.opens_paragraph
            sentence.before = self.previous if brief else None
            # Words that have led to their own claim say nothing of the next one.
            spent = any(
                s.signs and s.role is Role.CLAIM and s.formula.display for s in sentence.statements
            )
            self.previous = None if spent and len(sentence.text) > _SHORT // 2 else sentence
            if self.parts and isinstance(self.parts[-1], Sentence):
                self.parts[-1].after = sentence
            self.parts.append(sentence)
            self.sentence = Sentence(opens_paragraph=paragraph)
        else:
            sentence.opens_paragraph |= paragraph
        self.lead = ""

    def words(self, text: str) -> None:
        if self.last and not self.lead and re.match(r"\s*(?:[+*/×·^]|[-−] *\d)", text):
            self.last.fragment |= not self.last.formula.display
            self.last.cut_short |= self.last.fragment and text[:1] in "+/×·^"
        start = 0
        for end in _END.finditer(text):
            self.extend(text[start : end.end()])
            self.close(paragraph="\n\n" in end[0])
            start = end.end()
        self.extend(text[start:])

    def extend(self, words: str) -> None:
        self.sentence.text += words
        self.sentence.words += words + " "
        self.lead += words

    def formula(self, formula: Maths) -> None:
        if (word := _OPERATOR_WORD.search(self.lead)) and re.match(r"[(\[]|\\left", formula.text):
            lines = formula.lines[:1] * len(word[0]) + formula.lines
            formula = replace(formula, text=word[0] + formula.text, lines=lines)
        try:
            if formula.problem:
                raise Unreadable(formula.problem)
            items = lay_out(formula.text, self.renamed)
        except Unreadable as error:
            self.close()
            self.parts.append(Unread(formula, str(error)))
            return
        for item in items:
            if isinstance(item, Chain) and not item.signs and item.sides[0].hides_relation:
                self.close()
                self.parts.append(Unread(formula, "a bracket is never closed"))
            elif isinstance(item, Chain):
                self.chain(item, formula)
            else:
                self.words(f" {item} " if item[0].isalpha() else f"{item} ")

    def chain(self, chain: Chain, formula: Maths) -> None:
        if len(self.sentence.statements) == _LONGEST_SENTENCE:
            self.close()
        self.lead = self.lead[-_LONGEST_LEAD:]
        places = [formula.place_of(sign.start) for sign in chain.signs]
        statement = Statement(chain.sides, chain.signs, places, formula, chain.unsure, chain.aside)
        self.count += 1
        statement.ordinal = self.count
        self.introduce(statement)
        if not chain.aside:
            self.join(statement)
        self.sentence.statements.append(statement)
        if chain.signs:
            self.lead = ""
            self.sentence.text += " … "
        else:
            mention = chain.sides[0].latex[:_SHORT]
            self.sentence.text += mention
            self.lead += mention
        if not chain.aside:
            self.last = statement
            above = self.last_displayed
            opens = statement.role is Role.GLOSS and not (above and above.formula is formula)
            if formula.display and (opens or statement.role in (Role.CLAIM, Role.DEFINITION)):
                self.last_displayed = statement

    def introduce(self, statement: Statement) -> None:
        """Read the words that lead up to a statement."""
        earlier = [s for s in self.sentence.statements if s.signs]
        before = earlier[-1] if earlier else None
        statement.lead = lead = self.lead
        inherited = before.role if before else Role.CLAIM
        if before and before.compares_rows and earlier[1:] and not statement.compares_rows:
            inherited = earlier[-2].role  # In "A if i = j, and B", B goes with A.
        apart = before and before.formula is not statement.formula and not lead.strip(" ,\n")
        apart = apart and (
            statement.formula.display or inherited in (Role.CONDITION, Role.HYPOTHESIS)
        )
        statement.role = role_after(
            lead, Role.CLAIM if apart else inherited, statement.formula.display
        )
        if lead.strip(" ,") in ("implies", "to") and before:
            statement.premise, before.implies = before, True
        opposed = before and lead.strip(" ,") == "or" and before.nodes[:1] == statement.nodes[:1]
        if before and opposed and not statement.formula.display:
            before.is_alternative = statement.is_alternative = True
        dangling = re.search(r"[-+*/×·−]\s?$", lead) and not statement.formula.display
        statement.fragment |= bool(dangling)
        if statement.signs and re.search("def|Delta|triangle", statement.signs[0].note):
            statement.role = Role.DEFINITION

    def join(self, statement: Statement) -> None:
        """Continue a chain that an earlier formula began."""
        first, formula = statement.sides[0], statement.formula
        above = self.last_displayed if formula.display else self.last
        if self.last and self.last.signs and not self.last.sides[-1].tokens and first.tokens:
            above = self.last
            above.sides.pop()
            statement.sides.insert(0, above.sides[-1])
            statement.signs.insert(0, above.signs.pop())
            statement.places.insert(0, above.places.pop())
            statement.fragment |= bool(self.lead.strip())
        elif above and not first.tokens:
            statement.sides[0] = above.sides[-1]
            interrupted = not formula.display and bool(self.lead.strip())
            statement.fragment |= interrupted and not above.signs
            statement.unsure |= interrupted
            statement.unsure |= above is not self.last and not above.signs
        else:
            signed = first.tokens[:1] and first.tokens[0].kind in ("PLUS", "MINUS", "TIMES")
            adjacent = above is self.last and formula.display and not self.lead.strip()
            if (
                above
                and signed
                and adjacent
                and (first.tokens[0].kind != "MINUS" or not statement.signs)
            ):
                above.fragment = above.cut_short = statement.fragment = True
            return
        statement.earlier = [*above.earlier[:1], *above.sides[:-1]]
