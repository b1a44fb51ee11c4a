from pydantic_core import to_json


def encode(data: object) -> str:
    """Compact JSON, several times faster than the standard library's."""
    return to_json(data).decode()
