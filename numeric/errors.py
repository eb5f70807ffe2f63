"""Why a fit is refused."""


class DataError(ValueError):
    """The data cannot be fitted as they are. The message names the cause and the place."""


class UnusableRows(Exception):
    """A summing loop met a value that is not finite, or a weight that is not positive.

    Callers never see it. It prompts a closer look, which drops those rows or raises `DataError`.
    """
