"""Dropout that draws 16 random bits a value. PyTorch's own takes a tenth of a training step on a CPU."""

import torch
from torch import Tensor, nn


class Dropout(nn.Dropout):
    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and self.p and values.is_cpu):
            return super().forward(values)
        bits = torch.empty(values.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
        draws = bits.view(torch.int16)[: values.numel()].view(values.shape).to(values.dtype)
        return values * draws.ge_((self.p - 0.5) * 2**16).div_(1 - self.p)
