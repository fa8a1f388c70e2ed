"""The one exception that every interface turns into a message."""


class SniffTestError(Exception):
    """A problem that the user can act on. `code` is stable; the message is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)  # Both, so that it survives the trip from a worker process.
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}
