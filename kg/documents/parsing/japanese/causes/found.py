"""An event while the sentence is being read, and how a word of change alters it."""

from dataclasses import dataclass, replace

from kg.documents.parsing.analysis import DOWN, UP
from kg.documents.parsing.japanese.causes import vocabulary as words

OPPOSITE = {UP: DOWN, DOWN: UP}


@dataclass(frozen=True, slots=True)
class Found:
    start: int  # in the running text
    stop: int
    name: str = ""
    change: str = ""
    refers: str = ""
    happens: bool = False  # rather than being done, or being a thing
    is_blamed: bool = False  # marked as a cause by 影響 or the like, or a whole clause with こと
    is_agent: bool = False  # a person, a body or a place
    is_prevented: bool = False

    @property
    def is_noun(self) -> bool:
        """Whether a longer name can be built on this one, as it cannot on 橋が壊れる."""
        return bool(self.name) and not self.name.endswith((*"うくぐすつぬぶむる", "ない"))

    @property
    def is_known(self) -> bool:
        return bool(self.name or self.refers)


def changed_by(word: str, event: Found) -> Found:
    """In 減少が拡大する the first change holds, and 減少を抑える prevents it."""
    if word in words.PREVENTING:
        return replace(event, is_prevented=True, happens=True, is_agent=False)
    change = words.CHANGES[word]
    if word in words.JUDGED and words.is_bad(event.name):
        change = OPPOSITE[change]
    is_checked = word in words.CHECKING and (event.change or words.is_harmful(event.name))
    if is_checked:
        return replace(event, is_prevented=True, happens=True, is_agent=False)
    if event.change and (change == UP or word in words.JUDGED):
        change = event.change
    happens = event.happens or word not in words.MADE
    return replace(event, change=change, happens=happens, is_agent=False)
