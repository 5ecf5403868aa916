"""`borneout index`: build, list and delete indexes."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal

from borneout.cli.destination import name_skipped
from borneout.cli.options import source_path
from borneout.errors import BorneoutError
from borneout.reports.wording import counted, one_line

logger = logging.getLogger(__name__)


def index(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...",
            parser=source_path,
            help="The folders and files that you will give together to --sources.",
        ),
    ] = None,
    show: Annotated[bool, typer.Option("--list", help="List the indexes on this machine.")] = False,
    delete: Annotated[
        bool, typer.Option("--delete", help="Delete the index of these sources, which holds a copy of their text.")
    ] = False,
) -> None:
    """Build or update an index ahead of time."""
    if show:
        if sources or delete:
            raise BorneoutError("--list takes no sources and no --delete")
        _list()
    elif not sources:
        raise BorneoutError("name the folders or files of the index; `borneout index --list` shows those there are")
    elif delete:
        _delete(sources)
    else:
        _build(sources)


def _build(sources: list[Path]) -> None:
    from borneout.search.index import Index

    inventory = Index.open(sources).inventory
    name_skipped(inventory.skipped)
    print(f"Indexed {counted(inventory.sentences, 'sentence')} in {counted(len(inventory.files), 'file')}.")


def _list() -> None:
    from borneout.search.index import list_indexes

    indexes = list_indexes()
    for stored in indexes:
        print(one_line(", ".join(map(str, stored.sources))) or "(damaged)")
        print(f"  {decimal(stored.size)} in {one_line(str(stored.folder))}")
    if not indexes:
        print("There are no indexes.")


def _delete(sources: list[Path]) -> None:
    from borneout.search.files import real_sources
    from borneout.search.index import delete_index, list_indexes

    named = ", ".join(map(str, sources))
    deleted = delete_index(sources)
    if deleted:
        print(f"Deleted the index of {one_line(named)}.")
    # Whoever deletes an index wants the text gone, and an index of a wider or narrower set of sources holds it too.
    real = real_sources(sources)
    for stored in list_indexes():
        if any(a.is_relative_to(b) or b.is_relative_to(a) for a in real for b in stored.sources):
            logger.warning("The index of %s also holds text from there.", ", ".join(map(str, stored.sources)))
    if not deleted:
        raise BorneoutError(f"there is no index of {named}; `borneout index --list` shows those there are")
