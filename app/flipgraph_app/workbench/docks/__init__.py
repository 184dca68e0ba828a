"""The import diff, the problems and the project view."""
