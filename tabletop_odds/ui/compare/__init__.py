"""The Compare tab: making variants, and showing them side by side."""
