"""The dialogs that have a job of their own."""
