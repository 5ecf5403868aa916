"""The error that users are meant to see."""


class BorneoutError(Exception):
    """A wrong call or bad input. The message is one line that names the cause and the place."""


class ModelUnavailable(BorneoutError):
    """A model could not be downloaded. It is no fault of the file that needed it."""
