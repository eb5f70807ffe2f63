"""Gathers what a format's reader finds into blocks."""

import re
from dataclasses import replace

from derivations.documents.source import Block, Directive, Maths, Place, Prose, Section

SLIDE_LEVEL = 9
_DIRECTIVE = re.compile(r"^[ \t%-]*olsproof:(.*)", re.MULTILINE | re.IGNORECASE)
_MAX_QUOTED = 200


class Builder:
    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._words: list[str] = []
        self._words_place = Place("", 1)
        self._open_title: int | None = None

    def words(self, text: str, place: Place) -> None:
        if not self._words or (len(self._words) == 1 and self._words[0].isspace()):
            self._words_place = place
        self._words.append(text)

    def add(self, block: Block) -> None:
        self._flush()
        self._blocks.append(block)

    def comment(self, text: str, place: Place) -> None:
        line, seen = place.line, 0
        for match in _DIRECTIVE.finditer(text):
            line, seen = line + text.count("\n", seen, match.start()), match.start()
            self.add(Directive(replace(place, line=line), match[1].strip()))

    def problem(self, reason: str, source: str, place: Place) -> None:
        """Record that the source at this place could not be read."""
        text = " ".join(source[:_MAX_QUOTED].split())
        self.add(Maths(place, text, (place.line,) * len(text), display=True, problem=reason))

    def start_title(self, place: Place, level: int) -> None:
        """Open a section, whose title is what comes before `end_title`."""
        self.end_title()
        self.add(Section(place, level, "", slide=level == SLIDE_LEVEL))
        self._open_title = len(self._blocks) - 1

    def end_title(self) -> None:
        if self._open_title is None:
            return
        self._flush()
        index, self._open_title = self._open_title, None
        section, *parts = self._blocks[index:]
        if isinstance(section, Section):
            title = "".join(map(_title_part, parts))
            self._blocks[index] = replace(section, title=" ".join(title.split()))
        if all(isinstance(part, Prose) for part in parts):
            del self._blocks[index + 1 :]
        else:
            self.words("\n\n", section.place)

    def retitle_slide(self, place: Place) -> None:
        """Like `start_title`, for a title that is given after its slide has begun."""
        self.end_title()
        last = self._blocks[-1] if self._blocks else None
        if isinstance(last, Section) and last.slide and not "".join(self._words).strip():
            place = self._blocks.pop().place
            self._words.clear()
        self.start_title(place, SLIDE_LEVEL)

    def finish(self) -> tuple[Block, ...]:
        self.end_title()
        self._flush()
        return tuple(self._blocks)

    def _flush(self) -> None:
        text = re.sub(r"\s+", _one_space, "".join(self._words))
        self._words.clear()
        if text.strip() or (text and self._blocks and isinstance(self._blocks[-1], Maths)):
            self._blocks.append(Prose(self._words_place, text))


def _one_space(match: re.Match[str]) -> str:
    return "\n\n" if "\n\n" in match[0] else " "


def _title_part(block: Block) -> str:
    if isinstance(block, Maths):
        return f"${block.text}$"
    return block.text if isinstance(block, Prose) else ""
