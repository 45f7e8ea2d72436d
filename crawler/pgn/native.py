"""Runs compiled functions, and keeps their machine code on disk so that it is made only once."""

import ctypes
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar

import numpy as np

# The arrays that compiled code takes. There, each is a pointer to the first item of a contiguous array.
Bytes = Annotated[Any, np.uint8]
Offsets = Annotated[Any, np.int32]
Ints = Annotated[Any, np.int64]

COMPILING = "Compiling the PGN scanner for this machine. This takes a few seconds, once after each install."
NOWHERE_TO_KEEP = (
    "The compiled scanner cannot be saved, so each run compiles it again. "
    "Set XDG_CACHE_HOME to a folder that can be written to."
)
_SOURCES = Path(__file__).parent
_DIGEST_BYTES = sha256().digest_size
_ENTRY = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)  # other threads run during such a call

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Library:
    """Compiled functions that Python may call. They are loaded at the first call, or by `load`."""

    def __init__(self, *entries: Callable[..., Any]) -> None:
        self._entries = entries
        self._loaded: dict[Callable[..., Any], Any] = {}
        self._lock = threading.Lock()

    def load(self, say: Callable[[str], None] = lambda _: None) -> None:
        import llvmlite.binding as llvm

        with self._lock:
            if self._loaded:
                return
            llvm.initialize_native_target()
            llvm.initialize_native_asmprinter()
            # The code is for any processor of this family, so an image built on one machine runs on another.
            machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
            code = _machine_code(self._entries, machine, f"{machine.triple} {llvm.llvm_version_info}", say)
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            self._engine.finalize_object()
            self._loaded = {
                entry: _ENTRY(self._engine.get_function_address(entry.__name__)) for entry in self._entries
            }

    def call(
        self, entry: Callable[Arguments, Result], *arguments: Arguments.args, **_: Arguments.kwargs
    ) -> Result:
        """The entry's result, which is an int or a NamedTuple of ints."""
        if not self._loaded:
            self.load()
        kind = entry.__annotations__["return"]
        given = np.fromiter(_words(arguments), np.uint64)
        answer = np.empty(len(getattr(kind, "_fields", [kind])), np.int64)
        self._loaded[entry](given.ctypes.data, answer.ctypes.data)
        return kind(*answer.tolist())


def _words(values: tuple) -> Iterator[int]:
    for value in values:
        if isinstance(value, tuple):
            yield from _words(value)
        else:
            yield value.ctypes.data if isinstance(value, np.ndarray) else int(value) % (1 << 64)


def _machine_code(
    entries: Sequence[Callable[..., Any]], machine: Any, platform: str, say: Callable[[str], None]
) -> bytes:
    """The code from the cache, or else newly compiled. A cached file starts with a digest of the rest."""
    sources = b"".join(path.read_bytes() for path in sorted(_SOURCES.glob("*.py")))
    name = f"scanner-{sha256(platform.encode() + sources).hexdigest()[:24]}.bin"
    paths = [folder / name for folder in _cache_folders()]
    for path in paths:
        with suppress(OSError):
            saved = path.read_bytes()
            if sha256(saved[_DIGEST_BYTES:]).digest() == saved[:_DIGEST_BYTES]:
                return saved[_DIGEST_BYTES:]
    say(COMPILING)
    from .compiler import compile_entries

    code = compile_entries(entries, machine)
    if not any(_save(path, sha256(code).digest() + code) for path in paths):
        say(NOWHERE_TO_KEEP)
    return code


def _cache_folders() -> list[Path]:
    """Beside the source, and else the user's own. A shared folder such as /tmp would let others plant code."""
    own = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "chessq")  # noqa: PTH111
    return [_SOURCES / "__pycache__", *([own] if own.is_absolute() else [])]


def _save(path: Path, content: bytes) -> bool:
    """Whether the file could be written. A reader that finds it half written sees a wrong digest."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError:
        return False
    return True
