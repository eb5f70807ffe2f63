"""The errors that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""


class DocumentError(InputError):
    """A file or folder that cannot be read as a document."""
