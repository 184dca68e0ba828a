"""Turns a graph into pictures and engine bundles. Private: use the command line."""
