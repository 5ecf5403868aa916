"""The commands, by name. Each imports what it needs when it runs, so that --help is quick."""

from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from borneout.cli.check import check
from borneout.cli.download import download
from borneout.cli.eval_ablations import eval_ablations
from borneout.cli.eval_arguments import eval_detector, eval_reasonings
from borneout.cli.evaluate import eval_verifier
from borneout.cli.evidence import evidence
from borneout.cli.index import index
from borneout.cli.serve import mcp, serve
from borneout.cli.train_detector import train_detector
from borneout.cli.train_reranker import train_reranker
from borneout.cli.train_verifier import train_verifier


class _VerifierByDefault(TyperGroup):
    """`borneout eval FILE` is short for `borneout eval verifier FILE`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = not args or args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["verifier", *args])


def _show_version(asked: bool) -> None:
    if asked:
        print(f"borneout {version('borneout')}")
        raise typer.Exit


def _borneout(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Check claims and drafts against your own documents, offline, with citations."""


app = typer.Typer(
    callback=_borneout,
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
train = typer.Typer(help="Train a model on labelled rows.")
evaluate = typer.Typer(cls=_VerifierByDefault, help="Measure a model on labelled rows. The default is `verifier`.")

app.command()(check)
app.command()(evidence)
app.command()(index)
app.command()(serve)
app.command()(mcp)
app.command()(download)
app.add_typer(train, name="train")
app.add_typer(evaluate, name="eval")
train.command("verifier")(train_verifier)
train.command("detector")(train_detector)
train.command("reranker")(train_reranker)
evaluate.command("verifier")(eval_verifier)
evaluate.command("ablations")(eval_ablations)
evaluate.command("detector")(eval_detector)
evaluate.command("reasonings")(eval_reasonings)
