"""What a proof may cite: definitions, assumptions, the model and earlier theorems."""
