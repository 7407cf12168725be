"""Explaining the differences between our ratings and the ones that US Chess published."""
