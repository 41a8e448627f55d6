"""What all visitors share: one cache of results, the workers, and a budget of memory."""
