"""The crosstables that US Chess and other programs write, with a module for each format."""
