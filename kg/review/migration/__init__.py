"""A mapping as SQL that moves the rows: `plan` decides what to do, and `script` writes it."""
