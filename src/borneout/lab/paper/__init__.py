"""The paper's recipe: a masked language model fine-tuned whole under the SISER layers."""
