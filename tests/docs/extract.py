"""Turns the C++ blocks of the docs into test cases. Usage: extract.py FOLDER UNIT...

A word after "cpp" on a block's fence names its unit, which CMakeLists.txt gives the libraries that it needs.
Each unit becomes FOLDER/UNIT.cpp, or .cu. A block is a whole program, or statements that may follow kernels.
docs/reference/README.md shows the comments that state a result. An "output" block holds all that the block
before it prints.
"""

import re
import sys
from pathlib import Path

from pages import Block, Page, read_pages

NOT_CPP = {"output", "sh", "cmake", "text"}


def quoted(text: str) -> str:
    return f'R"text({text})text"'


def checked(line: str) -> str:
    """A line of an example, with a check of each result that its comment states."""
    code, _, comment = line.partition("// ")
    statement = code.strip().removesuffix(";")
    if error := re.fullmatch(r"throws ([\w:]+)(?:: (.*))?", comment):
        return f"CHECK(tatu::test::throws<{error[1]}>({quoted(error[2] or '')}, [&] {{ {statement}; }}));"
    for part in comment.split(", "):
        if stated := re.fullmatch(r"(?:(\S+) )?= (.+)", part):
            check = f"CHECK_STATED(({stated[1] or statement}), {quoted(stated[2])});"
            code = code + check if stated[1] else check
    return code


def test_case(page: Page, block: Block, output: Block | None) -> tuple[list[str], list[str]]:
    """Its includes, and the rest."""
    includes = [line for line in block.lines if line.startswith("#include")]
    lines = ["" if line in includes else checked(line) for line in block.lines]
    place = f"{page.name}:{block.line}"
    if "int main() {" in lines:
        lines[lines.index("int main() {")] = "void run() {"
    else:
        kernels = [number for number, line in enumerate(lines) if line.startswith("__global__")]
        start = lines.index("}", kernels[-1]) + 1 if kernels else 0
        lines[start] = "void run() { using namespace tatu; " + lines[start]
        lines.append("}")
    expected = quoted("\n".join(output.lines)) if output else "nullptr"
    return includes, [
        f"namespace {re.sub(r'[^A-Za-z0-9]', '_', place)} {{",
        f'#line {block.line} "{page.path}"',
        *lines,
        f'#line {block.line} "{page.path}"',
        f'TEST_CASE("{place}", "[{page.path.stem}]") {{ tatu::test::run_example(run, {expected}); }}',
        "}",
    ]


def main(folder: Path, units: list[str]) -> None:
    includes: dict[str, list[str]] = {unit: [] for unit in units}
    cases: dict[str, list[str]] = {unit: [] for unit in units}
    for page in read_pages():
        blocks = [block for section in page.sections for block in section.blocks]
        for block, following in zip(blocks, [*blocks[1:], None]):
            language, _, unit = block.info.partition(" ")
            unit = unit or "plain"
            if language == "cpp" and unit in units:
                output = following if following and following.info == "output" else None
                needed, case = test_case(page, block, output)
                includes[unit] += needed
                cases[unit] += case
            elif block.info not in NOT_CPP and (block.info or any(";" in line for line in block.lines)):
                sys.exit(f"{page.name}:{block.line}: no test would run a block marked '{block.info}'")
    for unit in units:
        source = "\n".join([*dict.fromkeys(includes[unit]), '#include "docs/example.hpp"', *cases[unit], ""])
        path = folder / f"{unit}.{'cu' if unit == 'cuda' else 'cpp'}"
        # A unit that has not changed is not compiled again.
        if not path.exists() or path.read_text(encoding="utf-8") != source:
            path.write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
