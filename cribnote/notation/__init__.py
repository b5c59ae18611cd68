"""Text and JSON to a record, and back."""
