"""US Chess ratings inside the spreadsheet."""

__version__ = "0.3.0"
