"""Runs an exported network in LiteRT."""

import os
from collections.abc import Iterable
from pathlib import Path
from threading import Lock

from ai_edge_litert.interpreter import Interpreter, OpResolverType

from snifftest.features import Inputs, Outputs

# An interpreter shared by threads gives wrong answers. A fork waits too, or the child would find it in use.
_LOCK = Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release)


class Network:
    def __init__(self, path: Path) -> None:
        self._interpreter = Interpreter(
            model_content=path.read_bytes(),
            num_threads=1,
            # XNNPACK prints a banner, and plans the graph anew for each input length.
            experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
        )
        signature = self._interpreter.get_signature_runner()
        self._inputs = {name: found["index"] for name, found in signature.get_input_details().items()}
        self._outputs = {name: found["index"] for name, found in signature.get_output_details().items()}
        self._shapes: list[tuple[int, ...]] = []

    def run(self, inputs: Inputs, wanted: Iterable[str] | None = None) -> Outputs:
        """Inputs and outputs have a row for each article."""
        interpreter = self._interpreter
        shapes = [inputs[name].shape for name in self._inputs]
        with _LOCK:
            if shapes != self._shapes:
                for index, shape in zip(self._inputs.values(), shapes, strict=True):
                    interpreter.resize_tensor_input(index, shape)
                interpreter.allocate_tensors()
                self._shapes = shapes
            for name, index in self._inputs.items():
                interpreter.set_tensor(index, inputs[name])
            interpreter.invoke()
            return {name: interpreter.get_tensor(self._outputs[name]) for name in wanted or self._outputs}
