"""Reading one cell: numbers, dates, ratings, results, time controls and tiebreak names."""
