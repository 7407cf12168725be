"""The event workbook, of which `swiss`, `quads` and `round_robin` are three sets of defaults."""
