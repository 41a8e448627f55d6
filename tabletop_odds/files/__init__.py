"""What users keep and bring: links, saved designs and tables."""
