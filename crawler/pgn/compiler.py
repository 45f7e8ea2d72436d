"""Turns the scanner's Python functions into machine code that runs without Numba.

Importing Numba costs more than importing a small file, so it is used only here, once after an install.

A compiled function is ordinary Python that keeps to these rules:

- Its arguments and its result are annotated: int, bool, an IntEnum, an array type of native.py, or a
  NamedTuple of those. The functions that it calls are compiled with it, and none may call itself.
- An array is a bare pointer, with no length, no slices and no check on its index. The fuzzer runs the same
  functions uncompiled, and checks every index.
- It allocates nothing and raises nothing.
- Its constants come from this folder, whose files are the key to the cache. Anything else is an argument.
"""

import os
from collections.abc import Callable, Sequence
from enum import EnumType
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir

# The whole is optimised once, below. Numba would do it again for each function, which takes twice as long.
os.environ.update(NUMBA_OPT="0", NUMBA_DISABLE_JIT="0", NUMBA_BOUNDSCHECK="0", NUMBA_DEBUGINFO="0")

import numba
from numba import types
from numba.core.imputils import lower_constant
from numba.extending import typeof_impl

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_C_LIBRARY = {"memcpy", "memmove", "memset"}


def compile_entries(entries: Sequence[Callable[..., Any]], machine: llvm.TargetMachine) -> bytes:
    """An object file in which each entry is `void NAME(arguments *, result *)`, both arrays of int64."""
    module = llvm.parse_assembly("")
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for entry in entries:
        wrapper = _with_c_signature(entry)
        module.link_in(llvm.parse_assembly(wrapper.inspect_llvm()))
        module.get_function(wrapper.native_name).name = entry.__name__
    names = {entry.__name__ for entry in entries}
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name not in names:
            value.linkage = "internal"
            if value.is_function:
                value.add_function_attribute("alwaysinline")
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    needed = {function.name for function in module.functions if function.is_declaration} - _C_LIBRARY
    if foreign := [name for name in needed if not name.startswith("llvm.")]:
        raise TypeError(f"Compiled code may not allocate or raise, but it calls {foreign}.")
    return machine.emit_object(module)


def _with_c_signature(entry: Any) -> Any:
    function = _compiled(entry)
    arguments, result = _signature(entry).args, _signature(entry).return_type

    def call(given: Any, answer: Any) -> None:
        answer[0] = function(*given[0])

    signature = types.void(types.CPointer(types.Tuple(arguments)), types.CPointer(result))
    return numba.cfunc(signature, **_OPTIONS)(call)


@cache
def _compiled(function: FunctionType) -> Any:
    """Numba's version of the function, in which each function that it names is Numba's version too."""
    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        value = names.get(name)
        if isinstance(value, FunctionType):
            names[name] = _compiled(value)
        elif isinstance(value, np.ndarray):
            names[name] = _Constant(value)
        elif isinstance(value, EnumType):
            names[name] = ModuleType(name)  # to Numba, a module's members are plain constants
            vars(names[name]).update({key: int(member) for key, member in value.__members__.items()})
    copy = FunctionType(function.__code__, names)
    options = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(_signature(function), **options)(copy)


def _signature(function: Any) -> Any:
    *arguments, result = map(_numba_type, function.__annotations__.values())
    return result(*arguments)


def _numba_type(annotation: Any) -> Any:
    if annotation is None:
        return types.void
    if annotation in (int, bool):
        return types.int64 if annotation is int else types.boolean
    if hasattr(annotation, "__metadata__"):
        return types.CPointer(numba.from_dtype(annotation.__metadata__[0]))
    if isinstance(annotation, EnumType):
        return types.int64
    return types.BaseTuple.from_types(list(map(_numba_type, annotation.__annotations__.values())), annotation)


class _Constant:
    """An array that is a module's constant. It is copied into the code, and is a pointer like any other."""

    def __init__(self, array: np.ndarray) -> None:
        self.array = array


@typeof_impl.register(_Constant)
def _type_of_constant(constant: _Constant, _: Any) -> Any:
    return types.CPointer(numba.from_dtype(constant.array.dtype))


@lower_constant(types.CPointer)
def _emit_constant(context: Any, builder: Any, pointer: Any, constant: _Constant) -> Any:
    kind = ir.ArrayType(ir.IntType(8), constant.array.nbytes)
    data: Any = ir.GlobalVariable(builder.module, kind, builder.module.get_unique_name("constant"))
    data.initializer = kind(bytearray(constant.array.tobytes()))
    data.linkage, data.align = "internal", constant.array.itemsize
    data.global_constant = data.unnamed_addr = True
    return builder.bitcast(data, context.get_value_type(pointer))
