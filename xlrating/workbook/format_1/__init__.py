"""Workbooks of format 1, as the tables of the present format and as a whole new workbook."""
