"""From pixels to handwriting: the page, its ink, its lines, the examiner's edits and the wipe."""
