"""Moved to `chart_layout`."""

from xlrating.tables.chart_layout import RATING_COLUMNS, STEP_COLUMNS, answers_in, without_answers

__all__ = ["RATING_COLUMNS", "STEP_COLUMNS", "answers_in", "without_answers"]
