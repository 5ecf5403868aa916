"""`borneout download`: fetch the models, for a machine that will be offline."""

from borneout.cli.options import Model


def download(model: Model = None) -> None:
    """Fetch every model now, so that no later command needs a network."""
    from borneout.runtime.models import EMBEDDER, NLI_BASE, RERANKER, fetch, fetch_parser, models_folder

    pins = [NLI_BASE, RERANKER, EMBEDDER]
    if model:
        from borneout.siser.stored import describe

        pins += filter(None, [describe(model).encoder])
    for pin in pins:
        fetch(pin)
    fetch_parser()
    print(f"The models are in {models_folder()}.")
