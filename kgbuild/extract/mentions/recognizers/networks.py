"""The two networks, and their export as int8 ONNX. Needs the `train` extra."""

import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from kgbuild.extract.mentions.recognizers.pieces import FEATURES, Pieces
from kgbuild.extract.mentions.recognizers.tagging import TAGS


class Network(nn.Module):
    """Frozen word-piece embeddings plus features, then the pretrained encoder or a BiLSTM, then a tag for each."""

    def __init__(self, pretrained: nn.Module, *, bilstm: bool) -> None:
        super().__init__()
        self.words: nn.Embedding = pretrained.get_input_embeddings()  # type: ignore[operator]
        self.words.requires_grad_(False)
        width = self.words.embedding_dim
        self.features = nn.Linear(FEATURES, width, bias=False)
        nn.init.normal_(self.features.weight, std=0.01)
        self.encoder = _BiLstm(width) if bilstm else _Transformer(pretrained)
        self.dropout = nn.Dropout(0.1)
        self.tags = nn.Linear(width, len(TAGS))

    def forward(self, ids: Tensor, features: Tensor) -> Tensor:
        return self.tags(self.dropout(self.encoder(self.words(ids) + self.features(features))))  # type: ignore[no-any-return]


class _Transformer(nn.Module):
    def __init__(self, pretrained: nn.Module) -> None:
        super().__init__()
        self.embeddings, self.layers = pretrained.get_submodule("embeddings"), pretrained.get_submodule("encoder")

    def forward(self, vectors: Tensor) -> Tensor:
        segments = torch.zeros_like(vectors[:, :, 0], dtype=torch.long)
        return self.layers(self.embeddings(inputs_embeds=vectors, token_type_ids=segments))[0]  # type: ignore[no-any-return]


class _BiLstm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.before = nn.Sequential(nn.LayerNorm(width), nn.Dropout(0.3))
        self.lstm = nn.LSTM(width, width // 2, num_layers=2, dropout=0.3, bidirectional=True, batch_first=True)

    def forward(self, vectors: Tensor) -> Tensor:
        return self.lstm(self.before(vectors))[0]  # type: ignore[no-any-return]


def export(network: nn.Module, pieces: Pieces) -> bytes:
    example = torch.zeros((1, 8), dtype=torch.long), torch.zeros((1, 8, FEATURES))
    axes = {name: {0: "batch", 1: "pieces"} for name in ("ids", "features", "logits")}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        full, small = Path(folder) / "full.onnx", Path(folder) / "small.onnx"
        torch.onnx.export(
            network.cpu().eval(),
            example,
            full,
            input_names=["ids", "features"],
            output_names=["logits"],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow on processors without VNNI, so all machines agree.
        quantize_dynamic(
            full, small, ["MatMul", "Gather"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
        model = onnx.load(small)
    for node in model.graph.node:
        node.doc_string = ""
    onnx.helper.set_model_props(model, {"tokenizer": pieces.definition})
    return bytes(model.SerializeToString())
