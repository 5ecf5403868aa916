"""The pinned pretrained models: fetched once, then read from disk with no network."""

import asyncio
import logging
import os
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from borneout.errors import ModelUnavailable
from borneout.home import home

logger = logging.getLogger(__name__)

# Read by the Hugging Face client when it is imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


@dataclass(frozen=True)
class Pin:
    """A model on the Hugging Face Hub, at one commit."""

    name: str
    revision: str


NLI_BASE = Pin("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb")
NLI_LARGE = Pin("MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7")
RERANKER = Pin("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a")
EMBEDDER = Pin("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")

_PARSER_PACKAGE = "spacy-model-en_core_web_sm"
_PARSER_VERSION = "3.8.0"
_PARSER_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_MODEL_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]


def models_folder() -> Path:
    """The folder named by ``BORNEOUT_MODELS``, or else ``models`` in borneout's home."""
    chosen = os.environ.get("BORNEOUT_MODELS")
    return Path(chosen).expanduser() if chosen else home() / "models"


def fetch(pin: Pin) -> Path:
    """The folder that holds this model, downloaded first if need be."""

    def download(target: Path) -> None:
        from huggingface_hub import snapshot_download

        snapshot_download(pin.name, revision=pin.revision, allow_patterns=_MODEL_FILES, local_dir=target)

    return _kept(f"{pin.name.replace('/', '--')}-{pin.revision[:12]}", pin.name, download)


def fetch_parser() -> Path:
    """The folder that holds spaCy's small English pipeline, downloaded from conda-forge first if need be."""

    def download(target: Path) -> None:
        unpacked = target.with_name("package")
        # On a thread of its own, because a notebook or a server already runs an event loop on this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _unpack_parser(unpacked)).result()
        (unpacked / "site-packages" / "en_core_web_sm" / f"en_core_web_sm-{_PARSER_VERSION}").rename(target)

    return _kept(f"en_core_web_sm-{_PARSER_VERSION}", "en_core_web_sm", download)


async def _unpack_parser(target: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    gateway = Gateway(cache_dir=target.with_name("repodata"))
    found = await gateway.query(["conda-forge"], ["noarch"], [f"{_PARSER_PACKAGE}=={_PARSER_VERSION}"], recursive=False)
    digest = bytes.fromhex(_PARSER_SHA256)
    urls = [record.url for record in found[0] if record.sha256 == digest]
    if not urls:
        raise LookupError(f"conda-forge has no {_PARSER_PACKAGE} with the pinned hash")
    await download_and_extract(Client(), urls[0], target, digest)


def _kept(folder_name: str, model: str, download: Callable[[Path], None]) -> Path:
    """Download aside and rename into place, so that a model's folder is whole or absent."""
    folder = models_folder() / folder_name
    if folder.is_dir():
        return folder
    logger.info("Downloading %s; this happens once.", model)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder_name}.lock")):
            if not folder.is_dir():
                for abandoned in folder.parent.glob(f"{folder_name}.partial-*"):
                    shutil.rmtree(abandoned)
                with tempfile.TemporaryDirectory(prefix=f"{folder_name}.partial-", dir=folder.parent) as aside:
                    download(Path(aside, "model"))
                    Path(aside, "model").rename(folder)
    except Exception as error:  # The two download clients share no error type.
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise ModelUnavailable(
            f"could not download {model} into {folder.parent} ({cause}); connect once and run `borneout download`,"
            " or set BORNEOUT_MODELS to a folder that holds the models"
        ) from error
    return folder
