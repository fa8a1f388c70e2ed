"""Checks the values of options."""

import argparse
import re
from collections.abc import Callable


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return parse


def host(text: str) -> str:
    if not re.fullmatch(r"[^/*,@\s]+", text):
        raise argparse.ArgumentTypeError("must be one host, such as news.example.org or 10.0.0.5:8080")
    return text
