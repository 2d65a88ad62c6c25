"""The pipeline: from inputs to a prepared action, then to a roll or to its odds."""
