"""The shipped recipe: adapters on a frozen NLI encoder, then the SISER layers on its cached outputs."""
