"""Who plays whom: Swiss rounds by rules 27 to 29, quads and round robins."""
