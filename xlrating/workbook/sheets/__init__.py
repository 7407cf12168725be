"""The design of each template's sheets, for a new workbook."""
