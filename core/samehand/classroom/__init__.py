"""What the classroom computes. It takes the steps of casework, and gives nothing back to a case."""
