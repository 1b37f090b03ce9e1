"""What every other part builds on: tables, arrays, names, files and processes."""
