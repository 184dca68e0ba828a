"""The property panel, with a page for each kind of object."""
