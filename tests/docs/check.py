"""Checks that the reference is complete, and that the docs' links work.

Usage: check.py COMPILER, or check.py --write-index after a change to the reference's headings.

An entry is a third-level heading in docs/reference. Its code spans are the names that it documents, and its
examples must use each. A member of a matrix, a cube or a view stands there as `.name`. That of any other
class needs only an example, in an entry that names the class or `Class::name`.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from pages import ROOT, Page, Section, read_pages
from public_names import public_scopes, qualified

REFERENCE = ROOT / "docs/reference"
INDEX = REFERENCE / "README.md"
INDEX_HEADING = "## Index\n"
OPERANDS = {"Mat", "Col", "Row", "Cube", "subview", "subview_col", "subview_row", "subview_cube", "diagview"}
KNOWN_AS = {"mpi::Distributed": "mpi::Mat"}
# Public only because other parts of the library use them.
PLUMBING = re.compile(
    r"operand_base|fill::(fill_class|\w+_tag)(::.*)?|span::(All|fits|whole)|csv_opts::opts.*|"
    r"csv_name::.*|distr_param::given|mpi::Communicator::group|.*::(expression|shape|plain|tatu_form)"
)


@dataclass
class Entry:
    names: list[str]
    code: str

    def uses(self, name: str) -> bool:
        before = r"(\.|->|::)" if name.startswith(".") else r"(?<![\w.])"
        return re.search(before + re.split(r"::|\.", name)[-1] + r"\b", self.code) is not None


def entry_of(section: Section) -> Entry:
    lines = [line for block in section.blocks if block.info.startswith("cpp") for line in block.lines]
    code = "\n".join(line.partition("//")[0] for line in lines)
    return Entry(re.findall(r"`([\w:.]+)`", section.title), code)


def entry_sections(page: Page) -> list[Section]:
    return [section for section in page.sections if section.level == 3]


def undocumented(reference: list[Page], compiler: str) -> Iterator[str]:
    entries = [entry_of(section) for page in reference for section in entry_sections(page)]
    documented = {name for entry in entries for name in entry.names if entry.uses(name)}
    text = "\n".join(page.path.read_text(encoding="utf-8") for page in reference)
    code_words = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", text))))

    def has_example(owner: str, is_class: bool, name: str) -> bool:
        if not is_class:
            return qualified(owner, name) in documented
        if owner in OPERANDS:
            return f".{name}" in documented
        wanted = {KNOWN_AS.get(owner, owner), f"{KNOWN_AS.get(owner, owner)}::{name}"}
        return any(wanted & set(entry.names) and entry.uses(f".{name}") for entry in entries)

    scopes = public_scopes(compiler)
    assert "solve" in scopes[""].functions and "head" in scopes["Col"].functions, "the headers were misread"
    for owner, scope in scopes.items():
        missing = [name for name in scope.functions if not has_example(owner, scope.is_class, name)]
        missing = [qualified(owner, name) for name in [*missing, *(scope.values - code_words)]]
        missing += [owner] if scope.is_class and KNOWN_AS.get(owner, owner) not in documented else []
        yield from (f"the reference lacks {name}" for name in sorted(missing) if not PLUMBING.fullmatch(name))


def index_text(reference: list[Page]) -> str:
    lines = [INDEX.read_text(encoding="utf-8").partition(INDEX_HEADING)[0] + INDEX_HEADING]
    for page in reference:
        lines.append(f"**[{page.sections[1].title}]({page.path.name})**\n")
        links = [f"[{section.title}]({page.path.name}#{section.anchor})" for section in entry_sections(page)]
        lines.append(" ·\n".join(links) + "\n")
    return "\n".join(lines)


def broken_links(pages: list[Page]) -> Iterator[str]:
    anchors = {page.path: {section.anchor for section in page.sections} for page in pages}
    for page in pages:
        prose = "\n".join(line for section in page.sections for line in section.prose)
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
            name, _, anchor = link.partition("#")
            target = (page.path.parent / name).resolve() if name else page.path
            if not target.exists() or anchor not in anchors.get(target, {""}):
                yield f"{page.name}: the link to {link} is broken"


def main(argument: str) -> int:
    pages = read_pages()
    reference = [page for page in pages if page.path.parent == REFERENCE and page.path != INDEX]
    if argument == "--write-index":
        INDEX.write_text(index_text(reference), encoding="utf-8")
        return 0
    faults = [*undocumented(reference, argument), *broken_links(pages)]
    if INDEX.read_text(encoding="utf-8") != index_text(reference):
        faults.append("the index is out of date: run python3 tests/docs/check.py --write-index")
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
