"""The functions and the Chess menu in LibreOffice Calc, as one extension.

`extension` builds it, and `installation` installs it. The rest runs inside LibreOffice, which loads
`component`: the functions start from `addin`, and the menu from `host`.
"""

IDENTIFIER = "org.xlrating"
FUNCTIONS_SERVICE = f"{IDENTIFIER}.Functions"
MENU_SERVICE = f"{IDENTIFIER}.Menu"

LIBRARIES = ("anyascii", "charset_normalizer", "dbfread", "et_xmlfile", "openpyxl", "xlrd")
"""What the commands import. The extension brings its own copy of each."""

TRIAL_CALL = ("USCF_NEWRATING", (1500, 30, 1600, 1))
"""A call by which to tell that the functions work."""

OLDEST_VERSION = (25, 2)
"""Of LibreOffice. An older one does not find the functions in a file."""
