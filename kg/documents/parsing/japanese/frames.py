"""Case frames: the arguments of each predicate, and the noun that a relative clause modifies."""

from dataclasses import dataclass, field

from kg.documents.parsing.japanese import nouns
from kg.documents.parsing.japanese.chunks import Chunk, Kind
from kg.documents.parsing.japanese.particles import ADNOMINAL, AND, COPULA, DEFINED, TOPIC
from kg.documents.parsing.japanese.terms import head_noun, next_noun

_TOPICS = (TOPIC, DEFINED)
# These may stand before the topic: 円高により利益は減少する.
_CAUSES = ("によって", "が原因で", "の影響で", "に伴って", "のために", "を背景に", "で")
# Adjectives that take a subject of their own before a noun: 鉄が豊富な食品.
_DEGREES = nouns.word_set("豊富 多い 少ない 高い 低い 強い 弱い 乏しい 必要 無い")
_PROCESSES = nouns.word_set("""
    発酵 加工 蒸留 蒸溜 乾燥 精製 熟成 醸造 粉砕 加熱 混合 焼成 重合 混ぜる 焼く 煮る 蒸す 練る 搾る
    絞る 固める 溶かす 挽く 干す 煮詰める 漬ける 編む 織る 潰す 揚げる 捏ねる
""")
_MAKING = nouns.word_set("作る 造る 製造 出来る 得る 生産")
# Yを防ぐためにXを使う says what Yを防ぐX does.
_USING = nouns.word_set(
    "用いる 使う 使用 利用 設置 設ける 投与 加える 添加 導入 採用 塗る 接種 築く"
)
_POWERS = nouns.word_set("効果 作用 働き")
_PROCESSED = "を加工して"


@dataclass(eq=False, slots=True)
class Frame:
    at: int
    predicate: Chunk
    arguments: dict[str, Chunk] = field(default_factory=dict)  # by case
    head: Chunk | None = None

    @property
    def is_passive(self) -> bool:
        return any(word.lemma in ("れる", "られる") for word in self.predicate.ending[:1])


def read_frames(chunks: list[Chunk]) -> list[Frame]:
    """Japanese is head-final, so each argument waits for the first predicate that can take it."""
    frames: list[Frame] = []
    waiting: list[Chunk] = []
    subject: Chunk | None = None
    purpose: Frame | None = None
    for at, chunk in enumerate(chunks):
        if chunk.kind is Kind.BREAK and chunk.text in "。:;!?":
            waiting, subject = [], None
        elif chunk.is_predicate:
            frame = Frame(at, chunk, head=_head(chunks, at))
            while waiting and _takes(frame, waiting[-1], chunks[at - 1]):
                argument = waiting.pop()
                frame.arguments[argument.marker] = argument
            _inherit_material(frame, frames)
            _read_contrast(frame, frames)
            if not chunk.attributive:
                subject = _share_subject(frame, waiting, subject)
                waiting = []
                if purpose and chunk.stem[0].lemma in _USING:
                    purpose.head = frame.arguments.get("が" if frame.is_passive else "を")
                purpose = None
            elif frame.head and frame.head.text in ("ため", "目的"):
                purpose = frame
            frames.append(frame)
        elif chunk.kind is Kind.NOUN and chunk.marker not in (*ADNOMINAL, AND, ""):
            waiting.append(chunk)
    return frames


def _head(chunks: list[Chunk], at: int) -> Chunk | None:
    after = next_noun(chunks, at) if chunks[at].attributive else None
    return None if after is None else chunks[head_noun(chunks, after)]


def _takes(frame: Frame, argument: Chunk, before: Chunk) -> bool:
    predicate, marker = frame.predicate, argument.marker
    is_past_topic = any(topic in frame.arguments for topic in _TOPICS)
    if marker in frame.arguments or (is_past_topic and marker not in _CAUSES):
        return False
    if not predicate.attributive:
        return True
    if frame.head is None or frame.head.text in nouns.FORMAL or frame.head.text == "場合":
        return marker not in _TOPICS
    is_far = argument.comma or argument.ending[-1].text == "は" or "が" in frame.arguments
    if marker in _TOPICS or is_far:
        return False
    if predicate.kind is Kind.ADJECTIVE:
        is_subject = marker == "が" and predicate.stem[-1].lemma in _DEGREES
        return argument is before and (is_subject or marker in ("に", "に対して"))
    if predicate.marker == COPULA:
        return marker == "が" and argument is before and predicate.text in nouns.ROLES
    # The modified noun is the subject of these, so an earlier subject belongs further on.
    return marker != "が" or not (frame.is_passive or "を" in frame.arguments)


def _inherit_material(frame: Frame, frames: list[Frame]) -> None:
    """In 米を発酵させて作る酒 the rice is an argument of 作る too."""
    if not frames or frames[-1].at != frame.at - 1 or frame.predicate.stem[0].lemma not in _MAKING:
        return
    before = frames[-1]
    if before.predicate.stem[0].lemma in _PROCESSES and "を" in before.arguments:
        frame.arguments[_PROCESSED] = before.arguments["を"]


def _read_contrast(frame: Frame, frames: list[Frame]) -> None:
    """In 〜を起こすが、頭痛は起こさない the topic is the object."""
    arguments = frame.arguments
    if frames and TOPIC in arguments and "を" in frames[-1].arguments and "を" not in arguments:
        is_repeated = frames[-1].predicate.stem[0].lemma == frame.predicate.stem[0].lemma
        if is_repeated and not frame.is_passive:
            arguments["を"] = arguments.pop(TOPIC)


def _share_subject(frame: Frame, waiting: list[Chunk], subject: Chunk | None) -> Chunk | None:
    """A topic or a subject holds for the next clause too. Further on it is mostly wrong."""
    arguments, ending = frame.arguments, frame.predicate.ending
    if "に" in arguments and any(word.text in _POWERS for word in ending):  # Xには〜効果がある
        arguments.setdefault(TOPIC, arguments.pop("に"))
    topic = next((arguments.pop(marker) for marker in _TOPICS if marker in arguments), None)
    own = arguments.get("が")
    if own is None:
        if "を" in arguments and arguments.keys() & {"によって", "が原因で"}:
            subject = None  # it only undergoes what the named cause brings about
        held = topic or next((c for c in reversed(waiting) if c.marker in _TOPICS), subject)
        if held:
            arguments["が"] = held
    elif topic and (frame.predicate.kind is not Kind.VERB or own.text in _POWERS):
        arguments[TOPIC] = topic
    if topic:
        return topic
    is_subordinate = bool(ending) and ending[-1].text in ("と", "ば", "たら", "ので", "から", "が")
    return None if is_subordinate or "を" not in arguments else own
