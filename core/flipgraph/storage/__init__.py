"""Reads and writes the files of a graph, and scans a project. Private."""
