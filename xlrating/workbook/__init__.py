"""The workbooks that directors fill in: building them, and reading them back.

`typed` and `reading` load no spreadsheet library. `parts` holds what the five builders share.
"""
