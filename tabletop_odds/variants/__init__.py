"""Variants side by side: who is compared, and the charts and tables that show them."""
