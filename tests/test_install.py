"""The package as users get it: installed from a wheel or a git URL, and run outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.slow


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def pip(*arguments):
    # The dependencies and the build backend are this environment's own, so nothing is downloaded.
    run(sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps", "--no-index", "--no-build-isolation")


def from_wheel(folder):
    pip("wheel", ROOT, "--wheel-dir", folder)
    [wheel] = folder.glob("borneout-*.whl")
    return wheel


def from_git(folder):
    """A repository of the working tree, so that the test is of the code as it stands, less whatever git ignores."""
    git = ["git", "-c", "user.name=borneout", "-c", "user.email=", "--git-dir", folder / ".git", "--work-tree", ROOT]
    run("git", "init", "--quiet", folder)
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--message", "The working tree", cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("origin", [from_wheel, from_git])
def test_an_installed_copy_checks_a_draft(origin, examples, tmp_path):
    site = tmp_path / "site"
    pip("install", origin(tmp_path / "origin"), "--target", site)
    shutil.copytree(examples / "notes", tmp_path / "notes")
    (tmp_path / "draft.md").write_text("Orlan Tramways was founded in 1958.")
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert run(sys.executable, "-c", "import borneout; print(borneout.__file__)", **outside).startswith(str(site))

    def files(package):
        return {p.relative_to(package) for p in package.rglob("*") if p.is_file() and "__pycache__" not in p.parts}

    assert files(site / "borneout") == files(ROOT / "src" / "borneout")
    found = run(site / "bin" / "borneout", "check", "draft.md", "--sources", "notes", "--format", "jsonl", **outside)
    assert json.loads(found)["verdict"] == "supported"
