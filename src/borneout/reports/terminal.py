"""Reports for the terminal. Documents' text is printed as it is, never read as markup or escape codes."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO

from rich.console import Console
from rich.text import Text

from borneout.grading import STRICTNESS, AnswerVerdict
from borneout.pass_rate import PassRate
from borneout.records import EVIDENCE_LIMIT, Brief, Evidence, Finding, Part, Skipped, Stance, Verdict
from borneout.reports import wording
from borneout.reports.brief import Argument, arguments, describe_count, has_more
from borneout.reports.problems import describe_grade, describe_pass_rate
from borneout.reports.run import Answer, Run
from borneout.reports.wording import counted, one_line

_WIDEST = 100
_COLOURS = {
    Verdict.REFUTED: "red",
    Verdict.DISPUTED: "magenta",
    Verdict.NOT_ENOUGH_INFO: "yellow",
    Verdict.SUPPORTED: "green",
    Verdict.NOT_A_CLAIM: "dim",
}
_STANCE_COLOURS = {Stance.SUPPORTS: "green", Stance.REFUTES: "red", Stance.CONTEXT: "dim"}
_SIDE_COLOURS = {"pro": "cyan", "con": "yellow"}
_ANSWER_COLOURS = {
    AnswerVerdict.BORNE_OUT: "green",
    AnswerVerdict.NOT_BORNE_OUT: "red",
    AnswerVerdict.ABSTAINED: "cyan",
}


class _Screen:
    def __init__(self, stream: TextIO) -> None:
        self._console = Console(file=stream, soft_wrap=True)

    def say(self, *runs: str | tuple[str, str] | Text, indent: int = 0) -> None:
        """Print a line, wrapped on a terminal. A file or pipe gets it whole, so that it can be searched."""
        text = Text.assemble(*runs)
        width = max(min(self._console.width, _WIDEST) - indent, 20)
        for line in text.wrap(self._console, width) if self._console.is_terminal and text else [text]:
            line.rstrip()
            self._console.print(Text(" " * indent) + Text(" ").join(line.divide(wording.command_cuts(line.plain))))


def write_answers(answers: Iterable[Answer], stream: TextIO, run: Run) -> None:
    screen = _Screen(stream)
    counts: Counter[Verdict] = Counter()
    rate = PassRate(run.allow_abstentions)
    to_review = 0
    for answer in answers:
        for finding in answer:
            if not run.per_answer:
                _show_finding(screen, finding, _where(answer, finding, run))
            counts[finding.verdict] += 1
            to_review += wording.needs_review(finding)
        # A lone claim's finding says it all, unless the strictness overturns it.
        if run.per_answer or answer.row.is_draft or answer.strictness != STRICTNESS:
            _show_answer(screen, answer, with_faults=run.per_answer)
        rate.counts[answer.grade.verdict] += 1
    if run.per_answer:
        screen.say()

    _show_skipped(screen, run.skipped)
    if rate.counts.total() > 1:
        screen.say((describe_pass_rate(rate), "bold"))
    tally = Text(", ").join(
        Text(f"{counts[verdict]:,} {label.lower()}", _COLOURS[verdict])
        for verdict, label in wording.NAMES.items()
        if counts[verdict] and verdict != Verdict.NOT_A_CLAIM
    )
    screen.say(
        f"borneout checked {counted(wording.count_claims(counts), 'claim')}",
        f" in {one_line(run.name)}" if run.name else "",
        Text(": ") + tally if tally else "",
        f"; {to_review:,} to review." if to_review else ".",
    )


def write_evidence(judged: Iterable[Evidence], stream: TextIO) -> None:
    screen = _Screen(stream)
    sides: Counter[str] = Counter()
    for piece in judged:
        side = (wording.SIDES[piece.stance], f"bold {_SIDE_COLOURS[piece.stance]}")
        name = "" if piece.id is None else f"  id {one_line(piece.id)}"
        screen.say(
            side if piece.acceptable else ("Not evidence", "bold dim"), f"  score {piece.score:.2f}", (name, "dim")
        )
        screen.say((one_line(piece.motion), "bold"), indent=2)
        screen.say(f"“{one_line(piece.text)}”", indent=2)
        _show_reasoning(screen, piece.reasoning, indent=2)
        screen.say()
        sides[piece.stance] += piece.acceptable
    if sides.total():
        screen.say(f"borneout found {counted(sides.total(), 'piece')} of evidence: {_tally(sides)}.")
    else:
        screen.say("borneout found no evidence in these texts.")


def write_brief(brief: Brief, stream: TextIO, with_near_misses: bool) -> None:
    screen = _Screen(stream)
    screen.say((one_line(brief.motion), "bold"))
    screen.say()
    for stance, side in wording.SIDES.items() if brief.evidence else ():
        _show_side(screen, side, _SIDE_COLOURS[stance], arguments(brief.evidence, stance))
    if with_near_misses:
        screen.say(("Near misses" if brief.near_misses else "No near misses.", "bold dim"))
        screen.say()
        for piece in brief.near_misses:
            _show_piece(screen, piece, with_reasoning=True, indent=2)
    _show_skipped(screen, brief.skipped)

    sides = _tally(Counter(piece.stance for piece in brief.evidence))
    if not brief.evidence:
        screen.say("borneout found no evidence on this in the sources.")
    else:
        screen.say(f"borneout lists {describe_count(brief)}: {sides}.")
    if not brief.is_complete:
        advice = f"A higher --limit lists more, and above {EVIDENCE_LIMIT} it also reads more."
        screen.say((f"The sources may say more on this than was read. {advice}", "dim"))
    elif has_more(brief):
        screen.say((f"--limit {brief.found} lists them all.", "dim"))
    if brief.near_misses and not with_near_misses:
        screen.say((f"--near-misses adds {counted(len(brief.near_misses), 'text')} that fell just short.", "dim"))


def _where(answer: Answer, finding: Finding, run: Run) -> str:
    if not answer.is_whole_file:
        return f"id {finding.id}" if run.name or finding.id != "1" else ""
    if region := answer.region(finding):
        return f"{answer.file}:{region.line}"
    return "" if answer.file == run.name else answer.file


def _show_answer(screen: _Screen, answer: Answer, with_faults: bool) -> None:
    name = answer.file if answer.is_whole_file else f"id {answer.row.id}"
    colour = _ANSWER_COLOURS[answer.grade.verdict]
    screen.say((f"═ {describe_grade(answer)}", f"bold {colour}"), (f"  {one_line(name)}", "dim"))
    for part in answer.grade.faults if with_faults else ():
        _show_fault(screen, part)
    if not with_faults:
        screen.say()


def _show_fault(screen: _Screen, part: Part) -> None:
    sign = (wording.SIGNS[part.verdict], _COLOURS[part.verdict])
    screen.say(sign, " ", one_line(wording.describe_fault(part)), indent=2)


def _show_finding(screen: _Screen, finding: Finding, where: str) -> None:
    colour = _COLOURS[finding.verdict]
    label = f"{wording.SIGNS[finding.verdict]} {wording.NAMES[finding.verdict]}"
    decided_by = (f" ({one_line(finding.decided_by)})" if finding.decided_by else "", "dim")
    if finding.verdict == Verdict.NOT_A_CLAIM:
        screen.say((label, colour), decided_by, (f"  {one_line(finding.claim)}", colour))
        _show_review(screen, finding)
        screen.say()
        return

    screen.say(
        (label, f"bold {colour}"),
        "" if finding.reason else f"  {wording.percent(finding.confidence)} sure",
        decided_by,
        ("  ⚑ review", "yellow") if wording.needs_review(finding) else "",
        (f"  {one_line(where)}", "dim"),
    )
    claim = [
        (wording.printable(re.sub(r"\s+", " ", piece.text)), f"bold underline {colour}" if piece.faulty else "bold")
        for piece in wording.pieces(finding)
    ]
    screen.say(*claim, indent=2)
    _show_review(screen, finding)
    if wording.is_reworded(finding):
        screen.say((f"Read as: {one_line(finding.checked_as or '')}", "dim"), indent=2)
    for part in wording.faults(finding):
        _show_fault(screen, part)
    quotes = wording.quotes(finding)
    if finding.reason:
        screen.say((one_line(finding.reason), "italic"), indent=2)
    elif not quotes:
        screen.say(("Nothing in the sources settles this.", "dim"), indent=2)
    for citation in quotes:
        stance = (wording.STANCES[citation.stance], _STANCE_COLOURS[citation.stance])
        screen.say(stance, (f" · {one_line(wording.place(citation))}", "dim"), indent=4)
        screen.say(f"“{one_line(citation.text)}”", indent=4)
        if citation.row:
            screen.say((f"With its headers: {one_line(citation.row)}", "dim"), indent=4)
    screen.say()


def _show_review(screen: _Screen, finding: Finding) -> None:
    if review := finding.review:
        screen.say((one_line(wording.describe_review(review)), "dim" if review.out_of_date else "cyan"), indent=2)


def _show_side(screen: _Screen, side: str, colour: str, found: Sequence[Argument]) -> None:
    screen.say((f"Arguments {side.lower()}", f"bold {colour}"), ("" if found else "  none found", "dim"))
    screen.say()
    for argument in found:
        if argument.heading:
            screen.say((one_line(argument.heading), "bold"), indent=2)
            _show_reasoning(screen, argument.reasoning, indent=2)
            screen.say()
        for piece in argument.pieces:
            _show_piece(screen, piece, with_reasoning=not argument.reasoning, indent=4 if argument.heading else 2)


def _show_piece(screen: _Screen, piece: Evidence, with_reasoning: bool, indent: int) -> None:
    text = one_line(piece.text)
    screen.say(text if any(mark in text for mark in '"“”') else f"“{text}”", indent=indent)
    if piece.citation and piece.citation.row:
        screen.say((f"With its headers: {one_line(piece.citation.row)}", "dim"), indent=indent)
    speaker = f"{one_line(piece.speaker)} · " if piece.speaker else ""
    where = f"{one_line(wording.place(piece.citation))} · " if piece.citation else ""
    side = "" if piece.acceptable else f"{wording.SIDES[piece.stance].lower()} · "
    screen.say("— ", speaker, (f"{where}{side}score {piece.score:.2f}", "dim"), indent=indent)
    _show_reasoning(screen, piece.reasoning if with_reasoning else None, indent)
    screen.say()


def _show_reasoning(screen: _Screen, reasoning: str | None, indent: int) -> None:
    if reasoning:
        screen.say(("Reasoning: ", "dim"), (one_line(reasoning), "italic"), indent=indent)


def _tally(sides: Mapping[str, int]) -> str:
    return f"{sides['pro']:,} for, {sides['con']:,} against"


def _show_skipped(screen: _Screen, skipped: Sequence[Skipped]) -> None:
    for source in skipped:
        label = ("! Not searched", "bold yellow") if source.is_fault else ("· Left out", "dim")
        screen.say(label, f"  {one_line(source.source)}: {one_line(source.reason)}")
    if skipped:
        screen.say()
