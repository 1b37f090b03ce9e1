"""A BERT encoder's weights as an ONNX network, which needs no PyTorch to run."""

from collections.abc import Mapping

import numpy as np

from kg.lexicon import onnx

EPSILON = 1e-12
LARGEST_INTEGER = 63  # larger weights overflow on processors without VNNI


def network(
    weights: Mapping[str, np.ndarray], layers: int, heads: int, *, integers: bool = False
) -> bytes:
    """From input_ids and token_type_ids, with no padding, to the last layer's states.

    With `integers` it is about three times as fast, but rounds to the range of the whole batch.
    """
    nodes: list[bytes] = []
    constants: list[bytes] = []

    def node(kind: str, *inputs: str | np.ndarray, unused: int = 0, **attributes: float) -> str:
        names = []
        for each in inputs:
            if isinstance(each, str):
                names.append(each)
            else:
                names.append(f"weights{len(constants)}")
                constants.append(onnx.tensor(names[-1], each))
        outputs = [f"node{len(nodes)}.{at}" for at in range(1 + unused)]
        domain = "" if kind == "MatMul" else "com.microsoft"  # ONNX Runtime's fused operators
        nodes.append(onnx.node(kind, domain, names, outputs, attributes))
        return outputs[0]

    def pair(name: str) -> tuple[np.ndarray, np.ndarray]:
        return weights[f"{name}.weight"].T, weights[f"{name}.bias"]

    def times(states: str, matrix: np.ndarray) -> str:
        if not integers:
            return node("MatMul", states, matrix)
        scale = np.abs(matrix).max(axis=0) / LARGEST_INTEGER
        return node("DynamicQuantizeMatMul", states, np.rint(matrix / scale).astype("int8"), scale)

    def added(inner: str, outer: str, name: str) -> str:
        matrix, bias = pair(f"{name}.dense")
        inputs = times(inner, matrix), outer, *pair(f"{name}.LayerNorm"), bias
        return node("SkipLayerNormalization", *inputs, epsilon=EPSILON)

    ids = ("input_ids", "token_type_ids")
    kinds = ("word", "position", "token_type")
    tables = [weights[f"embeddings.{kind}_embeddings.weight"] for kind in kinds]
    norm = pair("embeddings.LayerNorm")
    states = node("EmbedLayerNormalization", *ids, *tables, *norm, unused=1, epsilon=EPSILON)
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        parts = [pair(f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
        matrices, biases = zip(*parts, strict=True)
        if integers:
            products = [times(states, matrix) for matrix in matrices]
            attended = node("MultiHeadAttention", *products, np.hstack(biases), num_heads=heads)
        else:
            attended = node(
                "Attention", states, np.hstack(matrices), np.hstack(biases), num_heads=heads
            )
        states = added(attended, states, f"{layer}.attention.output")
        matrix, bias = pair(f"{layer}.intermediate.dense")
        inner = node("BiasGelu", times(states, matrix), bias)
        states = added(inner, states, f"{layer}.output")

    inputs = [onnx.variable(name, onnx.INT32, ["texts", "tokens"]) for name in ids]
    output = onnx.variable(states, onnx.FLOAT)
    return onnx.model("bert", nodes, constants, inputs, output, {"": 17, "com.microsoft": 1})
