"""Small faults to plant in a function of a real file. No line moves."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass

HOST_FUNCTION = "mutation_on_host"
DECLARATION = f"int {HOST_FUNCTION}();\n"
SPECIFIER = re.compile(r"__(?:host|device|global)__")
NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)


@dataclass(frozen=True)
class Mutation:
    text: str
    line: int
    description: str


def body_start(code: str, begin: int, end: int) -> int | None:
    """The brace that the function's last one closes; None if a macro holds either."""
    depth = 0
    for at in range(end - 1, begin - 1, -1):
        depth += (code[at] == "}") - (code[at] == "{")
        if depth == 0:
            return at if code[at] == "{" else None
    return None


def code_of(text: str) -> str:
    return NOT_CODE.sub(lambda found: " " * len(found[0]), text)


def is_in_template(text: str, begin: int, end: int) -> bool:
    """Whether the function between these offsets, or a class or function around it, has a template's head."""
    code = code_of(text)
    heads, start = [], 0
    for mark in re.finditer("[{};]", code[:(body_start(code, begin, end) or begin) + 1]):
        if mark[0] == "{":
            heads.append(code[start:mark.start()])
        elif mark[0] == "}" and heads:
            heads.pop()
        start = mark.end()
    return any(re.search(r"\btemplate\s*<\s*[^\s>]", head) for head in heads)


def mutate(text: str, begin: int, end: int, dice: random.Random) -> Mutation | None:
    """Removes a specifier from the function between these offsets, or adds a call that needs DECLARATION."""
    code = code_of(text)
    body = body_start(code, begin, end)
    if body is None:
        return None
    specifiers = list(SPECIFIER.finditer(code, begin, body))
    if specifiers and dice.random() < 0.5:
        word = dice.choice(specifiers)
        at, mutated, description = word.start(), text[:word.start()] + text[word.end():], f"removed {word[0]}"
    else:
        at, mutated, description = body, f"{text[:body + 1]} {HOST_FUNCTION}();{text[body + 1:]}", "added a host call"
    return Mutation(mutated, text.count("\n", 0, at) + 1, description)
