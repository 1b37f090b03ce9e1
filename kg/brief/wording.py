"""The report's own words, in English and Japanese."""

from typing import NamedTuple


class Part(NamedTuple):
    heading: str
    introduction: str
    if_empty: str


class Wording(NamedTuple):
    """In a phrase that counts, {s} stands where the plural needs one."""

    code: str  # of the language
    comma: str
    space: str  # between sentences
    quoted: str
    title: str
    title_of_term: str
    scope: str
    scope_of_files: str
    covers: str
    and_more: str
    written: str
    summary: str
    topics: str
    nothing: str
    nothing_at_all: str
    nothing_of_term: str
    diagram: str
    arrow_kinds: dict[str, str]
    parts: dict[str, Part]
    first_of: str
    stated: str
    stated_and_denied: str
    known: str
    inferred: str
    inferred_by_rule: str
    hedged: str
    disputed: str
    unsupported: str
    supporting: str
    opposing: str
    denying: str
    at_page: str
    at_sentence: str
    from_file: str
    key: str
    caution: str
    findings: str
    columns: tuple[str, ...]


ENGLISH = Wording(
    code="en",
    comma=", ",
    space=" ",
    quoted="“{}”",
    title="Causes, effects and remedies",
    title_of_term="Causes, effects and remedies: {}",
    scope="Based on {count:,} document{s} in {names}.",
    scope_of_files="It uses the pairs listed in {names}.",
    covers="Terms covered: {}.",
    and_more=" and {count:,} more",
    written="Written on {}.",
    summary="In short",
    topics="It covers what comes up most: {}.",
    nothing="Nothing to report",
    nothing_at_all="The documents state no cause, effect or remedy of anything specific.",
    nothing_of_term=(
        "The documents mention {}, but state no cause, effect or remedy of it, "
        "other than any that they deny or that a reviewer rejected."
    ),
    diagram="Causal diagram",
    arrow_kinds={
        "stated": "stated cause",
        "remedy": "remedy",
        "accepted": "accepted lead",
        "lead": "unchecked lead",
    },
    parts={
        "causes": Part(
            "Main causes",
            "The causes that the documents state, best supported first.",
            "The documents state no cause.",
        ),
        "effects": Part(
            "Main effects",
            "The effects that the documents state, best supported first.",
            "The documents state no effect.",
        ),
        "remedies": Part(
            "Remedies",
            "What the documents say prevents or reduces a problem.",
            "The documents state no remedy.",
        ),
        "accepted": Part(
            "Accepted leads",
            "Links that a reviewer has checked and accepted.",
            "No lead has been accepted.",
        ),
        "leads": Part(
            "New leads, unchecked",
            "No document states these. Each joins separate statements, and needs checking.",
            "No statements join into a new lead.",
        ),
        "disputes": Part(
            "Disputes",
            "Here the evidence points both ways.",
            "No conflicting statements were found.",
        ),
    },
    first_of="These are {shown:,} of {count:,}.",
    stated="Stated in {count:,} document{s}.",
    stated_and_denied="Stated in {count:,} document{s}, but also denied.",
    known="Given in the sources.",
    inferred="Inferred from {count:,} document{s}: {path}.",
    inferred_by_rule="Inferred through {}.",
    hedged="The text only says that it may be so.",
    disputed="Other evidence disputes this.",
    unsupported="The present documents do not support it.",
    supporting="For: {}",
    opposing="Against: {}",
    denying="Denied: {}",
    at_page="{}, page {}",
    at_sentence="{}, sentence {}",
    from_file="From the list {}",
    key="→ means “leads to”, ↑ a rise, and ↓ a fall or something prevented.",
    caution="A program read the documents, so check a finding against its quotation.",
    findings="Findings",
    columns=(
        *("Section", "No.", "Cause", "Effect", "Step", "Quotation"),
        *("Title", "File", "Page", "Sentence", "Documents", "Basis"),
    ),
)

JAPANESE = Wording(
    code="ja",
    comma="、",
    space="",
    quoted="「{}」",
    title="原因・影響・対策の報告",
    title_of_term="「{}」の原因・影響・対策",
    scope="{names}の文書 {count:,} 件に基づきます。",
    scope_of_files="{names}の一覧に基づきます。",
    covers="対象の用語：{}。",
    and_more="ほか {count:,} 件",
    written="作成日：{}。",
    summary="要点",
    topics="記述の多い{}を取り上げます。",
    nothing="該当なし",
    nothing_at_all="具体的な事柄の原因・影響・対策を述べた箇所は、文書にありません。",
    nothing_of_term=(
        "{}は文書に現れますが、その原因・影響・対策を述べた箇所はありません"
        "（否定されたものと却下されたものを除く）。"
    ),
    diagram="因果関係図",
    arrow_kinds={
        "stated": "記載のある因果",
        "remedy": "対策",
        "accepted": "承認済みの仮説",
        "lead": "未確認の仮説",
    },
    parts={
        "causes": Part(
            "主な原因",
            "文書に書かれている原因を、裏付けの強い順に示します。",
            "原因を述べた箇所はありません。",
        ),
        "effects": Part(
            "主な影響",
            "文書に書かれている影響を、裏付けの強い順に示します。",
            "影響を述べた箇所はありません。",
        ),
        "remedies": Part(
            "対策",
            "防止や軽減につながると文書に書かれているものです。",
            "対策を述べた箇所はありません。",
        ),
        "accepted": Part(
            "承認済みの仮説",
            "担当者が確認し、承認した関係です。",
            "承認された仮説はありません。",
        ),
        "leads": Part(
            "新しい仮説（未確認）",
            "どの文書にも直接は書かれていません。別々の記述をつないだ推定のため、確認が必要です。",
            "記述をつないで得られる新しい仮説はありません。",
        ),
        "disputes": Part(
            "食い違う記述",
            "反対の向きを示す根拠もある関係です。",
            "食い違う記述は見つかりませんでした。",
        ),
    },
    first_of="全 {count:,} 件のうち {shown:,} 件です。",
    stated="{count:,} 件の文書に記載。",
    stated_and_denied="{count:,} 件の文書に記載がありますが、否定する記述もあります。",
    known="資料に記載。",
    inferred="{count:,} 件の文書から推定（{path}）。",
    inferred_by_rule="{}を介して推定。",
    hedged="可能性としての記述。",
    disputed="反対の根拠もあります。",
    unsupported="現在の文書には根拠がありません。",
    supporting="根拠：{}",
    opposing="反対の根拠：{}",
    denying="否定：{}",
    at_page="{}、{} ページ",
    at_sentence="{}、第 {} 文",
    from_file="登録済みの一覧 {}",
    key="→ は「もたらす」、↑ は増加・上昇、↓ は減少・低下・防止を表します。",
    caution="文書はプログラムで読み取っています。各項目は引用文でご確認ください。",
    findings="一覧",
    columns=(
        *("区分", "番号", "原因", "結果", "段階", "引用"),
        *("文書名", "ファイル", "ページ", "文番号", "文書数", "根拠"),
    ),
)

WORDINGS = {"english": ENGLISH, "japanese": JAPANESE}


def counting(phrase: str, count: int, **others: object) -> str:
    return phrase.format(count=count, s="" if count == 1 else "s", **others)
