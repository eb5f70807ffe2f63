"""What a document says around its formulas: sentences, cues, the model and its roles."""
