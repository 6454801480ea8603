"""From an exported network back to PyTorch, so that a training can go on from it."""

import onnx
import torch
from torch import Tensor, nn


def take_weights(network: nn.Module, exported: bytes, images: Tensor) -> None:
    """Makes `network` answer as `exported` does. Its batch norms, which the export folded into the
    convolutions, are found again from the batch `images`.
    """
    graph = onnx.load_from_string(exported).graph
    values = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
    hooks = []
    for node in (node for node in graph.node if node.op_type == "QLinearConv"):
        name = _module_name(node.name)
        convolution = network.get_submodule(name)
        input_scale, weights, scales, biases = (values[node.input[n]] for n in (1, 3, 4, 8))
        weight = torch.tensor(weights * scales.reshape(-1, 1, 1, 1), dtype=torch.float32)
        bias = torch.tensor(biases * scales * input_scale, dtype=torch.float32)
        assert isinstance(convolution, nn.Conv2d)
        if convolution.bias is not None:
            convolution.load_state_dict({"weight": weight, "bias": bias})
            continue
        # A filter's length means nothing before a batch norm, but sets how fast it learns.
        length = weight.flatten(1).norm(dim=1).clamp(min=1e-6)
        convolution.load_state_dict({"weight": weight / length[:, None, None, None]})
        norm = network.get_submodule(name.removesuffix("0") + "1")
        hooks.append(norm.register_forward_pre_hook(_Unfolding(length, bias)))
    with torch.no_grad():
        network.eval()(images)
    for hook in hooks:
        hook.remove()


class _Unfolding:
    """Sets a batch norm so that, on batches like this one, it multiplies by `factor` and adds `bias`."""

    def __init__(self, factor: Tensor, bias: Tensor) -> None:
        self.factor, self.bias = factor, bias

    def __call__(self, norm: nn.Module, inputs: tuple[Tensor]) -> None:
        assert isinstance(norm, nn.BatchNorm2d)
        variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
        found = {
            "running_mean": mean,
            "running_var": variance,
            "weight": self.factor * (variance + norm.eps).sqrt(),
            "bias": self.bias + self.factor * mean,
        }
        norm.load_state_dict(found, strict=False)


def _module_name(node: str) -> str:
    """The exporter names `body.3.change.0` as `/body/body.3/change/change.0/Conv`."""
    scopes = node.split("/")[1:-1]
    following = [*scopes[1:], ""]
    return ".".join(
        scope for scope, inner in zip(scopes, following, strict=True) if not inner.startswith(f"{scope}.")
    )
