"""The .xlsx file format: reading, editing and calculating a workbook with no spreadsheet program.

Nothing here knows chess. The add-in's functions are only a table of names that can be called.
"""
