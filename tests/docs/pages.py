"""Reads the README and the pages under docs/."""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Block:
    """Fenced text. `info` is what follows the opening fence, and `line` the number of its first line."""

    info: str
    line: int
    lines: list[str] = field(default_factory=list)


@dataclass
class Section:
    """A heading, and what comes before the next."""

    level: int
    title: str
    anchor: str
    prose: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


@dataclass
class Page:
    path: Path
    sections: list[Section]

    @property
    def name(self) -> str:
        return self.path.relative_to(ROOT).as_posix()


def anchor_of(title: str, earlier: list[Section]) -> str:
    """As GitHub makes it."""
    anchor = stem = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
    repeats = 0
    while any(section.anchor == anchor for section in earlier):
        repeats += 1
        anchor = f"{stem}-{repeats}"
    return anchor


def read_page(path: Path) -> Page:
    sections = [Section(0, "", "")]
    block = None
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if fence := re.match(r"\s*```(.*)", line):
            block = None if block else Block(fence[1].strip(), number + 1)
            sections[-1].blocks += [block] if block else []
        elif block:
            block.lines.append(line)
        elif heading := re.match(r"(#+) (.*)", line):
            sections.append(Section(len(heading[1]), heading[2], anchor_of(heading[2], sections)))
        else:
            sections[-1].prose.append(line)
    if block:
        raise ValueError(f"{path}:{block.line}: the block has no end")
    return Page(path, sections)


def read_pages() -> list[Page]:
    return [read_page(path) for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]]
