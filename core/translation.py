"""Marks text for translation without depending on Qt."""

from collections.abc import Callable

CONTEXT = "Thermoscape"

_translate: Callable[[str], str] = str


def install(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(text: str) -> str:
    """`text` in the user's language. Pass a literal, and fill in values afterwards with `format`."""
    return _translate(text)
