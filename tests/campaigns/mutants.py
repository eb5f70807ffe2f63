"""Change the kernel one token at a time, and print each change that its tests let through.

    python -m tests.campaigns.mutants [MODULE...]

The changes are mutmut's. `mutmut run` starts pytest anew for each, which takes most of its time.
Here a forked process runs only the tests that reach the changed line, the likeliest to fail first.
No file is written.
"""

import argparse
import difflib
import importlib
import os
import re
import resource
import signal
import sys
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import libcst
import pytest
from libcst.metadata import MetadataWrapper, WhitespaceInclusivePositionProvider
from mutmut.mutation.file_mutation import create_mutations

KERNEL, TESTS = Path("derivations/kernel").resolve(), "tests/derivations/kernel"
UNTRUSTED = {"__init__", "expressing"}  # what `express` writes is proved afterwards
MEMORY = 4 << 30


@dataclass(eq=False)
class Trial:
    """A test, with the lines of the kernel that it reaches."""

    run: partial
    lines: set[tuple[str, int]]
    seconds: float


@dataclass
class Mutant:
    source: str
    function: str
    lines: range
    function_lines: range


def trials():
    class Collector:
        def pytest_collection_finish(self, session):
            found.extend(session.items)

    found = []
    if pytest.main([TESTS, "--collect-only", "-qqq"], plugins=[Collector()]):
        sys.exit("the tests could not be collected")
    for item in found:
        arguments = item.callspec.params if hasattr(item, "callspec") else {}
        run = partial(item.function, **arguments)
        lines, start = _lines_reached(run), time.process_time()
        run()
        yield Trial(run, lines, time.process_time() - start)


def _lines_reached(run):
    lines, folder = set(), str(KERNEL)

    def trace(frame, event, _):
        if not frame.f_code.co_filename.startswith(folder):
            return None
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    sys.settrace(trace)
    run()
    sys.settrace(None)
    return lines


def mutants(path):
    source = path.read_text()
    # mutmut passes over decorated functions, so it is shown properties without their decorators.
    module, mutations, *_ = create_mutations(str(path), re.sub(r"(?m)^( +)@", r"\1#", source))
    wrapper = MetadataWrapper(module, unsafe_skip_copy=True)
    spans = wrapper.resolve(WhitespaceInclusivePositionProvider)
    offsets = [0, 0, *(match.end() for match in re.finditer("\n", source))]
    owners = {
        method: f"{node.name.value}."
        for node in module.body
        if isinstance(node, libcst.ClassDef)
        for method in node.body.body
    }
    for mutation in mutations:
        function = mutation.contained_by_top_level_function
        if isinstance(function, libcst.FunctionDef):
            span, whole = spans[mutation.original_node], spans[function]
            start, end = (offsets[at.line] + at.column for at in (span.start, span.end))
            new = module.code_for_node(mutation.mutated_node)
            if isinstance(mutation.original_node, libcst.BaseCompoundStatement):
                new = re.sub(r"(?m)^(?=.)", re.match(" *", source[start:])[0], new)
            yield Mutant(
                source[:start] + new + source[end:],
                owners.get(function, "") + function.name.value,
                range(span.start.line, span.end.line + 1),
                range(whole.start.line, whole.end.line),
            )


def _function(namespace, name):
    owner, _, name = name.rpartition(".")
    found = vars(namespace[owner])[name] if owner else namespace[name]
    return getattr(found, "fget", getattr(found, "func", found))


def first_failure(path, mutant, order):
    """The place of the first trial that fails, hangs or crashes, or None if all pass."""
    namespace = vars(importlib.import_module(f"derivations.kernel.{path.stem}"))
    code = compile(mutant.source, path, "exec", dont_inherit=True)
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            exec(code, copy := {"__name__": namespace["__name__"]})
            old, new = _function(namespace, mutant.function), _function(copy, mutant.function)
            old.__code__, old.__defaults__ = new.__code__, new.__defaults__
            for trial in order:
                os.write(writer, b".")
                signal.setitimer(signal.ITIMER_PROF, 1 + 20 * trial.seconds)
                trial.run()
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writer)
    with open(reader, "rb") as progress:
        started = len(progress.read())
    if order and not started:
        sys.exit(f"a mutant of {mutant.function} could not be loaded")
    return started - 1 if os.waitpid(child, 0)[1] else None


def survivors(path, every, suite):
    killers = []
    for mutant in every:
        for lines in (mutant.lines, mutant.function_lines):
            places = {(str(path), line) for line in lines}
            if reaching := [trial for trial in suite if not places.isdisjoint(trial.lines)]:
                break
        order = list(dict.fromkeys([*filter(set(reaching).__contains__, killers), *reaching]))
        place = first_failure(path, mutant, order)
        if place is None:
            yield mutant
        else:
            killers = list(dict.fromkeys([order[place], *killers]))


def main() -> None:
    names = sorted({path.stem for path in KERNEL.glob("*.py")} - UNTRUSTED)
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("modules", nargs="*", help=f"any of {', '.join(names)} (default: all)")
    paths = [KERNEL / f"{name}.py" for name in parser.parse_args().modules or names]
    suite, totals = sorted(trials(), key=lambda trial: trial.seconds), Counter()
    for path in paths:
        every, alive = list(mutants(path)), 0
        for mutant in survivors(path, every, suite):
            alive += 1
            diff = difflib.ndiff(path.read_text().splitlines(), mutant.source.splitlines())
            changes = (f"  {line[0]} {line[1:].strip()}" for line in diff if line[0] in "+-")
            print(f"{path.name}:{mutant.lines[0]}", *changes, sep="\n", flush=True)
        print(f"{path.name}: {len(every) - alive} killed, {alive} survived", flush=True)
        totals.update(killed=len(every) - alive, survived=alive)
    print(f"In all: {totals['killed']} killed, {totals['survived']} survived")


if __name__ == "__main__":
    main()
