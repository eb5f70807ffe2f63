"""What the readers of all formats share while they read one document."""

from dataclasses import dataclass, field

from derivations.documents.formats.builder import Builder
from derivations.documents.formats.expansion import Expander
from derivations.documents.formats.project import Project


@dataclass(frozen=True, slots=True)
class Reading:
    project: Project
    expander: Expander = field(default_factory=Expander)
    out: Builder = field(default_factory=Builder)

    def muted(self) -> Reading:
        """The same reading, in which definitions count and everything else is thrown away."""
        return Reading(self.project, self.expander)
