"""Runs an exported network in LiteRT."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ai_edge_litert.interpreter import Interpreter

from snifftest.features import Inputs, Outputs
from snifftest.lock import LOCK


class Network:
    def __init__(self, path: Path) -> None:
        self._interpreter = Interpreter(model_content=path.read_bytes(), num_threads=1)
        with LOCK, _without_stderr():  # Its fast kernels announce themselves, and no setting stops them.
            self._interpreter.allocate_tensors()
        signature = self._interpreter.get_signature_runner()
        self._inputs = {name: found["index"] for name, found in signature.get_input_details().items()}
        self._outputs = {name: found["index"] for name, found in signature.get_output_details().items()}
        self._shapes: list[tuple[int, ...]] = []

    def run(self, inputs: Inputs, wanted: Iterable[str] | None = None) -> Outputs:
        """Inputs and outputs have a row for each article."""
        interpreter = self._interpreter
        shapes = [inputs[name].shape for name in self._inputs]
        with LOCK:
            if shapes != self._shapes:
                self._shapes = []
                for index, shape in zip(self._inputs.values(), shapes, strict=True):
                    interpreter.resize_tensor_input(index, shape)
                interpreter.allocate_tensors()
                self._shapes = shapes
            for name, index in self._inputs.items():
                interpreter.set_tensor(index, inputs[name])
            interpreter.invoke()
            return {name: interpreter.get_tensor(self._outputs[name]) for name in wanted or self._outputs}


@contextmanager
def _without_stderr() -> Iterator[None]:
    with ExitStack() as undo:
        with suppress(OSError):  # A program may have none.
            undo.callback(os.close, stderr := os.dup(2))
            undo.callback(os.dup2, stderr, 2)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), 2)
        yield
