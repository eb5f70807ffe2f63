"""A fit together with what was asked about it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from numeric.compiled.layout import STATISTICS
from numeric.result.inference import check_level
from numeric.result.prediction import Prediction
lazy from numeric.findings.checks import Finding
lazy from numeric.result import Fit


@dataclass(frozen=True)
class Analysis:
    """`unchecked` says why there was no search for findings. `predictions` are by x, as given."""

    fit: Fit
    level: float
    findings: tuple[Finding, ...] = ()
    unchecked: str | None = None
    predictions: Mapping[Any, Prediction] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_level(self.level)

    def to_dict(self) -> dict[str, Any]:
        fit = self.fit
        inferred, reasons = fit.inferred()
        result: dict[str, Any] = {"x": fit.x_name, "y": fit.y_name, "x_unit": fit.x_unit}
        result |= {name: getattr(fit, name) for name in ("n", "dropped", *STATISTICS)} | inferred
        result |= {name: getattr(fit, name) for name in ("has_intercept", "weighted")}
        result |= {"residual_df": fit.residual_df, "level": self.level}
        for name, (low, high) in fit.confidence_intervals(level=self.level).items():
            result |= {f"{name}_low": low, f"{name}_high": high}
        result["anova"] = {source: asdict(row) for source, row in fit.anova.items()}
        result["findings"] = None if self.unchecked else [*map(asdict, self.findings)]
        if self.predictions:
            result["predictions"] = [{"at": x} | asdict(at) for x, at in self.predictions.items()]
        unchecked = {"findings": self.unchecked} if self.unchecked else {}
        return result | {"reasons": {**fit.reasons, **reasons, **unchecked}}
