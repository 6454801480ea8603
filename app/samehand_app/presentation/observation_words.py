"""Observations and reviews in words."""

from samehand.cases.bench_records import Adjustments, Observation, Review
from samehand.cases.case import Case
from samehand.cases.observations import measure_of, scale_is_inferred, turn_and_size, upper_clip
from samehand.cases.records import Id
from samehand.cases.reviews import changes_since_sign_off
from samehand_app.presentation.wording import counted


def adjustments_in_words(adjustments: Adjustments) -> str:
    """Empty for none."""
    words = {
        "grey" if adjustments.channel == "grey" else f"{adjustments.channel} channel": adjustments.channel
        != "all",
        f"levels {adjustments.black} to {adjustments.white}": (adjustments.black, adjustments.white)
        != (0, 255),
        f"gamma {adjustments.gamma:.2g}": adjustments.gamma != 1,
        "inverted": adjustments.inverted,
    }
    return ", ".join(text for text, used in words.items() if used)


def reading_of(case: Case, observation: Observation) -> str:
    """What stands beside it on the page: its measure, or its text."""
    measure = measure_of(case, observation)
    if measure is None:
        return observation.text
    if observation.shape == "angle":
        return f"{measure:.1f}°"
    return f"{'about ' * scale_is_inferred(case, observation)}{measure:.1f} mm"


def observation_name(case: Case, observation: Observation) -> str:
    """Such as "Clip “th”" or "Ruler 12.4 mm"."""
    reading = reading_of(case, observation)
    quoted = reading and observation.shape in ("clip", "label")
    name = "Superimposition" if observation.upper else observation.shape.capitalize()
    return f"{name} {f'“{reading}”' if quoted else reading}".strip()


def layers_in_words(case: Case, clip: Observation) -> str:
    """What lies over what in a superimposition, and how it was made to fit. Empty for any other."""
    if not (upper := upper_clip(clip)):
        return ""
    turn, size = turn_and_size(case, clip, upper)
    about = "about " * (scale_is_inferred(case, clip) or scale_is_inferred(case, upper))
    turned = f"turned {abs(turn):.1f}° {'anti' * (turn < 0)}clockwise" if round(turn, 1) else "not turned"
    changes = turned, f"at {about}{size:.0%} of its size", adjustments_in_words(upper.adjustments)
    return (
        f"{place_of(case, clip)} in purple, under {place_of(case, upper)} in teal "
        f"({', '.join(filter(None, changes))})"
    )


def place_of(case: Case, observation: Observation) -> str:
    return page_name(case, observation.page)


def page_name(case: Case, page_id: Id) -> str:
    """Its item, with the writer and the page where there is one to name."""
    item = case.item_of(page_id)
    writer = f"{case.sides[item.writer].name}: " if item.writer else ""
    number = [page.id for page in item.pages].index(page_id) + 1
    return writer + item.label + f", page {number}" * (len(item.pages) > 1)


def review_in_words(case: Case, review: Review) -> str:
    if review.sign_off is None:
        return f"{review.reviewer}'s review is merged, and not signed off."
    answers = [each.agrees for each in review.sign_off.concurrences]
    tally = ("agrees", sum(answers)), ("disagrees", len(answers) - sum(answers))
    outcome = " and ".join(f"{verb} with {counted(count, 'opinion')}" for verb, count in tally if count)
    changes = " and ".join(changes_since_sign_off(case, review))
    signed = f"{review.reviewer} signed off on {review.sign_off.time.astimezone():%Y-%m-%d}, and {outcome}."
    return signed + f" Since then, {changes}." * bool(changes)
