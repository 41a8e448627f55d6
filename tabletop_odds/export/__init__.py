"""Images, sheets, reports and tables that stand on their own."""
