"""Work on many writers: experiments, fitting and validation."""
