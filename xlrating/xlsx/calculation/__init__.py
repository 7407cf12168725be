"""Calculating the formulas whose answer is certain.

A function is calculated only for operands on which spreadsheet programs agree.
Anything else raises `UnsureError`, so that the formula keeps the value that it has.
"""
