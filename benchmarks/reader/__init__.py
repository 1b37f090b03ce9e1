"""Fitting the English reader."""
