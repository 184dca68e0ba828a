"""Every change, as a pure function from one `Document` to the next. Private."""
