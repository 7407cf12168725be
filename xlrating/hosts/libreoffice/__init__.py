"""The functions and the Chess menu in LibreOffice Calc, as one extension.

`extension` builds it, and `installation` installs it. The rest runs inside LibreOffice, which loads
`component`: the functions start from `addin`, and the menu from `host`.
"""

IDENTIFIER = "org.xlrating"
FUNCTIONS_SERVICE = f"{IDENTIFIER}.Functions"
MENU_SERVICE = f"{IDENTIFIER}.Menu"
WATCHER_SERVICE = f"{IDENTIFIER}.Watcher"
SERVICES = {
    FUNCTIONS_SERVICE: "addin:Functions",
    MENU_SERVICE: "host:Menu",
    WATCHER_SERVICE: "addin:watcher",
}
"""The module and the callable that make each."""

LIBRARIES = ("anyascii", "charset_normalizer", "dbfread", "et_xmlfile", "openpyxl", "xlrd")
"""What the commands import. The extension brings its own copy of each."""

OLDEST_VERSION = (25, 2)
"""Of LibreOffice. An older one does not find the functions in a file."""
