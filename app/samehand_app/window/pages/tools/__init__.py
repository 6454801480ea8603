"""What the pointer does on a page: corrections and measurements."""
