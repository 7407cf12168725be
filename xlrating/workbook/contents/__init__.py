"""What the event workbook's two calls return: its checks, and the contents of its output sheets."""
