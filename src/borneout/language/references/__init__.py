"""The rules behind ``context.resolve``: one file for each way of referring to something."""
