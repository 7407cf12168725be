"""A line chart of ratings."""

from typing import Any

from openpyxl.chart import ScatterChart
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumRef, StrRef
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.layout import Layout, ManualLayout
from openpyxl.chart.legend import LegendEntry
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor

from xlrating.workbook.contents.plot import GRIDLINES
from xlrating.workbook.sheets import styles
from xlrating.workbook.sheets.book import Sheet
from xlrating.xlsx.references import spell_area
from xlrating.xlsx.workbook import Area

# Dashes as well as colors, for a black and white printer.
_LINES = (
    (styles.NAVY, "solid"), ("D55E00", "sysDash"), ("009E73", "sysDot"), ("CC79A7", "lgDash"),
    ("56B4E9", "sysDashDot"),
)  # fmt: skip
_TWO_POINTS = 25_400


def line_chart(sheet: Sheet, place: Area, plot: Area, x_format: str) -> None:
    """Draw the cells that `plot_of` fills. One line needs no legend."""
    chart: Any = ScatterChart()
    chart.scatterStyle, chart.varyColors, chart.roundedCorners = "lineMarker", False, False
    chart.visible_cells_only = False
    lines = (plot.width - 3) // 2
    chart.series.extend([_ratings(plot, line, dotted=lines == 1) for line in range(lines)])
    chart.series.extend([_gridline_label(plot, row) for row in range(1, GRIDLINES + 1)])
    _axes(chart, x_format)
    if lines > 1:
        chart.legend.position, chart.legend.overlay = "b", False
        labels = range(lines, lines + GRIDLINES)
        chart.legend.legendEntry = [LegendEntry(idx=index, delete=True) for index in labels]
    else:
        chart.legend = None
    # The margin on the left is for the gridlines' labels.
    height = 0.79 if lines > 1 else 0.86
    chart.layout = Layout(ManualLayout("inner", "edge", "edge", x=0.09, y=0.04, w=0.87, h=height))
    chart.anchor = TwoCellAnchor(
        _from=AnchorMarker(col=place.column - 1, row=place.row - 1),
        to=AnchorMarker(col=place.column - 1 + place.width, row=place.row - 1 + place.height),
    )
    sheet.worksheet.add_chart(chart)


def _series(x: Area, name: Area) -> Any:
    """The y values are in the column after the x values."""
    return Series(
        xVal=AxDataSource(NumRef(f=spell_area(x))),
        yVal=NumDataSource(NumRef(f=spell_area(x._replace(column=x.column + 1)))),
        tx=SeriesLabel(StrRef(f=spell_area(name))),
        smooth=False,
    )


def _ratings(plot: Area, line: int, dotted: bool) -> Any:
    column, (color, dash) = plot.column + 3 + 2 * line, _LINES[line]
    x = Area(plot.sheet, plot.row + 1, column, plot.height - 1)
    series = _series(x, Area(plot.sheet, plot.row, column + 1))
    series.spPr = _line(color, _TWO_POINTS, dash)
    series.marker = Marker("circle" if dotted else "none", spPr=_dot(color))
    return series


def _gridline_label(plot: Area, row: int) -> Any:
    x = Area(plot.sheet, plot.row + row, plot.column)
    series = _series(x, x._replace(column=x.column + 2))
    series.marker = Marker("none")
    series.dLbls = DataLabelList(
        dLblPos="l", showSerName=True, showVal=False, showCatName=False, showLegendKey=False,
        showPercent=False, showBubbleSize=False,
    )  # fmt: skip
    return series


def _axes(chart: Any, x_format: str) -> None:
    x, y = chart.x_axis, chart.y_axis
    x.delete, x.axPos, x.number_format, x.majorGridlines = False, "b", x_format, None
    x.numFmt.sourceLinked = False
    x.majorTickMark, x.spPr = "none", _line(styles.RULE, _TWO_POINTS // 4)
    y.delete, y.majorUnit, y.scaling.min, y.scaling.max = True, 1, 1, GRIDLINES
    y.majorGridlines.spPr = _line(styles.RULE, _TWO_POINTS // 4)


def _line(color: str, width: int, dash: Any = "solid") -> GraphicalProperties:
    return GraphicalProperties(ln=LineProperties(solidFill=color, w=width, prstDash=dash))


def _dot(color: str) -> GraphicalProperties:
    return GraphicalProperties(solidFill=color, ln=LineProperties(solidFill=color))
