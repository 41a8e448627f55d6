"""Work on behalf of many visitors: one cache, and one bounded queue for all that is heavy."""
