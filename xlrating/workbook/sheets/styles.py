"""How cells look. The yellow fill marks an input and nothing else."""

from typing import Any, Literal, NamedTuple

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

INK, NAVY, GRAY, FAINT, RULE, WHITE = "1F2933", "1F3A5F", "5F6B7A", "A9B1BC", "D0D5DC", "FFFFFF"
INPUT_FILL, HEADER_FILL, SHADE, INPUT_TAB = "FFFBE6", "E3EAF3", "EEF0F3", "F2C94C"
GOOD_INK, BAD_INK, BAD_FILL, CAUTION_INK, CAUTION_FILL = (
    "1E6B3A", "9C0006", "FFC7CE", "7A4B00", "FFD9A0",
)  # fmt: skip
FONT = "Arial"
"""Every system has it or a font of the same widths, so a page holds the same rows everywhere."""


class Style(NamedTuple):
    number_format: str = "General"
    align: Literal["left", "center", "right"] = "center"
    size: int = 10
    ink: str = INK
    bold: bool = False
    wrap: bool = False
    shrink: bool = False
    indent: int = 0
    role: Literal["plain", "input", "header"] = "plain"

    def apply(self, target: Any) -> None:
        """Give this style to a cell, a row or a column of openpyxl's."""
        target.number_format = self.number_format
        target.font = Font(name=FONT, size=self.size, bold=self.bold, color=self.ink)
        target.alignment = Alignment(
            self.align,
            # The buttons for sorting take the foot of a heading.
            "top" if self.role == "header" else "center",
            wrap_text=self.wrap,
            shrink_to_fit=self.shrink,
            indent=self.indent,
        )
        if self.role == "input":
            line = Side("thin", color=RULE)
            target.fill = fill(INPUT_FILL)
            target.border = Border(left=line, right=line, top=line, bottom=line)
        elif self.role == "header":
            target.fill = fill(HEADER_FILL)
            target.border = Border(bottom=Side("medium", color=NAVY))

    @property
    def input(self) -> "Style":
        return self._replace(role="input")

    @property
    def strong(self) -> "Style":
        return self._replace(bold=True)

    @property
    def heading(self) -> "Style":
        """For the top of a column of this style."""
        return Style(align=self.align, size=9, ink=NAVY, bold=True, wrap=True, role="header")


def fill(color: str) -> PatternFill:
    return PatternFill("solid", fgColor=color, bgColor=color)


def underline(color: str) -> Border:
    return Border(bottom=Side("thin", color=color))


PLAIN = Style()
WORDS = Style(align="left")
PROSE = Style(align="left", wrap=True)
NAME = Style(align="left", shrink=True)
TEXT = Style("@")
"""Keeps `1-0`, `=` and a leading zero as typed."""
LEFT_TEXT = Style("@", align="left", shrink=True)
WHOLE = Style("0")
SCORE = Style("0.0#")
CHANGE = Style("+0;-0;0")
MONEY = Style('"$"#,##0.00')
DATE = Style("yyyy-mm-dd")
TITLE = Style(align="left", size=15, ink=NAVY, bold=True)
SUBTITLE = Style(align="left", size=11, ink=NAVY, bold=True)
HINT = Style(align="left", size=9, ink=GRAY)
STATUS = Style(align="left", size=9, ink=GOOD_INK)
ADVICE = HINT._replace(ink=CAUTION_INK)
INVISIBLE = Style(";;;")

# What a conditional format adds. Each is bold too, so that color is not the only sign.
ALARM = {"font": Font(color=BAD_INK, bold=True), "fill": fill(BAD_FILL)}
CAUTION = {"font": Font(color=CAUTION_INK, bold=True), "fill": fill(CAUTION_FILL)}
HEADING = {"font": Font(bold=True, color=NAVY), "fill": fill(HEADER_FILL)}
INVISIBLE_ERROR = {"font": Font(color=WHITE), "fill": fill(WHITE)}
RULED = {"border": underline(RULE)}
