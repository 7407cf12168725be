"""Moved."""

from xlrating.hosts.libreoffice.installation import find_libreoffice as find_libreoffice
