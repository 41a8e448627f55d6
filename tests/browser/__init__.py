"""A package, so that its one browser and server are closed before other tests begin."""
