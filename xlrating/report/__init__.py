"""The rating report for US Chess: three DBF files in format 2C, or a crosstable for WinTD."""
