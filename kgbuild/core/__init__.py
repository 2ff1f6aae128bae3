"""What every layer shares: the model, text and offsets, options, errors and reports."""
