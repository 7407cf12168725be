"""The workbooks that directors fill in.

`sheets` designs a new workbook's sheets, with openpyxl. `contents` calculates what they show, with
the standard library alone. `templates` recognizes a saved workbook, and `room` sizes its sheets.
"""
