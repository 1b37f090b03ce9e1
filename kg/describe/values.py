"""What a column's rows show, in words. The only values are those that its profile has cleared."""

import re
from collections.abc import Iterable, Iterator

from kg.describe.wording import Wording
from kg.schemas.rows.profile import Profile

MOST_VALUES = 10
FEW_ROWS = 10  # fewer say little of the column
RECOGNISED = ("email", "phone", "postcode", "url", "uuid", "ip", "json")
ORDERED = ("integer", "decimal", "date", "time", "timestamp")
COUNTED_EXACTLY = 1000  # a greater number of distinct values may be an estimate


def seen(profile: Profile, say: Wording) -> str:
    return say("seen", profile.rows, say("between findings").join(_findings(profile, say)))


def listed(values: Iterable[str], say: Wording) -> str:
    return say.listed([_quoted(value, say) for value in values], MOST_VALUES)


def bounds(profile: Profile) -> tuple[str, str]:
    """Without the noise of binary fractions, as in 0.30000000000000004."""
    least, greatest = (
        f"{float(end):.12g}" if re.fullmatch(r"-?\d{1,6}\.\d*(0{6}|9{6})\d{1,2}", end) else end
        for end in (profile.minimum, profile.maximum)
    )
    return least, greatest


def null_share(profile: Profile, say: Wording) -> str:
    """Never rounded to none or to all."""
    if 0 < profile.null_share < 0.01:
        return say("under")
    return say("over") if 0.99 < profile.null_share < 1 else f"{profile.null_share:.0%}"


def _findings(profile: Profile, say: Wording) -> Iterator[str]:
    if profile.nulls == profile.rows:
        yield say("always empty")
        return
    if profile.codes:
        phrase = "only" if len(profile.codes) == 1 else "codes"
        yield say(phrase, listed((value for value, _ in profile.codes), say))
    else:
        yield from _spread(profile, say)
    yield say("empty in", null_share(profile, say)) if profile.nulls else say("never empty")


def _spread(profile: Profile, say: Wording) -> Iterator[str]:
    if profile.kind in RECOGNISED:
        yield say("looks", say(profile.kind))
    elif profile.base in ORDERED and profile.minimum:
        least, greatest = bounds(profile)
        # Equal ends of several values were rounded, as dates are to their year.
        is_constant = least == greatest and profile.base in ("integer", "decimal")
        yield (
            say("only", least) if is_constant else say("range", say(profile.base), least, greatest)
        )
    elif profile.base in ORDERED:
        yield say(profile.base)
    count = profile.distinct_count
    if profile.is_unique:
        if count >= FEW_ROWS and profile.base != "decimal":
            yield say("all different")
    elif profile.base == "text" and count > COUNTED_EXACTLY:
        yield say("about", round(count, 2 - len(str(count))))
    elif profile.base == "text" and count:
        yield say("distinct", count)


def _quoted(value: str, say: Wording) -> str:
    if re.fullmatch(r"-?\d+(\.\d+)?", value):
        return value
    return f"“{value}”" if say.language == "english" else f"「{value}」"
