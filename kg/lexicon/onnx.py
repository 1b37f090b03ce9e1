"""The few messages of an ONNX network that kg writes, in Protocol Buffers' wire format.

The numbers are those of the fields in onnx.proto. ONNX's own package is 25 MB, and no more of it
is needed.
"""

import struct
from collections.abc import Mapping, Sequence

import numpy as np

FLOAT, INT8, INT32 = 1, 3, 6  # a tensor's element types
_FLOAT_ATTRIBUTE, _INT_ATTRIBUTE = 1, 2
_IR_VERSION = 8

Field = tuple[int, int | float | str | bytes]


def tensor(name: str, values: np.ndarray) -> bytes:
    shape = [(1, size) for size in values.shape]
    element, stored = (INT8, "i1") if values.dtype == np.int8 else (FLOAT, "<f4")
    data = values.astype(stored, copy=False).tobytes()
    return _message(*shape, (2, element), (8, name), (9, data))


def node(
    kind: str,
    domain: str,
    inputs: Sequence[str],
    outputs: Sequence[str],
    attributes: Mapping[str, int | float],
) -> bytes:
    fields: list[Field] = [(1, name) for name in inputs]
    fields += [(2, name) for name in outputs]
    fields.append((4, kind))
    for name, value in attributes.items():
        number, type_ = (2, _FLOAT_ATTRIBUTE) if isinstance(value, float) else (3, _INT_ATTRIBUTE)
        fields.append((5, _message((1, name), (number, value), (20, type_))))
    return _message(*fields, (7, domain))


def variable(name: str, element: int, axes: Sequence[str] = ()) -> bytes:
    """An input or output of the network. With no axes, its shape is left open."""
    fields: list[Field] = [(1, element)]
    if axes:
        fields.append((2, _message(*[(1, _message((2, axis))) for axis in axes])))
    return _message((1, name), (2, _message((1, _message(*fields)))))


def model(
    name: str,
    nodes: Sequence[bytes],
    constants: Sequence[bytes],
    inputs: Sequence[bytes],
    output: bytes,
    versions: Mapping[str, int],  # of each domain's operators
) -> bytes:
    graph = _message(
        *[(1, each) for each in nodes],
        (2, name),
        *[(5, each) for each in constants],
        *[(11, each) for each in inputs],
        (12, output),
    )
    domains = [(8, _message((1, domain), (2, version))) for domain, version in versions.items()]
    return _message((1, _IR_VERSION), (7, graph), *domains)


def _message(*fields: Field) -> bytes:
    parts = []
    for number, value in fields:
        if isinstance(value, int):
            parts += [_varint(number << 3), _varint(value)]
        elif isinstance(value, float):
            parts += [_varint(number << 3 | 5), struct.pack("<f", value)]
        else:
            data = value.encode() if isinstance(value, str) else value
            parts += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(parts)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
