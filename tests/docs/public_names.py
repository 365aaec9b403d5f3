"""Lists what the public headers declare, from the preprocessor's output, so that macros hide nothing."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pages import ROOT

INCLUDE = ROOT / "include"
TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'|\w+|::|->|&&|<=|>=|\S')
CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass
class Scope:
    """A namespace or a class. Its name leaves out `tatu::` and `coot::`."""

    is_class: bool = False
    bases: list[str] = field(default_factory=list)
    functions: set[str] = field(default_factory=set)
    values: set[str] = field(default_factory=set)


def preprocessed(compiler: str) -> str:
    """The lines that come from tatu's headers."""
    headers = [*sorted(INCLUDE.glob("tatu/*.hpp")), INCLUDE / "tatu/compat/bandicoot/bandicoot"]
    with tempfile.TemporaryDirectory() as empty_headers:
        for name in ("mpi.h", "armadillo"):
            Path(empty_headers, name).touch()
        folders = [f"-I{folder}" for folder in (empty_headers, INCLUDE, headers[-1].parent)]
        source = "".join(f'#include "{header}"\n' for header in headers)
        command = [compiler, "-std=c++17", "-E", "-xc++", *folders, "-"]
        output = subprocess.check_output(command, input=source, text=True)
    lines = []
    is_ours = False
    for line in output.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            is_ours = marker[1].startswith(str(INCLUDE))
        elif is_ours and not line.lstrip().startswith("#"):
            lines.append(line)
    return "\n".join(lines)


def skip_brackets(tokens: Iterator[str], closer: str) -> None:
    for token in tokens:
        if token == closer:
            return
        if token in CLOSERS:
            skip_brackets(tokens, CLOSERS[token])
        elif token == "<" and closer == ">":
            skip_brackets(tokens, ">")


def next_head(tokens: Iterator[str]) -> str:
    """A declaration as far as its body or its end, without what is in any brackets."""
    head: list[str] = []
    for token in tokens:
        if token == "<" and "operator" not in head and "=" not in head:
            skip_brackets(tokens, ">")
        elif token in ("(", "["):
            skip_brackets(tokens, CLOSERS[token])
            head += ["()"] if token == "(" else []
        elif token != "template":
            head.append(token)
        if token in (";", "{", "}") or head in (["public", ":"], ["protected", ":"], ["private", ":"]):
            break
    return " ".join(head).replace(" :: ", "::")


def qualified(outer: str, name: str) -> str:
    return re.sub(r"^(tatu|coot)(::|$)", "", f"{outer}::{name}" if outer else name)


def read_scope(tokens: Iterator[str], scopes: dict[str, Scope], name: str, is_public: bool) -> None:
    scope = scopes.setdefault(name, Scope())
    while (head := next_head(tokens)) not in ("}", ""):
        if head.endswith(" :"):
            is_public = head == "public :"
        elif namespace := re.fullmatch(r"namespace (\S+) {", head):
            read_scope(tokens, scopes, qualified(name, namespace[1]), True)
        elif kind := re.fullmatch(r"(class|struct) (\S+)(.*) {", head):
            inner = qualified(name, kind[2])
            known = scopes if is_public else {}
            known.setdefault(inner, Scope(True)).bases += re.findall(r"public (\S+)", kind[3])
            read_scope(tokens, known, inner, kind[1] == "struct")
        else:
            if head.endswith("{"):
                skip_brackets(tokens, "}")
            if not is_public or re.match(r"(using|friend|namespace|class|struct|static_assert|enum) ", head):
                continue
            declared = re.match(r"[^=(]*?\b(\w+) (\(\)|=|{|;)", head)
            if declared and " operator " not in f" {head}" and declared[1] != name.split("::")[-1]:
                (scope.functions if declared[2] == "()" else scope.values).add(declared[1])


def public_scopes(compiler: str) -> dict[str, Scope]:
    """Those outside `detail`. A class has the members that it inherits too."""
    scopes: dict[str, Scope] = {}
    read_scope(iter(TOKEN.findall(preprocessed(compiler))), scopes, "", True)

    def with_bases(name: str) -> Scope:
        scope = scopes[name]
        for base in scope.bases:
            for found in {base, qualified(name.rpartition("::")[0], base)} & scopes.keys():
                inherited = with_bases(found)
                scope.functions |= inherited.functions
                scope.values |= inherited.values
        return scope

    return {name: with_bases(name) for name in scopes if not name.startswith(("detail", "std"))}
