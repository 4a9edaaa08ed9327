import inspect
import os
import subprocess

from conftest import ROOT

import gazegrid
from gazegrid._world import JobKeywords


def parameters_of(name, function):
    yield name
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        if p.kind == p.VAR_KEYWORD:
            yield from (f"{name} keyword {keyword}" for keyword in JobKeywords.__optional_keys__)
        elif p.name != "self":
            yield f"{name} {'keyword' if p.kind == p.KEYWORD_ONLY else place} {p.replace(annotation=p.empty)}"


def test_the_api_is_as_recorded():
    offered = set()
    for name in gazegrid.__all__:
        thing = getattr(gazegrid, name)
        offered |= set(parameters_of(name, thing)) if inspect.isfunction(thing) else {name}
    for name, method in inspect.getmembers(gazegrid.World, inspect.isfunction):
        if not name.startswith("_") or name == "__enter__":
            offered |= set(parameters_of(f"World.{name}", method))
    path = ROOT / "docs/api/python.txt"
    if os.environ.get("GAZEGRID_RECORD"):
        commit = (ROOT / "docs/api/RELEASED").read_text().strip()
        released = subprocess.check_output(["git", "show", f"{commit}:docs/api/python.txt"], cwd=ROOT, text=True)
        # A parameter that was needed may gain a default.
        kept = offered | {line.partition("=")[0] for line in offered}
        assert not set(released.splitlines()) - kept, "these were released, and must stay true"
        path.write_text("\n".join(sorted(offered)) + "\n")
    else:
        assert offered == set(path.read_text().splitlines()), "to record unreleased names, test with GAZEGRID_RECORD=1"
