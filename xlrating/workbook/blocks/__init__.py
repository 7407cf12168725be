"""What every template is built from: looks, sheets, input tables and the book itself."""
