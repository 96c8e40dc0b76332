"""Turns a screen, as `tmux capture-pane -e` prints it, into an SVG picture.

Blocks and frames become shapes, so the picture holds together in any monospace font.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby

WIDTH, HEIGHT, MARGIN = 9, 18, 14
FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"

# Rectangles as left, top, right and bottom, in eighths of a character.
BLOCKS: dict[str, tuple[float, float, float, float]] = {
    "▀": (0, 0, 8, 4),
    "▐": (4, 0, 8, 8),
    "▖": (0, 4, 4, 8),
    "▗": (4, 4, 8, 8),
    "▘": (0, 0, 4, 4),
    "▝": (4, 0, 8, 4),
    "━": (0, 3.3, 8, 4.7),
    "┃": (2.7, 0, 5.3, 8),
    **{glyph: (0, 7 - n, 8, 8) for n, glyph in enumerate("▁▂▃▄▅▆▇█")},
    **{glyph: (0, 0, n + 1, 8) for n, glyph in enumerate("▏▎▍▌▋▊▉")},
}
# Paths from a character's top left corner.
LINES = {
    "─": "m0 9.5h9",
    "│": "m4.5 0v18",
    "├": "m4.5 0v18m0-8.5h4.5",
    "╭": "m4.5 18v-4q0-4.5 4.5-4.5",
    "╮": "m4.5 18v-4q0-4.5-4.5-4.5",
    "╰": "m4.5 0v5q0 4.5 4.5 4.5",
    "╯": "m4.5 0v5q0 4.5-4.5 4.5",
}


@dataclass(frozen=True)
class Pen:
    ink: str | None = None
    paper: str | None = None
    bold: bool = False
    dim: bool = False
    underlined: bool = False
    reversed: bool = False

    def after(self, codes: str) -> "Pen":
        """The pen after a Select Graphic Rendition sequence."""
        pen, numbers = self, iter(int(code or 0) for code in codes.split(";"))
        for code in numbers:
            if code in (38, 48):
                _, index = next(numbers), next(numbers)
                colour = palette(index)
                pen = replace(pen, ink=colour) if code == 38 else replace(pen, paper=colour)
            else:
                pen = {
                    0: Pen(),
                    1: replace(pen, bold=True),
                    2: replace(pen, dim=True),
                    4: replace(pen, underlined=True),
                    7: replace(pen, reversed=True),
                    39: replace(pen, ink=None),
                    49: replace(pen, paper=None),
                }[code]
        return pen


def palette(index: int) -> str:
    """A colour from 16 to 255. Every terminal agrees on these."""
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = ((index - 16) // 6**power % 6 for power in (2, 1, 0))
    return "#" + "".join(f"{55 + 40 * level if level else 0:02x}" for level in levels)


def cells_of(screen: str) -> list[list[tuple[str, Pen]]]:
    """Each row's characters. A wide one is followed by an empty one."""
    pen, rows = Pen(), []
    for line in screen.splitlines():
        row: list[tuple[str, Pen]] = []
        for codes, glyph in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if not glyph:
                pen = pen.after(codes)
            elif unicodedata.east_asian_width(glyph) in "WF":
                row += [(glyph, pen), ("", pen)]
            else:
                row.append((glyph, pen))
        rows.append(row)
    return rows


def shape_of(glyph: str) -> str:
    """What neighbours must share to be drawn as one."""
    return glyph if glyph in BLOCKS or glyph in LINES or glyph == " " else "text"


def render(screen: str, columns: int, ink: str = "#d8dee4", paper: str = "#0d1117") -> str:
    rows = cells_of(screen)
    papers, blocks, lines = (defaultdict[str, str](str) for _ in range(3))
    words = []
    for number, row in enumerate(rows):
        x, y = 0, number * HEIGHT
        for (shape, pen), cells in groupby(row, lambda cell: (shape_of(cell[0]), cell[1])):
            glyphs = [glyph for glyph, _ in cells]
            front, back, length = pen.ink or ink, pen.paper or paper, len(glyphs) * WIDTH
            if pen.reversed:
                front, back = back, front
            if back != paper:
                papers[back] += f"M{x} {y}h{length}v{HEIGHT}h-{length}z"
            if shape in BLOCKS:
                left, top, right, bottom = BLOCKS[shape]
                across = length - WIDTH + (right - left) * WIDTH / 8
                corner = f"M{x + left * WIDTH / 8:g} {y + top * HEIGHT / 8:g}"
                blocks[front] += f"{corner}h{across:g}v{(bottom - top) * HEIGHT / 8:g}h-{across:g}z"
            elif shape == "─":
                lines[front] += f"M{x} {y + 9.5}h{length}"
            elif shape in LINES:
                for left in range(x, x + length, WIDTH):
                    lines[front] += f"M{left} {y}{LINES[shape]}"
            elif shape == "text":
                words.append(
                    f'<text x="{x}" y="{y + 14}" textLength="{length}" fill="{front}"'
                    + ' font-weight="bold"' * pen.bold
                    + ' opacity=".6"' * pen.dim
                    + ' text-decoration="underline"' * pen.underlined
                    + f">{escape(''.join(glyphs))}</text>"
                )
            x += length
    width, height = columns * WIDTH + 2 * MARGIN, len(rows) * HEIGHT + 2 * MARGIN
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    areas = [*papers.items(), *blocks.items()]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONTS}" font-size="15">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})">',
            *(f'<path fill="{fill}" shape-rendering="crispEdges" d="{d}"/>' for fill, d in areas),
            *(f'<path fill="none" stroke="{stroke}" d="{d}"/>' for stroke, d in lines.items()),
            *words,
            "</g></svg>\n",
        ]
    )
