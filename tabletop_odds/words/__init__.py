"""Rules, figures and findings as a designer would say them, in plain text."""
