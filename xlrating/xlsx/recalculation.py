"""Moved to editing."""

from xlrating.xlsx.editing import recalculate

__all__ = ["recalculate"]
