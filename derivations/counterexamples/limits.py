"""The ways in which an evaluation can end without a value."""

from collections.abc import Callable


class NoValue(ValueError):
    """A term has no value that can be relied on, at the data in hand."""


class Undefined(NoValue):
    """The term certainly has no value, as with 1/0 or x_{n+1}."""


class ImpossibleLaw(Undefined):
    """No distribution fits the model on these data, so it is they that are at fault."""


class Unsure(NoValue):
    """The term may have a value, but it is too large or too close to call."""


class Work:
    """An allowance of steps. One step is about one operation on small fractions."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        if steps > self.left:
            raise Unsure("the value takes too much work")
        self.left -= steps

    def on_half[T](self, job: Callable[[Work], T]) -> T | None:
        """Run a job on half of the steps left, so that it cannot starve those that follow."""
        half = Work(allowed := max(self.left // 2, 0))
        try:
            return job(half)
        except NoValue:
            return None
        finally:
            self.left -= max(allowed - half.left, 10)

    def share(self, steps: int) -> Work:
        """A smaller allowance, paid for in advance."""
        self.spend(steps)
        return Work(steps)
