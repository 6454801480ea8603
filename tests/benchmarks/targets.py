"""The targets, and which of the figures each is held against."""

USUAL_PAGES = ("csafe", "iam")
A4 = (*USUAL_PAGES, "copiste")
EDITS = "An exclusion to the finding", "A wipe to the finding", "A line box to the finding"
CASE_EDITS = "An edit of a questioned item to the matrix", "An edit of a known item to the matrix"
SEARCHES = "Like forms of a letter", "Like forms of a word"
SECOND_SCAN = "Second scan to the finding"
UNITS = {"seconds": "{:.2f} s", "stall": "{:.3f} s", "megabytes": "{:,.0f} MB"}

LIMITS = (
    (
        "File to measurement, a page of `iam` or `csafe`, one core",
        "library",
        USUAL_PAGES,
        ["File to measurement"],
        "seconds",
        0.07,
    ),
    (
        "File to measurement, a full colour sheet or dense squared paper, one core",
        "library",
        ["copiste", "squared"],
        ["File to measurement"],
        "seconds",
        0.25,
    ),
    ("`samehand compare`, from a cold start", "commands", USUAL_PAGES, ["compare"], "seconds", 0.7),
    ("Start to a usable window", "window", A4, ["Start to a usable window"], "seconds", 0.8),
    ("Second scan dropped, to the finding", "window", A4, [SECOND_SCAN], "seconds", 0.3),
    ("An edit, to the new finding", "window", A4, EDITS, "seconds", 0.15),
    ("Longest stall of the window, in any task", "window", ["snippet", *A4, "A3"], None, "stall", 0.05),
    ("Memory: two A4 pages in the window, edited", "window", A4, EDITS, "megabytes", 450),
    ("The same after every other task", "window", A4, None, "megabytes", 500),
    ("Memory: two A3 pages at 1200 dpi in the window", "window", ["A3"], None, "megabytes", 1000),
    (
        "An edit, to the matrix of 20 items and 20 writers",
        "case",
        ["20 x 20 x 5"],
        CASE_EDITS,
        "seconds",
        0.3,
    ),
    ("Memory: that case in the window", "case", ["20 x 20 x 5"], None, "megabytes", 1000),
    ("A search of 50 pages for like forms", "forms", ["50 of iam"], SEARCHES, "seconds", 0.3),
)
"""Job, part, inputs, tasks (None for all), field and limit. The worst of these figures counts."""
SPEED_UP = 1.8
FLAT = 1.25
"""Ten times the pages may take this many times the memory."""


def rows(results, clock):
    """Job, target, what was measured and whether that meets it, for the parts that were run."""
    for job, part, sizes, tasks, field, limit in LIMITS:
        if measured := [results[part][size] for size in sizes if size in results.get(part, ())]:
            read = clock if field == "seconds" else field
            worst = max(getattr(figures[task], read) for figures in measured for task in tasks or figures)
            yield job, UNITS[field].format(limit), UNITS[field].format(worst), worst <= limit
    if batches := results.get("batch"):
        (_, usual), (one, two) = (batches[size].values() for size in ("usual", "tenfold"))
        gain, growth = one.seconds / two.seconds, two.megabytes / usual.megabytes
        yield "A batch on two cores, against one", f"{SPEED_UP} times", f"{gain:.2f} times", gain >= SPEED_UP
        yield "Its memory with ten times the pages", f"{FLAT} times", f"{growth:.2f} times", growth <= FLAT
