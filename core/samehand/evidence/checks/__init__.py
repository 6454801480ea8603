"""The reasons for not answering. They rest on the default model, whichever method compares."""
