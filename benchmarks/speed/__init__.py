"""kg beside its peers, and against its targets."""
