"""Fitting the ranking of leads on judged lists from several fields."""
