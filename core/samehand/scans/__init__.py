"""Reading scans: from the bytes of a file to the pixels of its pages."""
