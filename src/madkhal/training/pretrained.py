"""Loading a pretrained Hugging Face encoder."""

from typing import Any

import torch
import transformers

from madkhal.errors import MadkhalError


def load_pretrained_encoder(name: str, hint: str) -> tuple[Any, Any]:
    """Return the fast tokenizer and the model of the encoder `name`. `hint` goes in the error message."""
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = transformers.AutoModel.from_pretrained(
            name, dtype=torch.float32, attn_implementation="eager", trust_remote_code=False
        )
        if not tokenizer.is_fast:
            raise ValueError("it has no fast tokenizer")
    except (OSError, ValueError, AttributeError) as error:
        cause = str(error).strip().splitlines()[0]
        raise MadkhalError(f"cannot load the encoder {name}; {hint}: {cause}") from None
    return tokenizer, model
