"""Merges two versions of a stored file, record by record. Private."""
