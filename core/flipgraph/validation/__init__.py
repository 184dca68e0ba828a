"""Finds the problems of a graph. Private."""
