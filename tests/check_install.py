"""Install the project as a user would, from a built wheel and from a git URL, and use it elsewhere."""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def check_contents(wheel):
    shipped = set(zipfile.ZipFile(wheel).namelist())
    tracked = run("git", "ls-files", "cribnote", "grammar", cwd=ROOT).split()
    wanted = {name if name.startswith("cribnote/") else f"cribnote/{name}" for name in tracked}
    assert "cribnote/grammar/crib.lark" in wanted
    assert wanted <= shipped, f"the wheel lacks {sorted(wanted - shipped)}"


def check_use(scratch):
    cribnote = scratch / "venv/bin/cribnote"
    shutil.copy(ROOT / "examples/pone-counts-first.crib", scratch / "game.crib")
    report = json.loads(run(cribnote, "verify", "--format", "jsonl", "game.crib", cwd=scratch))
    assert (report["winner"], report["findings"]) == ("Ann", []), report
    # Between them these need the templates and the tables.
    run(cribnote, "html", "--review", "game.crib", "-o", "game.html", cwd=scratch)
    assert "Ann" in (scratch / "game.html").read_text(encoding="utf-8")
    assert "Ann" in run(cribnote, "replay", "--plain", "game.crib", cwd=scratch)


def main():
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run(sys.executable, "-m", "venv", "venv", cwd=scratch)
        pip = (scratch / "venv/bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check")
        run(*pip, "wheel", "--no-deps", "--wheel-dir", ".", ROOT, cwd=scratch)
        (wheel,) = scratch.glob("*.whl")
        check_contents(wheel)
        for source in (wheel, f"git+{ROOT.as_uri()}"):
            run(*pip, "install", source, cwd=scratch)
            check_use(scratch)
            run(*pip, "uninstall", "--yes", "cribnote", cwd=scratch)
    print("The wheel and the git URL both install and run.")


if __name__ == "__main__":
    main()
