"""Decodes, cuts and packs pictures. Private."""
