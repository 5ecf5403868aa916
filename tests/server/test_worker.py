import asyncio
import threading

from borneout import BorneoutError, Checker
from borneout.records import Passage, Row
from borneout.server.worker import Worker

CONTEXT = (Passage("The depot opened in 1961."),)
ROWS = [Row(str(year), f"The depot opened in {year}.", context=CONTEXT) for year in (1961, 1975, 1990)]


class CountingChecker(Checker):
    def __init__(self):
        super().__init__()
        self.batches = []

    def check_rows(self, rows):
        self.batches.append(list(rows))
        return super().check_rows(self.batches[-1])


def check_at_once(worker, rows, release):
    async def run():
        checks = asyncio.gather(*map(worker.check, rows), return_exceptions=True)
        asyncio.get_running_loop().call_soon(release.set)
        return await checks

    return asyncio.run(run())


def test_rows_that_wait_together_share_a_batch_and_each_gets_its_own_verdict():
    checker, release = CountingChecker(), threading.Event()
    with Worker(lambda: release.wait() and checker, has_sources=False) as worker:
        reports = check_at_once(worker, ROWS, release)
    assert checker.batches == [ROWS]
    assert [(finding.id, finding.verdict) for (finding,) in reports] == [
        ("1961", "supported"),
        ("1975", "refuted"),
        ("1990", "refuted"),
    ]


def test_a_bad_row_fails_alone(worker, held):
    good, bad = check_at_once(worker, [ROWS[0], Row("2", " ", context=CONTEXT)], held)
    assert good.supported
    assert isinstance(bad, BorneoutError)
